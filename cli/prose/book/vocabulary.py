"""The nouns for what a ruleset declares. An author's name need not be a noun, so some gain one."""

from collections.abc import Mapping, Sequence

from cli.prose.book.labels import Labelled, label_of
from cli.prose.english import capital, is_plural, quoted, singular, spaced
from dsl.atoms import Atom, spelled
from dsl.diagnostics import joined
from dsl.limits import MAX_RANGE
from dsl.model.expressions import Apply, Definition, Expr, Literal, Use
from dsl.model.ruleset import Ruleset, Variety, called
from dsl.model.steps import Order, Put, Route
from dsl.model.types import Sort, Type
from dsl.model.walk import find

_PIECES = {"card", "tile", "domino", "die", "coin", "spinner"}
_SURFACES = {
    "table",
    "board",
    "floor",
    "mat",
    "rack",
    "shelf",
    "track",
    "tree",
    "field",
    "land",
}
_PLACES = _SURFACES | {
    *("area", "bag", "bank", "basket", "boneyard", "bowl", "box", "center", "centre", "column"),
    *("crate", "crib", "cup", "deck", "display", "foundation", "hand", "heap", "kitty", "line"),
    *("market", "meld", "middle", "pack", "pile", "pond", "pool", "pot", "purse", "reserve"),
    *("row", "shoe", "slot", "stack", "stash", "stock", "store", "supply", "tableau", "talon"),
    *("tray", "trick", "zone", "band", "army", "camp", "party", "library", "trash"),
}
_NOT_NOUNS = {
    *("in", "on", "at", "to", "of", "by", "up", "out", "off", "left", "open", "shut", "aside"),
    *("back", "down", "over", "far", "one", "laid", "upper", "lower"),
    *("won", "lost", "kept", "held", "taken", "drawn", "spent", "made", "paid", "dealt", "led"),
    *("best", "worst", "high", "low", "highest", "lowest", "last", "first", "most", "least"),
    *("mine", "own", "other", "another", "yours", "theirs", "chosen", "second", "this", "that"),
}
_NOUNS = {Sort.PLAYER: "player", Sort.TRUTH: "answer", Sort.GROUP: "set", Sort.RANKING: "ranking"}
_PREPOSITIONS = {"in", "on", "at", "to", "after", "before", "with", "without"}
_SORTS = {"name", "type", "category"}  # Attributes whose value can stand before the noun.
_VAGUE = {"play", "main", "game", "start", "loop", "go"}


def is_noun(words: str) -> bool:
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    describing = len(last) > 5 and last.endswith(("ed", "ly", "ing", "able", "ught"))
    return len(words) > 1 and not (describing or last in _NOT_NOUNS or first in _PREPOSITIONS)


def plain(name: str) -> str:
    return name.label if isinstance(name, Labelled) else " ".join(spaced(name).split()) or name


def title(name: str) -> str:
    return capital(plain(name))


def cited(name: str) -> str:
    """How the book points at a move, phase, penalty, ending or table."""
    return quoted(title(name))


def atom(value: Atom | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else plain(value or spelled(value))


def atoms(values: Sequence[Atom], joiner: str = "and") -> str:
    """Such as "A, 2 to 10, J, Q and K"."""
    runs: list[list[Atom]] = []
    for value in values:
        if runs and type(value) is int and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts = ([f"{atom(r[0])} to {atom(r[-1])}"] if len(r) > 3 else map(atom, r) for r in runs)
    return joined((text for part in parts for text in part), joiner)


def counts(name: str, many: bool = True) -> str:
    """What a number of this name counts, if it says: `lives`, or `tricks_won`."""
    text = plain(name)
    first, _, rest = text.partition(" ")
    if is_plural(first) and rest and not is_noun(text):
        return f"{first if many else singular(first)} {rest}"
    return (text if many else singular(text)) * (is_plural(text) and first not in _PREPOSITIONS)


def figure(name: str) -> str:
    """The noun for a number."""
    text = plain(name)
    return text if is_noun(text) else f"{quoted(text)} count"


def as_written(expr: Expr) -> str:
    return expr.span.source.text[expr.span.start : expr.span.end]


def members_of(group: Expr) -> tuple[Atom, ...]:
    """Of a list or a range that never changes; else none."""
    group = group.definition.body if isinstance(group, Use) else group
    if not isinstance(group, Apply):
        return ()
    values = [
        v for one in group.arguments if isinstance(one, Literal) and (v := one.value) is not None
    ]
    match group.name, values:
        case "list", _ if len(values) == len(group.arguments):
            return tuple(values)
        case "range", [int(low), int(high)] if high - low < MAX_RANGE:
            return tuple(range(low, high + 1))
    return ()


def _shared_words(cards: Sequence[Variety]) -> list[str]:
    names = [card.name.split() for card in cards]
    return [word for word in names[0] if all(word in name for name in names)]


class Vocabulary:
    """It also notes the terms, lists and tables that the book has used, and so must explain."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.orders = {order.verb for order in find(Order, rules)}
        self.sits_out_deals = any(order.until_next_deal for order in find(Order, rules))
        self.is_duel = rules.min_players == rules.max_players == 2
        self.is_duel &= "eliminate" not in self.orders
        self.out = "out" if self.sits_out_deals else "out of the game"
        self.still_in = "still in" if self.sits_out_deals else "still in the game"
        holders = (*rules.zones.values(), *rules.values.values())
        self.of_teams = {holder.name for holder in holders if holder.per_team}
        self.patterned = {name for name, kind in rules.kinds.items() if kind.varieties[0].named_by}
        self.definitions = list(find(Definition, rules))
        self.cycle = ""  # What one pass is called, in a game of only one phase.
        if len(rules.phases) == 1:
            name = plain(next(iter(rules.phases)))
            fit = name.isascii() and is_noun(name) and name not in _VAGUE
            self.cycle = singular(name) if fit else "turn"
        self.lists = {
            values: name
            for part in find(Expr, rules)
            if (name := self.list_name(part)) and (values := members_of(part))
        }
        for name, values in rules.lists.items():
            if is_plural(plain(name)) and any(isinstance(value, str) for value in values):
                self.lists.setdefault(values, plain(name))
        self.puts = list(find(Put, rules))
        self.routes = list(find(Route, rules))
        routed = frozenset(k for step in self.routes for k in step.zone.type.member.kinds)
        self.routed = self.noun(Type(Sort.PIECE, kinds=routed))
        self.terms: dict[str, Definition] = {}
        self.listed: dict[str, tuple[Atom, ...]] = {}
        self.tables: dict[str, Expr] = {}  # With a key that each is looked up by.

    def term(self, used: Definition) -> Definition:
        """One entry serves all uses. A die can stand for a number, so the plainest use is told."""
        alike = (one for one in self.definitions if one.name == used.name)
        plainest = min(alike, key=lambda one: sum(bool(p.type.kinds) for p in one.parameters))
        return self.terms.setdefault(used.name, plainest)

    def list_name(self, group: Expr) -> str:
        """The name under `define` by which a list or a range was given, if it is a plural."""
        name = group.definition.name if isinstance(group, Use) else as_written(group)
        if not name and isinstance(group, Apply) and group.name == "list":
            # A saved game's rules have no text.
            alike = (one for one, held in self.rules.lists.items() if held == members_of(group))
            name = next(alike, "")
        known = name in self.rules.definitions and name not in self.rules.tables
        return plain(name) if known and group.type.of and is_plural(plain(name)) else ""

    def family(self, piece: Type) -> str:
        families = {self.rules.kinds[kind].family for kind in piece.kinds}
        return families.pop() if len(families) == 1 else ""

    def are_alike(self, kinds: Sequence[str]) -> bool:
        """Then there is nothing to hide, since anyone may count the pieces in a zone."""
        return sum(len(self.rules.kinds[kind].varieties) for kind in kinds) == 1

    def effect_attributes(self, kind: str) -> list[str]:
        """Those that hold steps, which a player must never be shown as they are written."""
        return [one.attribute for one in self.rules.effects.values() if one.kind == kind]

    def card(self, card: Variety) -> str:
        untold = (*card.state, *self.effect_attributes(card.kind))
        shown = {name: value for name, value in card.attributes.items() if name not in untold}
        return called(shown) or self.kind(card.kind)

    def cards_with(self, kind: str, wanted: Mapping[str, Atom | None]) -> tuple[str, bool]:
        """The noun for the cards that show this, if their names give one, and if there is just one.

        Queens are the cards whose names share the word "queen", which not all cards do.
        """
        every = self.rules.kinds[kind].varieties
        if wanted.keys() & self.rules.kinds[kind].state.keys():
            return "", False
        if kind not in self.patterned:
            (attribute, value), *others = wanted.items()
            fits = attribute in _SORTS and not others and isinstance(value, str) and value != ""
            return f"{atom(value)} {self.kind(kind)}" if fits else "", False
        cards = [card for card in every if wanted.items() <= card.attributes.items()]
        if len(cards) == 1:
            return cards[0].name, cards[0].weight == 1
        common = _shared_words(every)
        own = [word for word in _shared_words(cards) if word not in common] if cards else []
        fits = len(own) == 1 and sum(own[0] in card.name.split() for card in every) == len(cards)
        if not fits or not (is_plural(own[0]) or cards[0].name.startswith(f"{own[0]} of ")):
            return "", False
        return singular(own[0]), False

    def derived(self, definition: Definition) -> str:
        """Its name. `suit_of(card)` is a suit, which must not be taken for the card's own."""
        name = definition.name
        text = plain(name).removesuffix(" of" * (len(definition.parameters) == 2))
        kinds = self.rules.kinds.values()
        taken = any(text == plain(one) for kind in kinds for one in kind.attributes)
        return f"effective {text}" if taken and text != plain(name) else text

    def team(self, name: str) -> str:
        number = name.removeprefix("team")
        return f"team {number if number.isdigit() else cited(name)}"

    def kind(self, name: str) -> str:
        """A monster card is just a card, where the game has no other."""
        family, text = self.rules.kinds[name].family, self.in_full(name)
        alone = sum(kind.family == family for kind in self.rules.kinds.values()) == 1
        alone &= not label_of(name, self.rules.words, family, "kinds")
        return singular(family) if alone and text.endswith(f" {singular(family)}") else text

    def in_full(self, name: str) -> str:
        family, text = self.rules.kinds[name].family, singular(plain(name))
        if label := label_of(name, self.rules.words, family, "kinds"):
            return singular(label) if is_plural(plain(name)) else label
        if family == "tokens" or text.split()[-1] in _PIECES:
            return text
        return f"{text} {singular(family)}"

    def noun(self, found: Type) -> str:
        """For one thing of this type."""
        if found.sort is Sort.PIECE and len(found.kinds) == 1:
            return self.kind(min(found.kinds))
        if found.sort is Sort.PIECE:
            return singular(self.family(found)) or "piece"
        if found.sort is Sort.WORD:
            return self.noun_for(found.values) or "word"
        return _NOUNS.get(found.sort, "number")

    def noun_for(self, values: frozenset[Atom]) -> str:
        """What the ruleset calls one of these: a suit, say, or a face."""
        if values and values <= self.rules.teams.keys():
            return "team"
        for listed, name in self.lists.items():
            if values == frozenset(listed):
                return singular(name)
        for kind in self.rules.kinds.values():
            for name, found in kind.attributes.items():
                # Any few numbers may happen to be among a die's faces.
                some = values < found.values and any(isinstance(one, str) for one in values)
                if some or values == found.values:
                    return plain(name)
        for listed, name in self.lists.items():
            if values < frozenset(listed) and any(isinstance(one, str) for one in values):
                return singular(name)
        return self.noun_for(values - {"none"}) if "none" in values and len(values) > 1 else ""

    def are_all(self, attribute: str, values: Sequence[Atom]) -> bool:
        """Whether these are all the ranks, say, that the cards have."""
        kinds = self.rules.kinds.values()
        known = (
            found
            for kind in kinds
            for name, found in kind.attributes.items()
            if plain(name) == attribute
        )
        return any(found.values == frozenset(values) for found in known)

    def zone(self, name: str) -> str:
        zone = self.rules.zones[name]
        text = plain(zone.name)
        if text.split()[-1] in _PLACES or (isinstance(zone.name, Labelled) and not is_plural(text)):
            return text
        cards = self.family(Type(Sort.PIECE, kinds=frozenset(zone.holds))) == "cards"
        return f"{singular(text)} {'pile' if cards or zone.stack else 'area'}"

    def within(self, zone: str) -> str:
        return "on" if zone and self.zone(zone).split()[-1] in _SURFACES else "in"

    def value(self, name: str, found: Type) -> str:
        name = self.rules.values[name].name if name in self.rules.values else name
        text = plain(name)
        if found.sort is Sort.NUMBER:
            return f"number of {text}" if counts(name) else figure(name)
        if found.sort is Sort.TRUTH:
            return f"{quoted(text)} mark"
        head = text.partition(" of ")[0] if isinstance(name, Labelled) else text
        if (isinstance(name, Labelled) or is_noun(text)) and not is_plural(head):
            return text
        return f"{singular(text) if len(text) > 1 else quoted(text)} {self.noun(found)}"
