"""Events to sentences. It knows the ruleset's names, but nothing of the terminal or the page."""

from collections.abc import Sequence

from cli.prose.english import capital, is_plural, plural, spaced
from cli.prose.language import ENGLISH, Language
from cli.prose.story import outcomes
from cli.prose.story.headings import is_a_turn
from cli.prose.story.line import Line
from cli.prose.story.movements import Movements
from cli.prose.story.naming import shared_naming
from cli.prose.story.places import Places
from dsl.atoms import is_name
from tablerules.playing import Address, Piece, Player, Value
from tablerules.playing import events as e
from tablerules.playing.table import Table

EMPTY_BOX = "–"
_TONES = {"wrong": "bad", "line": "hint"}  # By the role of what is said.


def player_names(table: Table, lang: Language) -> list[str]:
    """Those who were given no name are numbered in the language."""
    seats = range(1, len(table.names) + 1)
    if table.names != [f"P{seat}" for seat in seats]:
        return table.names
    return [lang.text("P{seat}", seat=seat) for seat in seats]


class Narrator:
    """Tells events, whole or as a player sees them. It remembers only the last heading."""

    def __init__(self, table: Table, lang: Language = ENGLISH) -> None:
        self.table, self.lang, self.names = table, lang, player_names(table, lang)
        self.rules = table.ruleset.checked.rules
        self.phase: tuple[str, int] | None = None
        self.naming = shared_naming(table, lang)
        self.labels, self.words = self.naming.labels, self.naming.words
        self.places = Places(table, self.labels, self.names)
        self.movements = Movements(self.naming, self.places)
        self._tidies = bool(self.rules.match or table.new_deals)
        self._turns: dict[str, bool] = {}  # By phase.

    def tell(self, event: e.Event) -> Line | None:
        lang, labels = self.lang, self.labels
        who = self.names[event.player] if isinstance(event, e.ByPlayer) else ""
        match event:
            case e.PhaseBegan():
                return self.entering(event)
            case e.Rolled():
                return Line(self.roll(event))
            case e.Moved():
                return self.movements.move(event)
            case e.ValueSet():
                return Line(self._setting(event), "dim")
            case e.Chose() | e.ChoiceShown():
                return Line(self.choice(event))
            case e.Said():
                text = self.said(event)
                return Line(text, _TONES.get(event.role, "")) if text else None
            case e.Shuffled():
                return Line(self._shuffle(event.zone), "dim")
            case e.CameTooLate():
                return Line(lang.text("{name} is too late with {move}.", name=who, move=event.text))
            case e.WasWrong():
                return Line(
                    lang.text("That {move} is wrong.", move=self.move_name(event.move)), "bad"
                )
            case e.Penalised():
                return Line(self._penalty(event), "bad")
            case e.Changed():
                return Line(" ".join(self.movements.changes(event)))
            case e.ZoneShown():
                listed = self.naming.listed(event.pieces, 100, event.zone.zone.stack)
                return self._showing(self.places.place(event.zone), listed, event.to)
            case e.ValueShown():
                return self._value_shown(event)
            case e.Reversed(reversed=True):
                return Line(lang.text("Play now goes to the right."))
            case e.Reversed():
                return Line(lang.text("Play now goes to the left."))
            case e.WillMiss(of="round"):
                return Line(lang.text("{name} will miss a round.", name=who), "bad")
            case e.WillMiss():
                return Line(lang.text("{name} will miss a turn.", name=who), "bad")
            case e.Missed(of="round"):
                return Line(lang.text("{name} misses a round.", name=who), "dim")
            case e.Missed():
                return Line(lang.text("{name} misses a turn.", name=who), "dim")
            case e.WentOut() if event.until:
                return Line(lang.text("{name} sits out the rest of this deal.", name=who))
            case e.WentOut():
                return Line(lang.text("{name} is out.", name=who), "bad")
            case e.CameBack():
                return Line(lang.text("{name} is back in.", name=who), "dim")
            case e.DealBegan():
                return Line(lang.text("A new deal begins."))
            case e.GameOver():
                result = outcomes.of_a_game(event, self.table, self.names, lang)
                return Line(f"{lang.text('That ends this game.')} {result}", "good")
            case e.GameBegan():
                self.phase = None
                return Line(lang.text("Game {number} begins.", number=event.number), "heading")
            case e.Scored():
                score = labels.atom(event.value)
                return Line(lang.text("{name} scores {score}.", name=who, score=score), "dim")
            case e.Tied():
                tied = self.several(event.players)
                return Line(lang.text("{names} are tied, and go again.", names=tied))
            case e.TieBroken():
                return Line(self.tiebreak(event))
            case e.Ended():
                return Line(self.result(event), "good")
        return None

    def is_tidying(self, event: e.Event) -> bool:
        """Whether it goes without saying: a new deal's gathering, or a match's own counting."""
        if not self._tidies:
            return False
        rules, origin = self.rules, event.node.origin
        if isinstance(event, e.ValueSet) and (match := rules.match):
            at_an_ending = origin.part in (*rules.endings, match.ending.name)
            if at_an_ending and event.address.storage.name in match.values:
                return True
        gathers = isinstance(event, e.Moved | e.Changed | e.ValueSet)
        return gathers and origin.text in self.table.new_deals

    def is_untold(self, event: e.Event) -> bool:
        """The reason for an ending goes with the result. A penalty may have no steps at all."""
        if isinstance(event, e.Penalised) and not self.rules.penalties[event.name].steps:
            return True
        if isinstance(event, e.Said):
            return event.role == "ending"
        return self.words.is_quiet(event) or self.is_tidying(event)

    def said(self, said: e.Said | None) -> str:
        return self.words.line(said, self.names) if said else ""

    def several(self, seats: Sequence[int]) -> str:
        return self.lang.joined(self.names[seat] for seat in seats)

    def _sentence(self, text: str) -> str:
        """A player's name keeps its own case."""
        first = text[:1]
        if first.islower() and any(text.startswith((f"{n} ", f"{n}'")) for n in self.names):
            return text
        return capital(text)

    # Turns, rolls and mistakes

    def entering(self, event: e.PhaseBegan) -> Line | None:
        before, self.phase = self.phase, (event.name, event.player)
        if before == self.phase or self.words.is_quiet(event):
            return None
        lang, who = self.lang, self.names[event.player]
        phase = self.labels.name(event.name, "phases")
        if phase == "round":
            return Line(lang.text("New round"), "heading")
        if phase == "turn":
            return Line(lang.text("{name}'s turn", name=who), "heading")
        if event.name not in self._turns:
            self._turns[event.name] = len(self.names) > 1 and is_a_turn(event.name, self.rules)
        if self._turns[event.name]:
            return Line(lang.text("{name}'s turn: {phase}", name=who, phase=phase), "heading")
        return Line(capital(phase), "heading")

    def roll(self, event: e.Rolled, total: int | None = None) -> str:
        lang, who = self.lang, self.names[event.player]
        if not any(die.attributes for die in event.dice):
            dice = self.naming.in_prose(event.dice)
            return lang.text("{name} rolls {dice} in secret.", name=who, dice=dice)
        dice = self.naming.rolled(event.dice)
        if total is None or [die.attributes.get("face") for die in event.dice] == [total]:
            return lang.text("{name} rolls {dice}.", name=who, dice=dice)
        made = {"name": who, "dice": dice, "total": total}
        return lang.text("{name} rolls {dice}, which makes {total}.", **made)

    def _penalty(self, event: e.Penalised) -> str:
        who = self.names[event.player]
        name = self.labels.name(event.name, "penalties").removesuffix("penalty").strip()
        if name and len(self.rules.penalties) > 1:
            return self.lang.text("{name} takes the {sort} penalty.", name=who, sort=name)
        return self.lang.text("{name} takes the penalty.", name=who)

    def _shuffle(self, zone: Address) -> str:
        place = self.places.place(zone)
        if is_plural(self.places.noun(zone)):
            return self._sentence(self.lang.text("{place} are shuffled.", place=place))
        return self._sentence(self.lang.text("{place} is shuffled.", place=place))

    # Values

    def value(self, value: Value) -> str:
        if isinstance(value, Piece):
            return self.naming.described(value) if value.attributes else self.naming.listed([value])
        if isinstance(value, tuple):
            return self.naming.listed(value)
        return self.names[value.seat] if isinstance(value, Player) else self.labels.atom(value)

    def is_empty(self, address: Address, value: Value) -> bool:
        """Whether it stands for a box that has not been filled."""
        empty = self.rules.words.empty
        return address.storage.name in empty and empty[address.storage.name] == value

    def in_box(self, address: Address, value: Value) -> str:
        return EMPTY_BOX if self.is_empty(address, value) else self.value(value)

    def _setting(self, event: e.ValueSet) -> str:
        lang, address, value = self.lang, event.address, self.value(event.value)
        if self.is_empty(address, event.value):
            value = lang.text("empty")
        elif isinstance(event.value, bool):  # Its name is seldom a noun: `acted`, `has_fifty`.
            what, owner = self.places.keyed(address), self.places.owner(address)
            if owner:
                told = lang.text("{what}, for {name}: {value}.", what=what, name=owner, value=value)
                return capital(told)
            return capital(f"{self.labels.named(what, value)}.")
        what = self.places.bare(address)
        if is_plural(self.places.noun(address)):
            return self._sentence(lang.text("{what} are now {value}.", what=what, value=value))
        return self._sentence(lang.text("{what} is now {value}.", what=what, value=value))

    def _value_shown(self, event: e.ValueShown) -> Line:
        cell, lang = event.cell, self.lang
        shown = self.in_box(cell, event.value) if cell else self.value(event.value)
        if what := self.what_is_shown(event):
            return self._showing(what, shown, event.to)
        if event.to is None:
            return Line(lang.text("Everyone is shown {shown}.", shown=shown))
        return Line(lang.text("{name} is shown {shown}.", name=self.names[event.to], shown=shown))

    def what_is_shown(self, event: e.ValueShown) -> str:
        """Nothing, if only the rule's own text could say."""
        if event.cell:
            return self.places.bare(event.cell)
        if event.zone and event.how == "top":
            return self.lang.text("the top of {place}", place=self.places.place(event.zone))
        if event.zone and event.how == "bottom":
            return self.lang.text("the bottom card of {place}", place=self.places.place(event.zone))
        return self.labels.given(event.name) or spaced(event.name) * is_name(event.name)

    def _showing(self, what: str, shown: str, to: int | None) -> Line:
        if to is None:
            return Line(self.lang.text("Everyone sees {what}: {shown}.", what=what, shown=shown))
        seen = {"name": self.names[to], "what": what, "shown": shown}
        return Line(self.lang.text("{name} sees {what}: {shown}.", **seen))

    # Choices

    def choice(self, event: e.Chose | e.ChoiceShown) -> str:
        lang, who = self.lang, self.names[event.player]
        if event.offer is None:
            return lang.text("{name} chooses in secret.", name=who)
        made = {"name": who, "choice": self._made(event.offer.move, event.picks)}
        if isinstance(event, e.ChoiceShown):
            shown = self.table.knowledge.sight.laid_open
            if any(p.private and p.cell.variable not in shown for p in event.offer.picks):
                return lang.text("{name} has chosen {choice}.", **made)
            return lang.text("{name} shows {choice}.", **made)
        if event.secret:
            return lang.text("{name} secretly chooses {choice}.", **made)
        return lang.text("{name} chooses {choice}.", **made)

    def move_name(self, move: str) -> str:
        """A choice within a step is called after what it picks."""
        if not move.startswith("choose ") or self.labels.given(move, of="moves"):
            return self.labels.name(move, "moves")
        if move == "choose player":
            return self.lang.text("player")
        return self.labels.name(move.removeprefix("choose "))

    def _made(self, move: str, picks: Sequence[e.Picked]) -> str:
        name, labels = self.move_name(move), self.labels
        if len(picks) > 1:
            roles, told = map(self._role, picks), [self._picked(pick.value) for pick in picks]
            with_roles = [*map(labels.in_a_row, roles, told)]
            plain = not any(map(self._role, picks))
            return labels.named(
                name, self.lang.joined(told) if plain else self.lang.listed(with_roles)
            )
        if not picks or picks[0].value is None:
            return name
        picked = self._picked(picks[0].value)
        return picked if move == "choose player" else labels.named(name, picked)

    def _picked(self, value: Value) -> str:
        if isinstance(value, Piece) and (value.kind in self.labels.dice or not value.attributes):
            value = (value,)
        if isinstance(value, tuple):
            return self.naming.in_prose(value)
        return "?" if value is None else self.value(value)

    def _role(self, pick: e.Picked) -> str:
        """The name of a pick, unless it only says what kind of piece that is."""
        first = pick.value[0] if isinstance(pick.value, tuple) and pick.value else pick.value
        nouns = (spaced(first.kind), "card", "die") if isinstance(first, Piece) else ()
        plain = spaced(pick.name) in (*nouns, *map(plural, nouns))
        return "" if plain else self.labels.name(pick.name)

    # The end

    def tiebreak(self, event: e.TieBroken) -> str:
        names = {"tied": self.several(event.tied), "left": self.several(event.players)}
        if rule := self.words.rule(event.rule):
            return self.lang.text(
                "{tied} are tied. The tiebreak ({rule}) leaves {left}.", **names, rule=rule
            )
        return self.lang.text("{tied} are tied. A tiebreak leaves {left}.", **names)

    def result(self, event: e.Ended) -> str:
        return outcomes.at_the_end(event, self.table, self.names, self.lang)
