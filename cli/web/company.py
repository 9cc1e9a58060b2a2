"""The people of one table: who leads, who may still join, and who plays the next game.

They are counted from 0 in the order of the table's record. Those who play in its latest game come
first, each in the seat of their number, and keep that place until the next game begins, even if
they leave. Nothing here changes anything: a new list of people is given back, for a room to save.
"""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cli.prose.language import translatable
from cli.web.limits import MAX_ABSENT, Refusal
from cli.web.store import Person


def newcomer(name: str) -> Person:
    return Person(name, secrets.token_hex(16))


@dataclass(frozen=True)
class Company:
    people: Sequence[Person]
    here: Collection[int]  # Those with a page open.
    seated: int  # How many of them have a seat in the latest game.
    most: int  # Players that the game takes.
    has_played: bool

    @property
    def members(self) -> list[int]:
        return [number for number, person in enumerate(self.people) if not person.left]

    @property
    def host(self) -> int | None:
        """The first who is here, so that a table never waits for a host who has gone."""
        return min(self.here, default=None)

    @property
    def has_room(self) -> bool:
        """Someone who is away shuts no one out."""
        return len(self.here) < self.most

    @property
    def lineup(self) -> list[int]:
        """Who plays the next game. Only the first one keeps spare seats for those who are away."""
        away = [] if self.has_played else [n for n in self.members if n not in self.here]
        return sorted([*sorted(self.here), *away][: self.most])

    def lined_up(self) -> list[Person]:
        """For the next game. Those who miss it stay on the list, and can come back for another."""
        lineup = self.lineup
        return [self.people[n] for n in (*lineup, *(n for n in self.members if n not in lineup))]

    def called(self, name: str) -> int | None:
        alike = (n for n in self.members if self.people[n].name.casefold() == name.casefold())
        return next(alike, None)

    def joined_by(self, name: str) -> list[Person]:
        if not self.has_room:
            raise Refusal(translatable("Every seat is taken, but you can watch."))
        if self.called(name) is not None:
            reason = translatable(
                "Someone here is called {name} already. Please give another name."
            )
            raise Refusal(reason, name=name)
        if len(self.members) - len(self.here) >= MAX_ABSENT:
            reason = translatable(
                "This table has reached its limit of {most} people who are away. "
                "The host can remove some."
            )
            raise Refusal(reason, most=MAX_ABSENT)
        return [*self.people, newcomer(name)]

    def without(self, number: int) -> list[Person]:
        """A bot plays out a game under the name of one who has left. Their token is void."""
        gone = replace(newcomer(self.people[number].name), replaced=True, left=True)
        return [*self.people[:number], *[gone] * (number < self.seated), *self.people[number + 1 :]]

    def with_bot_for(self, number: int, replaced: bool) -> list[Person]:
        people = list(self.people)
        people[number] = replace(people[number], replaced=replaced)
        return people
