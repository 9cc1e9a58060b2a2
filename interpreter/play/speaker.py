"""Work out what a machine's script says, on a copy of the state, so that play is never touched.

A line that the author has said aloud makes known what it names. Anything else is for one viewer,
or was not asked for, and so is worked out by an evaluator that gives up at the first thing which
that viewer cannot see. Up to there it has read only what they know, so giving up tells nothing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight, sees
from interpreter.machine import nodes
from interpreter.machine.access import reads
from interpreter.machine.machine import Machine
from interpreter.machine.script import Cue, Listed, Saying
from interpreter.machine.storage import Storage
from interpreter.machine.terms import Show
from interpreter.play import events as e
from interpreter.play.errors import GameError
from interpreter.play.evaluate import Evaluator
from interpreter.play.values import Named, Player
from interpreter.play.watcher import Watcher
from interpreter.play.zones import State

# Who looks on, in the last cell of a trial state, if it is not a seat.
ALL_SEEING, ONLOOKER, UNASKED = -1, -2, -3

Remembered = Mapping[str, Named]
Complaint = Callable[[Saying, GameError], None]

_FALL_BACKS = ("reveal", "sweep")
_TABLE_CHANGES = (e.Moved, e.Rolled, e.Shuffled, e.Chose)


class Total(NamedTuple):
    name: str
    seat: int | None
    value: Named


class _Unsayable(Exception):
    """A value is missing, or is hidden from the viewer."""


class _Discreet(Watcher):
    def __init__(self, machine: Machine, flow: SecretFlow) -> None:
        super().__init__(machine)
        self.flow = flow

    def is_watched(self, storage: Storage) -> bool:
        sight = self.flow.sight
        if storage in sight.hidden or storage in self.machine.lets:
            return True
        return sight.is_scratch(storage) and storage in self.flow.ever_secret

    def meets(self, state: State, storage: Storage, owner: int, key: int) -> None:
        viewer = state[-1]
        if viewer == ALL_SEEING:
            return
        if storage in self.flow.sight.hidden:
            known = sees(viewer if viewer >= 0 else None, storage, owner, key)
        elif storage in self.machine.lets:  # It may hold a lot that no one has been shown.
            known = viewer != UNASKED and storage not in self.flow.secret_lets
        else:  # A pick, which is the viewer's own.
            known = viewer >= 0
        if not known:
            raise _Unsayable


class Speaker:
    """Games share it, and keep for themselves what their lines have remembered."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.script = machine, machine.script
        wider = replace(
            machine, locals=max(machine.locals, self.script.locals), words=self.script.words
        )
        self.sight = Sight(machine)
        self.terms: Evaluator = _Discreet(wider, SecretFlow(self.sight))
        self.cues = {self._last_leg(*way): due for way, due in self.script.cues.items()}
        self._spare = [0] * (self.terms.length - machine.size)
        self.complain: Complaint | None = None  # Told of each mistake that is passed over.

    def _last_leg(self, number: int, way: int) -> tuple[int, int]:
        """A rewrite may have put further nodes on the way, and a cue comes after those."""
        while (
            number >= 0
            and (following := self.machine.nodes[number].exits[way]) >= self.script.nodes
        ):
            number, way = following, 0
        return number, way

    def trial(self, state: State, viewer: int) -> State:
        return [*state[: self.machine.size], *self._spare, viewer]

    # Lines

    def say(
        self,
        due: Sequence[Cue],
        node: nodes.Node,
        state: State,
        kept: Remembered,
        log: list[e.Event],
    ) -> Remembered:
        """Adds the lines to the log, and gives what is remembered after them."""
        trial = self.trial(state, ALL_SEEING)
        for cue in due:
            said = self.said(cue, node, trial, kept)
            if cue.role == "remember":
                name = cue.sayings[0].name
                if said or self._holds(cue, trial):
                    kept = {key: value for key, value in kept.items() if key != name}
                    kept |= said.values if said else {}
            elif said and not cue.hold:
                log.append(said)
            elif said and _is_needed(said, log):
                log.append(replace(said, moment=e.Moment(trial)))
            kept = {} if cue.role == "ending" else kept
        return kept

    def _holds(self, cue: Cue, trial: State) -> bool:
        try:
            return bool(self.terms.reader(cue.test)(trial))
        except (GameError, _Unsayable):
            return False

    def said(self, cue: Cue, node: nodes.Node, trial: State, kept: Remembered) -> e.Said | None:
        viewer, read = trial[-1], self.terms.reader
        for number, saying in enumerate(cue.sayings):
            trial[self.terms.work] = 0
            try:
                if not read(cue.test)(trial):
                    return None
                trial[-1] = UNASKED if saying.unasked else viewer
                if not read(saying.test)(trial):
                    continue
                values = {name: self._named(name, one, trial, kept) for name, one in saying.values}
                hearers = self._members(cue.to, trial) if cue.to else ()
                seats = {one.seat for one in hearers if isinstance(one, Player)}
                to = tuple(sorted(seats)) if cue.to else None
                you = read(cue.you)(trial)
            except _Unsayable:
                continue
            except GameError as error:
                is_last = not any(one.name for one in cue.sayings[number + 1 :])
                if self.complain and is_last and saying.name and cue.role != "remember":
                    self.complain(saying, error)
                continue
            finally:
                trial[-1] = viewer
            return e.Said(node, you, cue.role, saying.name, values, to, cue.hold)
        return None

    def _named(self, name: str, one: Show | Listed | None, trial: State, kept: Remembered) -> Named:
        if one is None:
            if name not in kept:
                raise _Unsayable
            return kept[name]
        value = self._value(one, trial)
        if value == () or (value is None and one.type.kinds):
            raise _Unsayable
        return value

    def _value(self, one: Show | Listed, trial: State) -> Named:
        if isinstance(one, Listed):
            return tuple(self._members(one, trial))
        return self.terms.wording.value(self.terms.reader(one.term)(trial), one.type)

    def _members(self, group: Listed, trial: State) -> Iterator[Named]:
        slot, read = self.terms.slot(group.local), self.terms.reader
        for at in self.terms.members(group.domain)(trial):
            trial[slot] = at
            if read(group.test)(trial):
                member = self.terms.wording.value(read(group.item)(trial), group.type)
                yield from [member] * read(group.copies)(trial)

    def names_a_secret(self, said: e.Said) -> bool:
        return said.name in self._secret_lines

    @cached_property
    def _secret_lines(self) -> set[str]:
        """A pick does not count: its player knows it, and a blind one is never taken back."""
        lets = SecretFlow(self.sight).secret_lets
        cues = [cue for due in self.script.cues.values() for cue in due]
        secret = (cue for cue in cues if not self.sight.is_open(cue) or reads(cue) & lets)
        kept = {one.name for cue in secret for one in cue.sayings}
        recalling = (one for cue in cues for one in cue.sayings if kept & dict(one.values).keys())
        return (kept | {one.name for one in recalling}) - {""}

    # Totals

    @cached_property
    def total_inputs(self) -> list[slice]:
        """The parts of the state that the totals read."""
        cells = (storage.cells(self.machine.players) for storage in reads(self.script.totals))
        return [slice(span.start, span.stop) for span in cells]

    def totals(self, state: State, viewer: int) -> list[Total]:
        """One that the viewer cannot work out is left out."""
        trial, found = self.trial(state, viewer), []
        for name, local, value in self.script.totals:
            for seat in range(self.machine.players) if local else (None,):
                trial[self.terms.work] = 0
                if local and seat is not None:
                    trial[self.terms.slot(local)] = seat
                try:
                    found.append(Total(name, seat, self._value(value, trial)))
                except (GameError, _Unsayable):
                    continue
        return found


def _is_needed(hold: e.Said, log: list[e.Event]) -> bool:
    """Whether it is to be said. A pause of the engine's own is needless beside another one."""
    for at in reversed(range(len(log))):
        if isinstance(earlier := log[at], _TABLE_CHANGES):
            break
        if isinstance(earlier, e.Said) and earlier.hold and earlier.to == hold.to:
            if earlier.role in _FALL_BACKS:
                del log[at]
                break
            return hold.role != "sweep"
    return True
