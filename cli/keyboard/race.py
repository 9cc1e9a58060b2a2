"""People at one keyboard race each other, and the bots' reaction times."""

import random
import time

from cli.keyboard.menu import Entry
from cli.keyboard.prompt import Prompt
from cli.keyboard.typed import words
from cli.reaction import reaction_time
from tablerules import IllegalMove
from tablerules.playing import TooLate

_TYPING = 2  # Reading a list and typing take about twice as long as seeing a card and tapping it.
_HURRIED = 0.2  # The share of its time that a bot takes once no person is left to race.


class TimedRace:
    """One start of the clock. It lasts while each move only shortens the list of who may move."""

    def __init__(self, prompt: Prompt, time_limit: float) -> None:
        self.prompt, self.screen, self.game = prompt, prompt.screen, prompt.game
        self.lang, self.out, self.names = prompt.lang, prompt.out, self.screen.narrator.names
        self.time_limit = time_limit
        self.luck = random.Random(self.game.bots_stream().word())
        self.people = [seat for seat in self.game.people if seat in self.game.deciders]
        if self.screen.takes_turns and self.people:  # They cannot all look at once.
            self.people = [self.luck.choice(self.people)]
        self.menus = {seat: self.screen.menu(seat) for seat in self.people}

    def run(self) -> None:
        game, bots = self.game, self.game.table.bots
        self._show()
        times = {
            seat: reaction_time(bots[seat].spec, True, self.luck) * _TYPING
            for seat in game.deciders
            if seat not in self.game.people
        }
        begun, elapsed = time.monotonic(), 0.0
        while True:
            waiting, before = set(game.deciders), game.copy()
            racers = [seat for seat in self.people if seat in waiting]
            if not racers and waiting.intersection(self.game.people):
                return  # The next person's view comes up, with a clock of its own.
            due = {seat: times[seat] for seat in waiting if seat in times}
            if self.time_limit:
                due |= {seat: self.time_limit for seat in racers if game.silence(seat)}
            first = min(due, key=lambda seat: (due[seat], seat), default=None)
            if racers:
                mover = self._ask(racers, None if first is None else begun + due[first])
            else:
                mover = None
                self.screen.keys.pause(max(0, min(due.values()) - elapsed) * _HURRIED)
            if mover is None:
                assert first is not None
                mover, elapsed = first, due[first]
                self._move_unasked(mover)
            else:
                elapsed = time.monotonic() - begun
            stopped = time.monotonic()
            self.screen.tell()
            begun += time.monotonic() - stopped  # The clock stands while a line holds the table.
            if not (game.is_in_round_of(before, mover) and set(game.deciders) <= waiting):
                self.screen.keys.forget()
                return
            self._show_new_moves()

    def _show(self) -> None:
        if not self.people:
            return
        self.prompt.turn_to(self.people[0])
        self.screen.show_table(list(self.menus.values()))
        self.screen.show_question(self.people[0], self.menus[self.people[0]])
        self._list({seat: menu.rows() for seat, menu in self.menus.items()})
        if len(self.people) > 1:
            name, menu = self.names[self.people[0]], self.menus[self.people[0]]
            example = f"{name} {self.lang.number(1) if menu.numbered else menu.entries[0].text}"
            told = self.lang.text(
                "Race! Start with your name or its first letters: `{example}`.", example=example
            )
            self.out.say(told, "hint")
        else:
            self.out.say(self.lang.text("Race!"), "hint")
        self.screen.keys.forget()  # What was typed for an earlier race never counts in this one.

    def _show_new_moves(self) -> None:
        added = {
            seat: menu.extend(self.game.moves(seat), self.game.captions(seat))
            for seat, menu in self.menus.items()
        }
        self._list({seat: self.menus[seat].rows(new) for seat, new in added.items() if new})

    def _list(self, lists: dict[int, list[list[str]]]) -> None:
        """Players with the same moves share one list."""
        sharing: dict[str, list[int]] = {}
        for seat, rows in lists.items():
            sharing.setdefault(repr(rows), []).append(seat)
        for seats in sharing.values():
            if len(sharing) > 1:
                self.out.say(
                    self.lang.text("For {names}:", names=self.screen.narrator.several(seats))
                )
            self.screen.show_moves(lists[seats[0]])

    def _move_unasked(self, seat: int) -> None:
        if seat in self.people and (silence := self.game.silence(seat)):
            told = self.lang.text("Time is up for {name}.", name=self.names[seat])
            self.out.say(f"  {told}", "warning")
            self.game.move(seat, silence)
        else:
            self.game.let_bot_move(seat)

    def _ask(self, racers: list[int], until: float | None) -> int | None:
        """Who has moved, unless the time comes first."""
        prompt = f"{self.out.cell(self.lang.either(self.names[seat] for seat in racers))}> "
        menus = list(
            {
                tuple(entry.move for entry in self.menus[s].entries): self.menus[s] for s in racers
            }.values()
        )
        self.prompt.asked = racers
        while (text := self.prompt.ask(prompt, menus, until)) is not None:
            try:
                seat, entry = self._read(text, racers)
                if not (still := [move for move in self.game.moves(seat) if move == entry.move]):
                    told = self.lang.text(
                        "Too late for `{move}`. You may still move.", move=entry.text
                    )
                    raise TooLate(told)
            except IllegalMove as error:
                self.out.say(str(error), "warning")
            else:
                self.game.move(seat, still[0])
                return seat
        return None

    def _read(self, text: str, racers: list[int]) -> tuple[int, Entry]:
        """Whose move it is, and which. The last one in the race may leave the name out."""
        seat, rest = self._named(text)
        if len(racers) == 1:
            try:
                return racers[0], self.menus[racers[0]].read(text)
            except IllegalMove:
                if seat is None:
                    raise
        if seat is None:
            whose = self.lang.either(f"`{self.names[seat]}`" for seat in racers)
            raise IllegalMove(self.lang.text("Start with whose move it is: {names}.", names=whose))
        if seat not in racers:
            raise IllegalMove(self.lang.text("{name} has moved already.", name=self.names[seat]))
        return seat, self.menus[seat].read(rest)

    def _named(self, text: str) -> tuple[int | None, str]:
        typed, spellings = words(text), (self.names, self.game.table.names)
        names = [(seat, words(every[seat])) for seat in self.people for every in spellings]
        whole = {(len(name), seat) for seat, name in names if typed[: len(name)] == name}
        begun = {(1, s) for s, name in names if typed[1:] and "".join(name).startswith(typed[0])}
        if not whole and len(begun) != 1:
            return None, text
        length, seat = max(whole or begun)
        return seat, " ".join(typed[length:])
