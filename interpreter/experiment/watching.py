"""Native code that takes notes on a game: what is offered and taken, and how long it lasts."""

from collections.abc import Iterator, Sequence

from interpreter.experiment import layout as at
from interpreter.experiment.subjects import NONE, SMALL_NUMBERS, Subjects
from interpreter.machine import nodes as n
from interpreter.machine.storage import FIRST_WORD
from interpreter.native.menu import Menu
from interpreter.native.stream import mix
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Number, Slot, Value
from interpreter.play.random import GAMMA
from interpreter.search.features import Features
from interpreter.search.options import spread_over

_MOST_SINGLES, _MOST_SETS = 1024, 64  # Options of one offer that are looked at.
_NO_ONE = -1


class Book:
    """The book within one native function."""

    def __init__(self, layout: at.Layout, memory: Array) -> None:
        self.layout, self.memory = layout, memory

    def __getitem__(self, name: str) -> Slot:
        return Slot(self.array(name))

    def array(self, name: str) -> Array:
        return self.memory.at(self.layout.starts[name])


class Clock:
    """Counts turns, rolls and decisions into a game's record.

    A turn is a run of one player's rolls and decisions. A round in which all act at once is one
    turn and one decision. What an action or a card's effect asks for is part of the turn under way.
    """

    def __init__(self, terms: Terms, record: Array) -> None:
        self.terms, self.code, self.record = terms, terms.code, record
        self._actor, self._in_round, self._has_rolled = (self.code.slot(n) for n in (_NO_ONE, 0, 0))
        nodes, phases = terms.machine.nodes, terms.machine.phases
        acting = [node for node in nodes if isinstance(node, n.Roll | n.Decision)]
        in_phases = [node for node in acting if node.origin.part in phases]
        self._of_turns = set(in_phases or (node for node in acting if node.origin.part != "setup"))
        self._by_phases = not self._of_turns or terms.machine.players == 1

    def phase(self) -> None:
        self._has_rolled.set(0)
        self.record[at.TURNS] += int(self._by_phases)

    def _acts(self, node: n.Node, player: Value) -> None:
        if node in self._of_turns and not self._by_phases:
            self.record[at.TURNS] += player.differs(self._actor)
            self._actor.set(player)

    def roll(self, node: n.Roll) -> None:
        self.record[at.ROLLS] += 1
        self._has_rolled.set(1)
        self._acts(node, self.terms.value(node.player))

    def decision(self, node: n.Decision, player: Value, total: Value, in_round: bool) -> None:
        self.record[at.DECISIONS] += 1
        self.record[at.SINGLE] += total.equals(1)
        with self.code.when(self._in_round.equals(0) if in_round else True):
            self.record[total.equals(1).pick(at.GLANCES, at.PAUSES)] += 1
            if not in_round:
                self._acts(node, player)
                return
            self._in_round.set(1)
            if not self._by_phases:
                self.record[at.TURNS] += self._has_rolled.equals(0)
            self._actor.set(_NO_ONE)

    def round_over(self) -> None:
        self._in_round.set(0)


class Notes:
    """Counts the subjects of each decision, and logs the options of some.

    Each moment gets one random draw, and is logged for the subjects whose rate is above that. So a
    subject's moments are an even sample of those that offer it, whatever else is offered. An option
    that its player can see to be wrong, by the move's `right`, is not counted as one.
    """

    def __init__(
        self, terms: Terms, subjects: Subjects, features: Features, book: Book, log: Array
    ) -> None:
        self.terms, self.code, self.subjects = terms, terms.code, subjects
        self.features, self.book, self.log = features, book, log

    def _when_right(self, node: n.Decision, number: int) -> Number:
        test = self.features.options[node][number].right
        return self.terms.value(test) if test else True

    def _subjects(self, offer: n.Offer) -> Iterator[Value]:
        """Those of the option that is stored."""
        code, terms = self.code, self.terms
        yield code.number(self.subjects.moves[offer.move])
        for pick in (pick for pick in offer.picks if pick in self.subjects.tables):
            table = self.subjects.tables[pick]
            if pick.copies and pick.place:
                counts = terms.state.cell(pick.cell.variable, terms.value(pick.cell.owner), 0)
                for variety in terms.heap(pick.place).present():
                    with code.when(counts[variety - pick.place.zone.first]):
                        yield code.entry(table, variety)
                continue
            index = terms.value(pick.cell)
            if not pick.is_of_pieces:
                small = index.within(SMALL_NUMBERS).pick(index, NONE)
                index = (index >= FIRST_WORD).pick(index + (SMALL_NUMBERS - FIRST_WORD), small)
            with code.when(index.within(len(table))):
                subject = code.entry(table, index)
                with code.when(subject.differs(NONE)):
                    yield subject

    def _count(self, what: str, subject: Value) -> None:
        last, serial = self.book.array(f"{what}_at"), self.book["serial"].now
        self.book.array(what)[subject] += last[subject].differs(serial)
        last[subject] = serial

    def _row(self, tick: Value, player: Value, draw: Value, option: Value, subject: Number) -> None:
        book = self.book
        with self.code.when(book["rows"] < book["last_row"]):
            row = self.log.at(book["rows"] * at.ROW)
            for column, value in enumerate((book["game"], tick, player, draw, option, subject)):
                row[column] = value
        book["rows"].add(1)

    def choice(
        self,
        node: n.Decision,
        offered: Sequence[Menu],
        total: Value,
        player: Value,
        tick: Value,
        chosen: Value,
    ) -> None:
        code, book = self.code, self.book
        book["serial"].add(1)
        word, first_row = mix(book["salt"] + tick * GAMMA), book["rows"].now
        with code.when(total > 1):
            draw, is_wanted = word >> 32, code.slot()
            for is_logging in code.range(0, 2):
                with code.when(is_wanted | is_logging.equals(0)):
                    for option, subject in self._offered(node, offered, mix(word)):
                        self._count("offered", subject)
                        is_wanted.set(is_wanted | (draw < book.array("rate")[subject]))
                        with code.when(is_logging):
                            self._row(tick, player, draw, option, subject)
            with code.when((word & at.ALWAYS - 1) < book["decision_rate"]):
                self._row(tick, player, total, chosen, at.WHOLE_DECISION)
            book["rows"].set((book["rows"] > book["last_row"]).pick(first_row, book["rows"]))
        self._taken(node, offered, total, chosen)

    def _offered(
        self, node: n.Decision, offered: Sequence[Menu], word: Value
    ) -> Iterator[tuple[Value, Value]]:
        before = self.code.slot()
        for number, menu in enumerate(offered):
            width = _MOST_SETS if any(pick.copies for pick in menu.offer.picks) else _MOST_SINGLES
            for option in spread_over(menu, width, word):
                with self.code.when(self._when_right(node, number)):
                    for subject in self._subjects(menu.offer):
                        yield before + option, subject
            before.add(menu.count)

    def _taken(
        self, node: n.Decision, offered: Sequence[Menu], total: Value, chosen: Value
    ) -> None:
        code, option = self.code, self.code.slot(chosen)
        for number, menu in enumerate(offered):
            with code.when(option.within(menu.count)):
                self.book.array("made")[self.subjects.moves[menu.offer.move]] += 1
                menu.store(option.now)
                with code.when(total > 1), code.when(self._when_right(node, number)):
                    for subject in self._subjects(menu.offer):
                        self._count("offered", subject)
                        self._count("taken", subject)
            option.set(option - menu.count)
