"""An evaluator that stops to look each time that a term reads something which may be secret."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from interpreter.analysis.sight import contents_read, storage_of
from interpreter.machine import terms as t
from interpreter.machine.storage import Storage
from interpreter.play.evaluate import Evaluator, Reader
from interpreter.play.zones import State

T = TypeVar("T")


class Watcher(Evaluator):
    def is_watched(self, storage: Storage) -> bool:
        raise NotImplementedError

    def meets(self, state: State, storage: Storage, owner: int, key: int) -> None:
        """Called before the reading. `key` counts only for what is a team's."""
        raise NotImplementedError

    def build(self, term: t.Term) -> Reader:
        read = super().build(term)
        return self.watched(term, read) if isinstance(term, t.Cell | t.At | t.Copies) else read

    def members(self, domain: t.Domain) -> Callable[[State], Iterable[int]]:
        read = super().members(domain)
        return self.watched(domain, read) if isinstance(domain, t.Present) else read

    def watched(
        self, part: t.Cell | t.At | t.Copies | t.Present, read: Callable[[State], T]
    ) -> Callable[[State], T]:
        own = part if isinstance(part, t.Cell) else part.place
        storage = storage_of(own)
        if not self.is_watched(storage) or all(one is not own for one, _ in contents_read(part)):
            return read
        owner = self.reader(own.owner)
        key = self.reader(own.key if storage.teams and not storage.per_player else t.ZERO)

        def watched(state: State) -> T:
            self.meets(state, storage, owner(state), key(state))
            return read(state)

        return watched
