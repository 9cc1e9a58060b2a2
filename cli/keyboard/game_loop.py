"""Run a sitting to its end: ask the people, pace the bots, and tell what happens."""

from contextlib import suppress

from cli.keyboard.keys import open_keys
from cli.keyboard.menu import Menu
from cli.keyboard.prompt import Prompt, Undone
from cli.keyboard.race import Race
from cli.keyboard.screen import Screen
from cli.keyboard.terminal_game import Sitting
from cli.prose.story.words import joined
from cli.reaction import reaction_time
from cli.terminal import say
from interpreter.machine import nodes
from interpreter.play.errors import IllegalMove


class GameLoop:
    def __init__(self, sitting: Sitting, time_limit: float) -> None:
        self.sitting = sitting
        self.names = sitting.table.names
        self.time_limit = time_limit
        self.screen = Screen(sitting, open_keys())
        self.prompt = Prompt(self.screen)
        self.chose: tuple[int, int] | None = None  # Who last chose a move, and where in the log.

    def run(self, resumed: bool) -> int:
        """The exit status. Raises `EOFError` if the people stop before the end."""
        sitting, screen = self.sitting, self.screen
        screen.story.open(self._seating())
        try:
            if resumed:
                screen.skip_to_the_latest()
            else:
                sitting.begin()
            while sitting.game.result is None:
                screen.tell()
                with suppress(Undone):
                    self._step()
        finally:  # Neither an error nor Ctrl-C leaves a hand on the screen.
            screen.uncover()
        screen.story.close(sitting.game, secrets=not sitting.views.secrecy.any)
        return screen.story.status(sitting.game)

    def _seating(self) -> str:
        people = self.sitting.people
        bots = [name for seat, name in enumerate(self.names) if seat not in people]
        text = f"At the keyboard: {joined(self.names[seat] for seat in people)}."
        text += f" {'Bots' if bots[1:] else 'Bot'}: {joined(bots)}." * bool(bots)
        return f"{text} Type `help` for help."

    def _step(self) -> None:
        game = self.sitting.game
        node, people = game.node, self.sitting.people
        if isinstance(node, nodes.Race) and not node.secret:
            Race(self.prompt, self.time_limit).run()
        elif bots := [seat for seat in game.deciders if seat not in people]:
            self._pause_for(bots[0])
            self.sitting.let_bot_decide(bots[0])
        elif game.deciders:
            holder = self.screen.holder
            self._decide(holder if holder in game.deciders else game.deciders[0])
        else:
            if isinstance(node, nodes.Roll):
                self._await_roll(game.terms.reader(node.player)(game.state))
            self.sitting.take_chance()

    def _pause_for(self, bot: int) -> None:
        self.prompt.hide()
        if not self.sitting.out.issuperset(self.sitting.people):
            self.screen.keys.pause(reaction_time(self.sitting.table.bots[bot].spec, False))

    def _decide(self, seat: int) -> None:
        sitting, screen = self.sitting, self.screen
        self.prompt.turn_to(seat)
        menu = Menu(sitting.game, self.names, sitting.views.moves(sitting.game, seat))
        screen.show_table([menu])
        if sitting.game.menus[0].move.startswith("choose "):  # Its name does not say what for.
            say(f"  The rule: {sitting.game.node.origin.text}", "dim")
        screen.show_moves(menu.rows())
        while True:
            try:
                entry = menu.read(self.prompt.ask(f"{self.names[seat]}> ", [menu]) or "")
                break
            except IllegalMove as error:
                say(str(error), "warning")
        self.chose = (seat, len(sitting.events))
        sitting.decide(seat, entry.choices)

    def _await_roll(self, seat: int) -> None:
        if seat not in self.sitting.people:
            self._pause_for(seat)
            return
        if self.chose and self.chose[0] == seat:
            since = [event["event"] for event in self.sitting.events[self.chose[1] :]]
            if since in (["choice"], ["choice", "phase"]):
                return  # The move was to roll.
        if self.screen.holder != seat:
            self.prompt.hide()
        if self.sitting.game.phase:
            self.screen.show_table()
        self.prompt.wait(f"{self.names[seat]}, press Enter to roll. ", also="roll")
