"""Ask the person at the keyboard, and carry out the commands that are not moves."""

import os
from collections.abc import Sequence

from cli.keyboard.hints import Hints
from cli.keyboard.menu import Menu, words
from cli.keyboard.screen import Screen
from cli.prose.english import spaced
from cli.terminal import say, say_table
from dsl.diagnostics import UsageError

COMMANDS = {
    "look": "Show the whole table, with every piece that you may see",
    "moves": "List every legal move",
    "hint": "Show the best few moves that a search finds, with their chances",
    "undo": "Take back the last move, as far back as the last roll or reveal",
    "save": "`save FILE` saves the game, and keeps saving it",
    "quit": "Stop playing",
    "help": "Show this, and what the moves and values mean",
}


class Undone(Exception):
    """The game has gone back, so the question that was asked no longer stands."""


class Prompt:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.game = screen.game
        self.hints = Hints(screen.game)
        self.asked: Sequence[int] = ()  # The seats whose `menus` these are.

    def ask(
        self, prompt: str, menus: Sequence[Menu] = (), until: float | None = None
    ) -> str | None:
        """The first answer that is no command, or None if the time is up."""
        known = [*(entry.text for menu in menus for entry in menu.entries), *COMMANDS]
        while (text := self.screen.keys.ask(prompt, known, until)) is not None:
            self.screen.unread = False
            # A move may be called `look`. Then the command is `/look`.
            verb, _, rest = text.strip().removeprefix("/").partition(" ")
            verb = {"?": "help", "exit": "quit"}.get(verb, verb).casefold()
            is_move = any(words(e.name)[:1] == words(text)[:1] for m in menus for e in m.entries)
            if is_move or verb not in COMMANDS or (rest and verb not in ("save", "hint")):
                return text
            self._obey(verb, rest.strip(), menus)
        return None

    def wait(self, prompt: str, also: str = "") -> None:
        """For Enter alone, or for the beginning of the word `also`."""
        while not also.startswith((self.ask(prompt) or "").strip().casefold()):
            say("There is nothing to choose now. Press Enter, or type `help`.", "warning")

    def turn_to(self, seat: int) -> None:
        """Brings up a person's private view, if the game has things that others must not see."""
        screen, name = self.screen, self.game.table.names[seat]
        if screen.takes_turns and screen.holder != seat:
            self.hide()
            screen.story.flush()
            screen.keys.forget()  # An Enter too many must not show a hand.
            self.wait(f"Pass the keyboard to {name}, and look away. {name}, press Enter. ")
            screen.cover(seat)

    def hide(self) -> None:
        if self.screen.unread:
            self.screen.keys.forget()
            self.wait("Press Enter to hide this. ")
        self.screen.uncover()

    def _obey(self, verb: str, rest: str, menus: Sequence[Menu]) -> None:
        match verb:
            case "look":
                self.screen.show_table(everything=True)
            case "moves" | "hint" if not menus:
                say("There is nothing to choose now.")
            case "moves":
                for menu in menus:
                    self.screen.show_moves(menu.rows(most=None))
            case "hint":
                self.hints.show(self.asked, rest)
            case "undo":
                self._undo()
            case "save":
                self._save(os.path.expanduser(rest.strip("\"'")))
            case "quit":
                raise EOFError
            case "help":
                self._help()

    def _undo(self) -> None:
        choice = self.game.undo()
        if choice is None:
            say("No move can be taken back: chance and what has been learnt are final.", "warning")
            return
        self.screen.go_back(choice)
        raise Undone

    def _save(self, file: str) -> None:
        if not (file := file or (self.game.log_file.name if self.game.log_file else "")):
            say("Name a file, as in `save game.jsonl`.", "warning")
            return
        try:
            self.game.save_to(file)
        except (UsageError, ValueError) as error:
            say(str(error), "bad")
        else:
            say(f"The game is saved in {file}, and each further move will be.")

    def _help(self) -> None:
        rules = self.game.table.ruleset.checked.rules
        say(rules.summary or rules.title, "heading")
        say("Type a move, its number if it has one, or enough of it to tell it from the others.")
        say("In the list, `1..6` is any number from 1 to 6, and `2|5` is 2 or 5. Tab completes.")
        patterns = {card.named_by for kind in rules.kinds.values() for card in kind.varieties[:1]}
        for one, other in (map(spaced, parts) for parts in sorted(patterns) if len(parts) == 2):
            short = f"or its {one} joined to the first letter of its {other}"
            say(f"For a card, its {one} and its {other} will do, {short}.")
        named = [*rules.moves.values(), *rules.values.values(), *rules.zones.values()]
        rows = [*COMMANDS.items(), *((spaced(one.name), one.help) for one in named if one.help)]
        say_table(["", ""], [(f"  {name}", text) for name, text in rows])
