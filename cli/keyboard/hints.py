"""The command `hint`: the search's best few moves, for the person who is being asked to move."""

from collections.abc import Sequence

from cli.keyboard.menu import Menu, words
from cli.learning import learn
from cli.prose.english import joined
from cli.prose.story.hints import prospect
from cli.terminal import say, say_table
from tablerules.playing.hints import best_few, hinting_bot
from tablerules.playing.live_game import LiveGame


class Hints:
    def __init__(self, game: LiveGame) -> None:
        self.game, self.spec = game, hinting_bot()
        self.has_learnt = False

    def show(self, asked: Sequence[int], name: str) -> None:
        """Several are `asked` at once only in a race without secrets. Then one gives a `name`."""
        game, names = self.game, self.game.table.names
        seats = [seat for seat in asked if not name or words(names[seat]) == words(name)]
        if len(seats) != 1:
            forms = [f"`hint {names[seat]}`" for seat in asked] if asked[1:] else ["`hint` alone"]
            say(f"Type {joined(forms, 'or')}.", "warning")
            return
        if not self.has_learnt:
            learn(game.table, [self.spec])
            self.has_learnt = True
        found = best_few(game.advice(seats[0], self.spec), game.moves(seats[0]))
        texts = [Menu(game.table, [one.move]).entries[0].text for one in found]
        rows = [(f"  {text}", prospect(one)) for text, one in zip(texts, found, strict=True)]
        say_table(["", ""], rows)
