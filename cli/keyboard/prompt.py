"""Ask the person at the keyboard, and carry out the commands that are not moves."""

import os
from collections.abc import Sequence

from cli.keyboard.hints import Hints
from cli.keyboard.menu import Menu
from cli.keyboard.screen import Screen
from cli.keyboard.typed import words
from cli.prose.language import Language
from dsl.diagnostics import UsageError


def commands(lang: Language) -> dict[str, tuple[str, str]]:
    """For each, the word for it and what it does. The English word is understood too."""
    return {
        "look": (
            lang.text_for("command", "look"),
            lang.text("Show the whole table, with every piece that you may see"),
        ),
        "moves": (lang.text_for("command", "moves"), lang.text("List every legal move")),
        "hint": (
            lang.text_for("command", "hint"),
            lang.text("Show the best few moves that a search finds, with their chances"),
        ),
        "undo": (
            lang.text_for("command", "undo"),
            lang.text("Take back the last move, as far back as the last roll or reveal"),
        ),
        "save": (
            lang.text_for("command", "save"),
            lang.text("`save FILE` saves the game, and keeps saving it"),
        ),
        "quit": (lang.text_for("command", "quit"), lang.text("Stop playing")),
        "help": (
            lang.text_for("command", "help"),
            lang.text("Show this, and what the moves and values mean"),
        ),
    }


class Undone(Exception):
    """The game has gone back, so the question that was asked no longer stands."""


class Prompt:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.game = screen.game
        self.lang, self.out = screen.narrator.lang, screen.out
        self.hints = Hints(screen)
        self.asked: Sequence[int] = ()  # The seats whose `menus` these are.
        self.commands = commands(self.lang)
        self._verbs = {"?": "help", "؟": "help", "exit": "quit"}
        for verb, (word, _) in self.commands.items():
            self._verbs |= {verb: verb, "".join(words(word)): verb}

    def ask(
        self, prompt: str, menus: Sequence[Menu] = (), until: float | None = None
    ) -> str | None:
        """The first answer that is no command, or None if the time is up."""
        known = [entry.text for menu in menus for entry in menu.entries]
        known += [word for word, _ in self.commands.values()]
        while (text := self.screen.keys.ask(prompt, known, until)) is not None:
            self.screen.unread = False
            # A move may be called `look`. Then the command is `/look`.
            word, _, rest = text.strip().removeprefix("/").partition(" ")
            verb = self._verbs.get("".join(words(word)))
            if not verb and not text.isascii():  # A space may stand for the Persian half-space.
                verb, rest = self._verbs.get("".join(words(word + rest))), ""
            if not verb or (rest and verb not in ("save", "hint")):
                return text
            if any(menu.has_a_move_called(text) for menu in menus):
                return text
            self._obey(verb, rest.strip(), menus)
        return None

    def wait(self, prompt: str, also: Sequence[str] = ()) -> None:
        """For Enter alone, or for the beginning of a word in `also`."""
        wanted = ["", *(" ".join(words(word)) for word in also)]
        while True:
            typed = " ".join(words(self.ask(f"{self.out.cell(prompt)} ") or ""))
            if any(word.startswith(typed) for word in wanted):
                return
            told = self.lang.text("There is nothing to choose now. Press Enter, or type `help`.")
            self.out.say(told, "warning")

    def hold(self) -> None:
        """The game has gone on behind what is shown, so of the commands only `quit` is heard."""
        self.screen.keys.forget()
        asked = self.lang.text("Press Enter to go on.")
        typed = words((self.screen.keys.ask(f"{self.out.cell(asked)} ") or "").lstrip("/"))
        if self._verbs.get("".join(typed)) == "quit":
            raise EOFError

    def turn_to(self, seat: int) -> None:
        """Brings up a person's private view, if the game has things that others must not see."""
        screen, name = self.screen, self.screen.narrator.names[seat]
        if screen.takes_turns and screen.holder != seat:
            self.hide()
            screen.story.flush()
            screen.keys.forget()  # An Enter too many must not show a hand.
            told = self.lang.text(
                "Pass the keyboard to {name}, and look away. {name}, press Enter.", name=name
            )
            self.wait(told)
            screen.cover(seat)

    def hide(self) -> None:
        if self.screen.unread:
            self.screen.keys.forget()
            self.wait(self.lang.text("Press Enter to hide this."))
        self.screen.uncover()

    def _obey(self, verb: str, rest: str, menus: Sequence[Menu]) -> None:
        match verb:
            case "look":
                self.screen.show_table(everything=True)
            case "moves" | "hint" if not menus:
                self.out.say(self.lang.text("There is nothing to choose now."))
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
            told = self.lang.text(
                "No move can be taken back: chance and what has been learnt are final."
            )
            self.out.say(told, "warning")
            return
        self.screen.go_back(choice)
        raise Undone

    def _save(self, file: str) -> None:
        if not (file := file or (self.game.log_file.name if self.game.log_file else "")):
            self.out.say(self.lang.text("Name a file, as in `save game.jsonl`."), "warning")
            return
        try:
            self.game.save_to(file)
        except (UsageError, ValueError) as error:
            self.out.say(self.lang.text("Not saved. {reason}", reason=error), "bad")
        else:
            self.out.say(
                self.lang.text(
                    "The game is saved in {file}, and each further move will be.", file=file
                )
            )

    def _help(self) -> None:
        lang, labels, say = self.lang, self.screen.narrator.labels, self.out.say
        rules, own = self.screen.narrator.rules, self.screen.narrator.words
        say(own.summary or own.title, "heading")
        self.screen.show_how_to_play()
        say(
            lang.text(
                "Type a move, its number if it has one, or enough of it to tell it from the others."
            )
        )
        say(
            lang.text(
                "In the list, `1..6` is any number from 1 to 6, and `2|5` is 2 or 5. Tab completes."
            )
        )
        patterns = {card.named_by for kind in rules.kinds.values() for card in kind.varieties[:1]}
        for one, other in (parts for parts in sorted(patterns) if len(parts) == 2):
            say(
                lang.text(
                    "For a card, its {one} and its {other} will do, or its {one} joined to the "
                    "first letter of its {other}.",
                    one=labels.name(one),
                    other=labels.name(other),
                )
            )
        rows = list(self.commands.values())
        declared = {"moves": [*rules.moves], "values": [*rules.values], "zones": [*rules.zones]}
        for of, names in declared.items():
            helps = ((labels.name(name, of), own.help(name, of)) for name in names)
            rows += [(name, text) for name, text in helps if text]
        self.out.table(["", ""], [(f"  {name}", text) for name, text in rows])
