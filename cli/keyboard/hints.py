"""The command `hint`: the search's best few moves, for the person who is being asked to move."""

from collections.abc import Sequence

from cli.keyboard.screen import Screen
from cli.keyboard.typed import words
from cli.learning import learn
from cli.prose.story.hints import prospect
from tablerules.playing.hints import best_few, hinting_bot


class Hints:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.game, self.spec = screen, screen.game, hinting_bot()
        self.has_learnt = False

    def show(self, asked: Sequence[int], name: str) -> None:
        """Several are `asked` at once only in a race without secrets. Then one gives a `name`."""
        game, narrator, out = self.game, self.screen.narrator, self.screen.out
        lang, names = narrator.lang, narrator.names
        seats = [
            s for s in asked if words(name) in ([], words(names[s]), words(game.table.names[s]))
        ]
        if len(seats) != 1:
            hint = lang.text_for("command", "hint")
            forms = lang.either(f"`{hint} {names[seat]}`" for seat in asked)
            alone = lang.text("Type `hint` alone.")
            out.say(
                lang.text("Type {commands}.", commands=forms) if asked[1:] else alone, "warning"
            )
            return
        if not self.has_learnt:
            learn(game.table, [self.spec], lang)
            self.has_learnt = True
        found = best_few(game.advice(seats[0], self.spec), game.moves(seats[0]))
        texts = {entry.move: entry.text for entry in self.screen.menu(seats[0]).entries}
        out.table(["", ""], [(f"  {texts[one.move]}", prospect(one, lang)) for one in found])
