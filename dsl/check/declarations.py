"""Everything that a ruleset declares without a statement: options, pieces, zones and tables."""

from collections.abc import Iterator

from dsl.atoms import RESERVED, Atom, atom, is_name, spelled
from dsl.check.card_extras import with_names, with_state
from dsl.check.pieces import RANGE, constant, read_cards, read_die
from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError, listing, suggest
from dsl.limits import MAX_MACHINE, MAX_NUMBER, MAX_PLAYERS, MAX_RANGE, MIN_NUMBER
from dsl.model.ruleset import Kind, Option, Table, Variety, Zone
from dsl.model.types import NUMBER, TRUTH, Sort, Type, type_of
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, is_null, scalars_in
from dsl.source import Span

_THINGS = {
    "options": "an option",
    "dice": "a die",
    "cards": "a kind of card",
    "tokens": "a token",
    "zones": "a zone",
    "values": "a value",
    "define": "a definition",
}


class Declarations:
    """A name in `names` but in none of the tables has a mistake that is already reported."""

    def __init__(
        self,
        rules: Mapping,
        problems: Problems,
        read: set[tuple[str, str]] | None = None,
        may_turn: bool = False,
    ) -> None:
        self.may_turn = may_turn  # Some step turns a card, so each can lie face up.
        self.rules = rules
        self.read = set() if read is None else read  # Kinds, with an attribute that is read.
        self.problems = problems
        self.names: dict[str, tuple[str, Span]] = {}
        self.options: dict[str, Option] = {}
        self.kinds: dict[str, Kind] = {}
        self.zones: dict[str, Zone] = {}
        self.tables: dict[str, Table] = {}
        self.lists: dict[str, tuple[Atom, ...]] = {}
        self.words: set[Atom] = set()
        self.piece_orders: list[tuple[Atom, ...]] = []  # Of faces, and of attributes under `each`.
        self.list_orders: list[tuple[Atom, ...]] = []
        self.teams: dict[str, tuple[int, ...]] = {}
        self.action_keys: dict[tuple[str, tuple[Type, ...]], str] = {}
        self.key_types: dict[str, Type] = {}
        self.misspelt: list[str] = []  # Names of several words, which no line can refer to.
        self.written_out = 0
        for section, what in _THINGS.items():
            for key, _ in rules.section(section):
                name = key.text.partition("(")[0].strip() if section == "define" else key.text
                self.declare(self.names, name, key.span, what)
        for key, node in self.mappings("options"):
            self.option(key, node)
        for key, entry in rules.section("define"):
            self.constants(key, entry)
        self.pieces()
        self.read_teams()
        for key, node in self.mappings("zones"):
            self.zone(key, node)

    def spend(self, count: int, span: Span) -> None:
        """A few letters can stand for thousands of faces, keys or cards, so those are counted."""
        self.written_out += count
        if self.written_out > MAX_MACHINE:
            message = f"Written out in full, these rules pass the limit of {MAX_MACHINE:,} parts."
            hint = "Each number of a range counts, and each member of a list at each use."
            raise RulesetError(*self.problems, Diagnostic(span, message, hint))

    def mappings(self, section: str) -> Iterator[tuple[Scalar, Mapping]]:
        return (
            (key, node) for key, node in self.rules.section(section) if isinstance(node, Mapping)
        )

    def declare(self, names: dict[str, tuple[str, Span]], name: str, span: Span, what: str) -> None:
        if name in RESERVED:
            message = f"`{name}` is a word of the language, and cannot name {what}."
            self.problems.error(span, message, "Choose another name.")
        elif not is_name(name):
            repaired = "_".join(name.replace("-", " ").split())
            hint = "A name has letters, digits and `_`, and does not start with a digit."
            if is_name(repaired):
                hint = f"Write `{repaired}`, here and wherever it is used."
                self.misspelt.append(name)
            self.problems.error(span, f"`{name}` cannot be the name of {what}.", hint)
        elif name in names:
            other, first = names[name]
            note = Note(first, "That is declared here.")
            self.problems.error(span, f"`{name}` already names {other}.", "Rename one.", note)
        else:
            names[name] = (what, span)

    def players(self) -> tuple[int, int, int]:
        """The least, the most, and the default."""
        node = self.rules.get("players")
        given = {
            key: found
            for key in ("min", "max", "default")
            if isinstance(found := node.get(key) if isinstance(node, Mapping) else node, Scalar)
        }
        counts = {key: n for key, found in given.items() if isinstance(n := found.value, int)}
        least, most = counts.get("min", 1), counts.get("max", MAX_PLAYERS)
        default = counts.get("default", least)
        for key, count in counts.items():
            if count > MAX_PLAYERS:
                self.problems.error(given[key].span, f"The limit is {MAX_PLAYERS} players.")
        if "max" in counts and least > most:
            self.problems.error(given["max"].span, f"`max` is less than `min`, which is {least}.")
        elif "default" in counts and not least <= default <= most and default <= MAX_PLAYERS:
            message = f"The default of {default} players is outside `min` {least} to `max` {most}."
            self.problems.error(given["default"].span, message)
        return least, most, default

    def option(self, key: Scalar, node: Mapping) -> None:
        value = constant(node.get("default"), self.problems)
        if value is None:
            return
        if fault := option_fault(key.text, node, value):
            self.problems.error((node.get("default") or node).span, *fault)
            return
        choices = self.set_of(node.get("one_of"))
        kind = TRUTH if isinstance(value, bool) else type_of(*choices) if choices else NUMBER
        self.options[key.text] = Option(key.text, key.span, node.text("help"), value, kind)

    def constants(self, key: Scalar, node: Node) -> None:
        if isinstance(node, Sequence) and (values := self.set_of(node)):
            self.lists[key.text] = values
        if not isinstance(node, Mapping):
            return
        read = {atom(name.text): self.entry(value) for name, value in node}
        entries = {name: value for name, value in read.items() if value is not None}
        if len(entries) < len(read) or not entries:
            return
        if len({isinstance(value, bool) for value in entries.values()}) > 1:
            self.problems.error(key.span, "A table cannot mix true and false with other values.")
            return
        result = type_of(*entries.values())
        otherwise = entries.pop("else", None)
        self.words.update(entries, result.values)
        self.tables[key.text] = Table(key.text, key.span, "", entries, otherwise, result)

    def entry(self, node: Node) -> Atom | None:
        value = constant(node, self.problems)
        return (
            self.options[value].value if isinstance(value, str) and value in self.options else value
        )

    def pieces(self) -> None:
        kinds = [
            *(read_die(k, n, self.set_of, self.problems) for k, n in self.rules.section("dice")),
            *(self.cards(key, node) for key, node in self.mappings("cards")),
            *(
                Kind(key.text, key.span, node.text("help"), "tokens", (Variety(key.text, {}),), {})
                for key, node in self.mappings("tokens")
            ),
        ]
        self.kinds = {kind.name: kind for kind in kinds if kind}
        for kind in self.kinds.values():
            self.words.update(*(attribute.values for attribute in kind.attributes.values()))
            each = self.rules.section("cards").section(kind.name).section("each").entries
            self.piece_orders += [
                tuple(dict.fromkeys(variety.attributes[name] for variety in kind.varieties))
                for name in (kind.attributes if kind.family == "dice" else each)
            ]

    def cards(self, key: Scalar, node: Mapping) -> Kind | None:
        kind = read_cards(key, node, self.set_of, self.spend, self.problems)
        if kind and (pattern := node.scalar("called")):
            self.spend(len(kind.varieties) * len(pattern.text) // 20, pattern.span)
            kind = with_names(kind, pattern, self.tables, self.problems)
        state = node.section("state")
        return kind and with_state(kind, state, self.may_turn, self.set_of, self.problems)

    def order_of(self, values: frozenset[Atom]) -> tuple[Atom, ...]:
        """The declared order that has all of these. There is none if several disagree."""
        for orders in (self.piece_orders, self.list_orders):
            if fitting := [order for order in orders if values.issubset(order)]:
                agree = len({tuple(filter(values.__contains__, order)) for order in fitting}) == 1
                return min(fitting, key=len) if agree else ()
        return ()

    def read_teams(self) -> None:
        node, seated = self.rules.get("teams"), set[Atom | None]()
        listed = node.items if isinstance(node, Sequence) else ()
        teams = {f"team{number}": team for number, team in enumerate(listed, 1)}
        for key, team in self.rules.section("teams"):
            self.declare({}, key.text, key.span, "a team")
            teams[key.text] = team
        for name, team in teams.items():
            seats = [seat for seat in scalars_in(team) if isinstance(seat.value, int)]
            for seat in seats:
                if seat.value in seated:
                    self.problems.error(seat.span, f"Seat {seat.text} is in a team already.")
                seated.add(seat.value)
            self.teams[name] = tuple(int(seat.value or 0) for seat in seats)
        self.words.update(self.teams)
        most = self.players()[1] if node else 0
        if node and (alone := [seat for seat in range(1, most + 1) if seat not in seated]):
            hint = "Give each seat a team, up to the `max` of `players`."
            self.problems.error(self.rules.key("teams").span, f"Seat {alone[0]} has no team.", hint)

    def zone(self, key: Scalar, node: Mapping) -> None:
        named = [item for item in as_list(node.get("holds")) if isinstance(item, Scalar)]
        known = [self.kind(item.text, item.span) for item in named if not is_null(item)]
        kinds = [kind for kind in known if kind]
        layout = self.layout(node)
        stack = node.text("stack").lower() == "true"
        if stack and any(kind.family == "dice" for kind in kinds):
            self.problems.error(node.key("stack").span, "Dice lie in a heap, not in a stack.")
        if node.scalar("shows") and node.get("stack") is None:
            self.problems.error(
                node.key("shows").span, "Only a stack has a top.", "Add `stack: true`."
            )
        if kinds and len(kinds) == len(named) and layout:
            holds = tuple(dict.fromkeys(kind.name for kind in kinds))
            shows_top = node.text("shows") == "top"
            self.zones[key.text] = Zone(
                key.text, key.span, node.text("help"), *layout, holds, stack, shows_top
            )

    def kind(self, name: str, span: Span) -> Kind | None:
        declared = [
            n for family in ("dice", "cards", "tokens") for n in self.rules.section(family).entries
        ]
        if name not in declared:
            hint = suggest(name, declared, "Declare it under `dice`, `cards` or `tokens`.")
            self.problems.error(span, f"There is no kind of piece called `{name}`.", hint)
        return self.kinds.get(name)

    def layout(self, node: Mapping) -> tuple[bool, tuple[Atom, ...], str, bool, str] | None:
        """The fields of a `Holder`."""
        per_team = node.text("per") == "team"
        per_player = node.get("per") is not None and not per_team
        seen_by = node.text("seen_by", "nobody" if node.get("shows") else "everyone")
        seen_by = "team" if per_team and seen_by == "owner" else seen_by
        if not self.teams and (per_team or seen_by == "team"):
            hint = "Declare them, as in `teams: [[1, 3], [2, 4]]`."
            key = node.key("per" if per_team else "seen_by")
            self.problems.error(key.span, "This game has no teams.", hint)
            return None
        if seen_by in ("owner", "team") and not (per_player or per_team):
            message = "This is shared, so it has no owner."
            self.problems.error(node.key("seen_by").span, message, "Add `per: player`.")
        if per_team and node.get("index"):
            message = "What is kept for each team cannot have an `index` too."
            self.problems.error(node.key("index").span, message, "Declare one for each key.")
        keys = self.set_of(node.get("index")) if node.get("index") else ()
        if keys is None:
            return None
        keys = tuple(dict.fromkeys(self.teams if per_team else keys))
        return per_player, keys, seen_by, per_team, node.text("lasts", "game")

    def set_of(self, node: Node | None) -> tuple[Atom, ...] | None:
        """A list, a range such as `1..6`, all of a `card.attribute`, or a definition of one."""
        members = self.members(node)
        if node and members:
            self.spend(len(members), node.span)
        return members

    def members(self, node: Node | None) -> tuple[Atom, ...] | None:
        if isinstance(node, Sequence):
            return self.listed(node)
        if not isinstance(node, Scalar) or is_null(node):
            return None
        if node.text in self.lists:
            return self.lists[node.text]
        node = self.rules.section("define").scalar(node.text) or node
        if ".." in node.text:
            return self.range(node)
        name, _, attribute = node.text.partition(".")
        if name in self.kinds and attribute in self.kinds[name].attributes:
            return self.all_of(name, attribute)
        if name not in self.names or name in self.kinds or not attribute:
            known = [f"{k.name}.{a}" for k in self.kinds.values() for a in k.attributes]
            otherwise = "Write a list such as `[red, blue]`, or a range such as `1..6`."
            otherwise = "Put square brackets around the list." if "," in node.text else otherwise
            hint = suggest(node.text, [*known, *self.lists], otherwise)
            self.problems.error(node.span, f"`{node.text}` is not a set of numbers or words.", hint)
        return None

    def listed(self, node: Sequence) -> tuple[Atom, ...] | None:
        """Numbers, words and ranges, as in `[A, 2..10, J, Q, K]`."""
        values: list[Atom] = []
        for item in node.items:
            if isinstance(item, Scalar) and RANGE.fullmatch(item.text):
                more = self.range(item)
            elif (value := constant(item, self.problems)) is not None:
                more = (spelled(value) if isinstance(value, bool) else value,)
            else:
                more = None
            if more is None:
                return None
            values += more
            if len(values) > MAX_MACHINE:
                self.spend(len(values), node.span)
        self.words.update(values)
        self.list_orders.append(tuple(dict.fromkeys(values)))
        return tuple(values) or None

    def all_of(self, kind: str, attribute: str) -> tuple[Atom, ...]:
        self.read.add((kind, attribute))
        return tuple(dict.fromkeys(v.attributes[attribute] for v in self.kinds[kind].varieties))

    def range(self, node: Scalar) -> tuple[Atom, ...] | None:
        ends = []
        for text in node.text.split("..", 1):
            end = atom(text.strip())
            if (
                isinstance(end, str)
                and end in self.options
                and self.options[end].type.sort is Sort.NUMBER
            ):
                end = self.options[end].value
            if isinstance(end, str):
                hint = suggest(end, self.options, "Each end is a number or an option.")
                self.problems.error(node.span, f"`{end}` cannot be the end of this range.", hint)
                return None
            ends.append(end)
        low, high = ends
        if not (MIN_NUMBER <= low <= high <= MAX_NUMBER and high - low < MAX_RANGE):
            message = f"A range counts upward, to a limit of {MAX_RANGE:,} numbers."
            self.problems.error(node.span, message, f"This one is {low}..{high}.")
            return None
        return tuple(range(low, high + 1))


def option_fault(name: str, option: Mapping, value: Atom) -> tuple[str, str] | None:
    """Why an option cannot have this value, as a message and a hint."""
    choices = [item.value for item in as_list(option.get("one_of")) if isinstance(item, Scalar)]
    cannot = f"Option `{name}` cannot be `{spelled(value)}`."
    if choices:
        fits = value in choices and not isinstance(value, bool)
        return None if fits else (cannot, f"Choose from {listing(choices, 'or')}.")
    if isinstance(value, str):
        return cannot, "Write a whole number, or true or false; or list its words under `one_of`."
    least, most = (bound.value if (bound := option.scalar(k)) else None for k in ("min", "max"))
    if isinstance(least, int) and value < least:
        return cannot, f"The least allowed is {least}."
    if isinstance(most, int) and value > most:
        return cannot, f"The most allowed is {most}."
    return (
        None if MIN_NUMBER <= value <= MAX_NUMBER else (cannot, "It is past the limit for numbers.")
    )


def piece_type(zone: Zone) -> Type:
    return Type(Sort.PIECE, kinds=frozenset(zone.holds), zone=zone.name)
