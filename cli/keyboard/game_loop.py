"""Run a game to its end: ask the people, pace the bots, and tell what happens."""

from contextlib import suppress

from cli.keyboard.keyboard import open_keyboard
from cli.keyboard.prompt import Prompt, Undone
from cli.keyboard.race import TimedRace
from cli.keyboard.screen import Screen
from cli.prose.language import ENGLISH, Language
from cli.reaction import reaction_time
from tablerules import GameError, IllegalMove
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

REST = 1.0  # Seconds.


class GameLoop:
    def __init__(self, game: LiveGame, time_limit: float, lang: Language = ENGLISH) -> None:
        self.game, self.lang = game, lang
        self.time_limit = time_limit
        self.screen = Screen(game, open_keyboard(), lang)
        self.names, self.out = self.screen.narrator.names, self.screen.out
        self.prompt = Prompt(self.screen)
        self.chose: int | None = None  # Where in the events a person last chose a move.

    def run(self, resumed: bool) -> int:
        """The exit status. Raises `EOFError` if the people stop before the end."""
        game, screen = self.game, self.screen
        screen.story.open(self._seating())
        try:
            if resumed:
                screen.skip_to_the_latest()
            else:
                screen.show_how_to_play()
                game.begin()
            screen.on_hold = self._hold if screen.keys.is_live else None
            while game.result is None:
                screen.tell()
                with suppress(Undone):
                    self._step()
            screen.uncover()
        except GameError as error:
            raise game.error_seen(error, screen.common) from None
        finally:  # Neither an error nor Ctrl-C leaves a hand on the screen.
            screen.on_hold = None
            screen.uncover()
        screen.story.close(None)
        return screen.story.status()

    def _seating(self) -> str:
        lang, people = self.lang, self.game.people
        told = [lang.text("At the keyboard: {names}.", names=self.screen.narrator.several(people))]
        if bots := [name for seat, name in enumerate(self.names) if seat not in people]:
            names = lang.joined(bots)
            told.append(lang.plural("Bot: {names}.", "Bots: {names}.", len(bots), names=names))
        return " ".join([*told, lang.text("Type `help` for help.")])

    def _step(self) -> None:
        game, people = self.game, self.game.people
        if game.is_race:
            TimedRace(self.prompt, self.time_limit).run()
        elif bots := [seat for seat in game.deciders if seat not in people]:
            self._pause_for(bots[0])
            self.game.let_bot_move(bots[0])
        elif game.deciders:
            holder = self.screen.holder
            self._decide(holder if holder in game.deciders else game.deciders[0])
        else:
            if game.roller is not None:
                self._await_roll(game.roller)
            self.game.take_chance()

    def _hold(self, said: e.Said) -> None:
        """A line of the author's waits for Enter. A reveal or a full trick only rests a moment."""
        if self.game.progress.out.issuperset(self.game.people):
            return
        if said.role == "line":
            self.screen.show_table_at(said)
            self.prompt.hold()
        else:
            self.screen.keys.pause(REST)

    def _pause_for(self, bot: int) -> None:
        self.prompt.hide()
        if not self.game.progress.out.issuperset(self.game.people):
            self.screen.keys.pause(reaction_time(self.game.table.bots[bot].spec, False))

    def _decide(self, seat: int) -> None:
        game, screen = self.game, self.screen
        self.prompt.turn_to(seat)
        menu = screen.menu(seat)
        screen.show_table([menu])
        screen.show_question(seat, menu)
        screen.show_moves(menu.rows())
        self.prompt.asked = [seat]
        while True:
            try:
                entry = menu.read(
                    self.prompt.ask(f"{self.out.cell(self.names[seat])}> ", [menu]) or ""
                )
                break
            except IllegalMove as error:
                self.out.say(str(error), "warning")
        self.chose = len(game.events)
        game.move(seat, entry.move)

    def _await_roll(self, seat: int) -> None:
        if seat not in self.game.people:
            self._pause_for(seat)
            return
        if self.chose is not None and self.game.has_only_chosen(seat, self.chose):
            return  # The move was to roll.
        if self.screen.holder != seat:
            self.prompt.hide()
        if self.game.phase:
            self.screen.show_table()
        asked = self.lang.text("{name}, press Enter to roll.", name=self.names[seat])
        self.prompt.wait(asked, also=("roll", self.lang.text_for("command", "roll")))
