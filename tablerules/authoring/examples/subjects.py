"""What an example can name under `given` and `expect`: how each is read, seen and set."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from dsl.atoms import Atom, atom, spelled
from dsl.diagnostics import Diagnostic, RulesetError, suggest
from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.model.ruleset import FACE_UP, Variety
from dsl.model.steps import Order
from dsl.model.types import Sort, Type
from dsl.model.walk import find
from dsl.reading.tree import Node, Scalar, as_list
from interpreter.machine.nodes import Race
from interpreter.machine.storage import FIRST_WORD, NOTHING, Variable, Zone
from interpreter.play.arrange import Wanted
from interpreter.play.errors import IllegalMove
from interpreter.play.events import PhaseBegan, TieBroken
from interpreter.play.game import Game
from interpreter.play.log_format import numbered
from interpreter.play.script import read_move, spellings, words
from interpreter.play.short_labels import by_attributes
from interpreter.play.zones import Cells
from tablerules.playing.table import Table

Written = str | list[str]
"""A value in the ruleset's own spelling, so that it can be compared, shown and pasted back."""

NONE = "none"  # The ending, tiebreak or phase where there is none.
_TURN_ORDER = ("out", "reversed")  # What the machine keeps that an author knows by name.
_FOR_THE_DEAL = "until next deal"


def mistake(node: Node, message: str, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(node.span, message, hint))


def as_data(value: Written) -> object:
    if isinstance(value, list):
        return list(map(as_data, value))
    return {"true": True, "false": False, "nobody": None}.get(value, atom(value))


def _one(node: Node, name: str) -> Scalar:
    if not isinstance(node, Scalar):
        raise mistake(node, f"`{name}` takes one value, not a list.")
    return node


def _match(node: Scalar, known: Iterable[str], complaint: str, otherwise: str | None = None) -> str:
    """Of the known texts, the one that this is, but for case and spacing."""
    if node.text in known:
        return node.text
    wanted = words(node.text)
    for text in known:
        if words(text) == wanted:
            return text
    raise mistake(node, f"{complaint} `{node.text}`.", suggest(node.text, known, otherwise))


def _match_piece(node: Scalar, table: Table, labels: dict[int, str], complaint: str) -> str:
    """Of these labels by variety, the one that this is, or that it gives by its attributes."""
    try:
        return _match(node, dict.fromkeys(labels.values()), complaint)
    except RulesetError:
        wanted, varieties = words(node.text), table.machine.varieties
        for variety, label in labels.items():
            if variety != NOTHING and _describes(wanted, varieties[variety], label):
                return label
        raise


def _describes(said: list[str], piece: Variety, label: str) -> bool:
    """A label leaves out the side that a card starts on, but an example may tell it."""
    side, ways = ["face", "up" if piece.is_face_up else "down"], [said]
    for at in range(len(said)) if FACE_UP in piece.state else ():
        if said[at : at + 2] == side:
            ways += [[*said[:at], *mark, *said[at + 2 :]] for mark in ([], ["not", "face", "up"])]
    return words(label) in ways or words(by_attributes(piece, label)) in ways


@dataclass
class Subject:
    name: str

    def read(self, node: Node) -> Written:
        """Raises `RulesetError` if it could never be that."""
        raise NotImplementedError

    def see(self, game: Game, expected: Written) -> Written:
        raise NotImplementedError

    def see_as_asked(self, game: Game, expected: Written) -> Written:
        """With `you` as the seat that is asked to move, as release 0.1.0 read it."""
        return self.see(game, expected)

    def agree(self, actual: Written, expected: Written) -> bool:
        return actual == expected


@dataclass
class Word(Subject):
    """One of some known texts."""

    known: list[str]
    find: Callable[[Game], str]

    def read(self, node: Node) -> Written:
        return _match(_one(node, self.name), self.known, f"`{self.name}` cannot be")

    def see(self, game: Game, expected: Written) -> Written:
        return self.find(game)


@dataclass
class Several(Subject):
    """Seats or moves, in any order."""

    read_one: Callable[[Scalar], str]
    find: Callable[[Game], Iterable[Atom]] = lambda _: ()

    def read(self, node: Node) -> Written:
        return [self.read_one(_one(item, self.name)) for item in as_list(node)]

    def see(self, game: Game, expected: Written) -> Written:
        return list(map(str, self.find(game)))

    def agree(self, actual: Written, expected: Written) -> bool:
        return sorted(sorted(words(one)) for one in actual) == sorted(
            sorted(words(one)) for one in expected
        )


class Legal(Several):
    def see(self, game: Game, expected: Written) -> Written:
        """A move that is expected is given as the example writes it."""
        if not game.deciders:
            return []
        seat = game.deciders[0]
        moves = spellings(game, seat)
        texts = {(one.offer, one.picks): game.menus[one.offer].text(one.picks) for one in moves}
        for text in expected:
            with suppress(IllegalMove):
                choice = read_move(game, seat, text, moves)
                texts[choice.offer, choice.picks] = text
        return list(texts.values())


@dataclass
class Scores(Subject):
    """By seat, once the game is over."""

    table: Table

    def read(self, node: Node) -> Written:
        if self.table.ruleset.checked.rules.score is None:
            hint = "Give an ending a `score`, or let it rank the players by a number."
            raise mistake(node, "This game has no scores.", hint)
        found, seats = [_one(item, self.name) for item in as_list(node)], len(self.table.names)
        if len(found) not in (0, seats):
            raise mistake(node, f"`scores` needs one number for each seat, which makes {seats}.")
        for item in found:
            if type(item.value) is not int:
                raise mistake(item, f"A score is a whole number, not `{item.text}`.")
        return [str(item.value) for item in found]

    def see(self, game: Game, expected: Written) -> Written:
        return list(map(str, game.result.scores if game.result else ()))


@dataclass
class Value(Subject):
    """A value, which lies `at` a cell, or a measure, which does not."""

    table: Table
    type: Type
    find: Callable[[Game], int]
    at: int | None = None

    @cached_property
    def codes(self) -> dict[str, int]:
        """All that it can be, unless that is any number."""
        machine, sort = self.table.machine, self.type.sort
        coded: Iterable[int]
        if sort is Sort.TRUTH:
            coded = (1, 0)
        elif sort is Sort.PLAYER:
            coded = [*range(machine.players), *[NOTHING] * (self.name != "you")]
        elif sort is Sort.PIECE:
            coded = [*range(len(machine.varieties)), NOTHING]
        else:
            numbers = sorted(value for value in self.type.values if isinstance(value, int))
            texts = enumerate(machine.words, FIRST_WORD)
            coded = numbers + [code for code, word in texts if word in self.type.values]
        return {self.table.program.wording.label(code, self.type): code for code in coded}

    def read(self, node: Node) -> Written:
        node = _one(node, self.name)
        if self.type.sort is Sort.PIECE:
            labels = {code: label for label, code in self.codes.items()}
            return _match_piece(node, self.table, labels, f"`{self.name}` cannot be")
        if self.codes:
            return _match(node, self.codes, f"`{self.name}` cannot be")
        if type(node.value) is not int:
            raise mistake(node, f"`{self.name}` is a whole number, not `{node.text}`.")
        if not MIN_NUMBER <= node.value <= MAX_NUMBER:
            raise mistake(node, f"`{node.text}` is past the limit for numbers.")
        return str(node.value)

    def see(self, game: Game, expected: Written) -> Written:
        return game.program.wording.label(self.find(game), self.type)

    def set(self, game: Game, given: Written) -> None:
        assert isinstance(given, str) and self.at is not None
        game.state[self.at] = self.codes[given] if self.codes else int(given)


class Turn(Value):
    """`you`. The rules lend that name to whoever is asked to move, but the turn stays put."""

    def see_as_asked(self, game: Game, expected: Written) -> Written:
        if isinstance(game.node, Race):  # Several are asked, so this always meant the turn.
            return self.see(game, expected)
        return game.program.wording.label(_cell(game.machine.you.base, game), self.type)


@dataclass
class Out(Value):
    """In a game where a player can be out until the next deal, which a cell `resting` tells."""

    resting: int = 0

    @cached_property
    def codes(self) -> dict[str, int]:
        return {"true": 1, "false": 0, _FOR_THE_DEAL: 1}

    def see(self, game: Game, expected: Written) -> Written:
        if game.state[self.resting] and expected != "true":
            return _FOR_THE_DEAL
        return super().see(game, expected)

    def set(self, game: Game, given: Written) -> None:
        """`true` is for good, unless the rules put no one out for good."""
        super().set(game, given)
        orders = find(Order, self.table.ruleset.checked.rules)
        ever = any(one.verb == "eliminate" and not one.until_next_deal for one in orders)
        game.state[self.resting] = int(given == _FOR_THE_DEAL or (given == "true" and not ever))


class Computed(Value):
    """A measure or a definition, worked out for the seat that has the turn."""

    def see(self, game: Game, expected: Written) -> Written:
        if game.result is None:  # Afterwards a measure is what the ending made it.
            game = game.copy()
            game.state[game.machine.you.base] = _turn(game)
        return super().see(game, expected)

    def see_as_asked(self, game: Game, expected: Written) -> Written:
        return super().see(game, expected)


@dataclass
class Place(Subject):
    """A zone: a number is how many pieces it has, and a list is which, from the top down."""

    table: Table
    zone: Zone
    at: int

    @property
    def address(self) -> str:
        """A team's zone has this name too when the example names it by a seat."""
        return self.table.program.wording.address(self.zone, self.at).name

    @cached_property
    def labels(self) -> dict[int, str]:
        return self.table.program.wording.labels_in(self.zone)

    @cached_property
    def varieties(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for variety, label in self.labels.items():
            found.setdefault(label, []).append(variety)
        return found

    def read(self, node: Node) -> Written:
        if isinstance(node, Scalar) and type(node.value) is int:
            if node.value < 0:
                raise mistake(node, f"`{self.name}` cannot hold {node.value} pieces.")
            return spelled(node.value)
        complaint = f"`{self.name}` can hold no piece called"
        items = (_one(item, self.name) for item in as_list(node))
        return [
            item.text
            if item.text in self.varieties
            else _match_piece(item, self.table, self.labels, complaint)
            for item in items
        ]

    def see(self, game: Game, expected: Written) -> Written:
        pieces = Cells(self.zone).contents(game.state, self.at)
        return str(len(pieces)) if isinstance(expected, str) else [self.labels[p] for p in pieces]

    def agree(self, actual: Written, expected: Written) -> bool:
        ordered = self.zone.stack or isinstance(expected, str)
        return actual == expected if ordered else sorted(actual) == sorted(expected)

    def wanted(self, given: Written) -> Wanted:
        return int(given) if isinstance(given, str) else [self.varieties[label] for label in given]


def position(table: Table) -> dict[str, Subject]:
    """What `given` can name. A name that the ruleset declares shadows any of ours."""
    machine, wording = table.machine, table.program.wording
    found: list[Subject] = [
        Turn("you", table, machine.you.type, _turn, machine.you.base),
        Word("phase", list(machine.phases), lambda game: game.phase or NONE),
    ]
    kept = [
        wording.address(variable, at)
        for variable in machine.variables
        if variable.name in _TURN_ORDER and variable.type.sort is Sort.TRUTH
        for at in range(variable.base, variable.base + machine.players**variable.per_player)
    ]
    resting = next((one for one in machine.variables if _is_kept(one, "resting")), None)
    for address in [*kept, *wording.addresses]:
        name, storage, at = address.name, address.storage, address.at
        if not isinstance(storage, Variable):
            found.append(Place(name, table, storage, at))
        elif resting and _is_kept(storage, "out"):
            rests = resting.base + at - storage.base
            found.append(Out(name, table, storage.type, partial(_cell, at), at, rests))
        else:
            found.append(Value(name, table, storage.type, partial(_cell, at), at))
        seats = table.team_of(address)
        found += [replace(found[-1], name=f"{seat + 1}.{storage.name}") for seat in seats]
    return {subject.name: subject for subject in found}


def _is_kept(variable: Variable, name: str) -> bool:
    return variable.name == name and variable.per_player and not variable.declared


def outcome(table: Table, move_text: Callable[[Scalar], str]) -> dict[str, Subject]:
    """What else `expect` can name."""
    machine, reader = table.machine, table.program.terms.reader
    seats = [str(seat + 1) for seat in range(machine.players)]

    def seat(node: Scalar) -> str:
        return _match(node, seats, "There is no seat", f"Seats run from 1 to {len(seats)}.")

    rules = table.ruleset.checked.rules
    endings = [rules.match.ending.name] if rules.match else list(rules.endings)
    found: list[Subject] = [
        Several("winners", seat, lambda game: numbered(game.result.winners if game.result else ())),
        Several("losers", seat, lambda game: numbered(game.result.losers if game.result else ())),
        Word("ending", [*endings, NONE], lambda game: (game.result and game.result.ending) or NONE),
        Word("tiebreak", [*machine.tiebreaks.values(), NONE], _tiebreak),
        Several("waiting", seat, lambda game: numbered(game.deciders)),
        Legal("legal", move_text),
        Scores("scores", table),
    ]
    for name, shown in machine.measures.items():
        found.append(Computed(name, table, shown.type, partial(_measured, reader(shown.term))))
    return {subject.name: subject for subject in found}


def _cell(at: int, game: Game) -> int:
    return game.state[at]


def _measured(read: Callable[[list[int]], int], game: Game) -> int:
    return read(game.state)


def _turn(game: Game) -> int:
    """Whoever entered this phase. In the setup there is none yet, so it is the rules' `you`."""
    you = game.state[game.machine.you.base]
    turns = (event.player for event in reversed(game.log or ()) if isinstance(event, PhaseBegan))
    return next(turns, you)


def _tiebreak(game: Game) -> str:
    rules = (event.rule for event in reversed(game.log or ()) if isinstance(event, TieBroken))
    return next(rules, NONE)
