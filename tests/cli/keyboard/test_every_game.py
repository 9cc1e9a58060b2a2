"""Someone who types any legal move can play any game, and sees no more than they may."""

import random
from pathlib import Path

import pytest

from cli.keyboard import game_loop
from cli.keyboard.keyboard import Keyboard
from cli.keyboard.prompt import Prompt
from cli.prose.language import ENGLISH
from cli.prose.words import words_in
from tablerules.playing import REFEREE, as_json, as_record
from tests.bundled import GAMES
from tests.contract import TEST_GAMES

pytestmark = pytest.mark.slow

ANSWERS = 25


def hidden_labels(game, seat):
    """Of the cards that this seat cannot see, and cannot have seen or know from a twin."""
    told = repr([*map(as_record, game.seen(game.events, seat))])
    told += repr([*map(as_json, game.view(seat).zones.values())])
    kinds = game.table.ruleset.checked.rules.kinds
    pieces = (piece for zone in game.view(REFEREE).zones.values() for piece in zone)
    return [
        it.label
        for it in pieces
        if in_any_state(it, kinds[it.kind].state) not in told and " " in it.label and it.attributes
    ]


def in_any_state(piece, state):
    """How its record starts. The attributes of its state come last."""
    return repr({key: it for key, it in as_json(piece).items() if key not in state})[:-1]


@pytest.mark.parametrize("people", ["1", "all"])
@pytest.mark.parametrize("game", [*GAMES, *TEST_GAMES], ids=lambda game: Path(game).stem)
def test_it_can_be_played_undone_and_replayed(game, people, rules, monkeypatch, capsys):
    luck, asked, ask = random.Random(1), [], Prompt.ask

    class Typist(Keyboard):
        def ask(self, prompt, words=(), until=None):
            return self.answers.pop(0)

        def uncover(self):
            capsys.readouterr()

    def typing(self, prompt, menus=(), until=None):
        shown = " ".join(capsys.readouterr().out.split())
        for paragraph in words_in(self.game.table.ruleset, ENGLISH).how_to_play:
            shown = shown.replace(paragraph.text, "")  # Its examples are the same in every game.
        assert "not a legal move" not in shown
        if not self.screen.takes_turns or self.screen.holder is None:
            assert not [x for x in hidden_labels(self.game, self.screen.viewer) if x in shown]
        if len(asked) == ANSWERS:
            raise EOFError
        asked.append(prompt)
        answer = ""
        if menus:
            entries = luck.sample(menus[0].entries, min(5, len(menus[0].entries)))
            assert [menus[0].read(entry.text).text for entry in entries] == [
                entry.text for entry in entries
            ]
            answer = f"{prompt[:2]} " * (" or " in prompt) + entries[0].text
        command = luck.choice(["/look", "/moves", "/help", "/undo"])
        self.screen.keys.answers = [command] * (luck.random() < 0.3) + [answer]
        return ask(self, prompt, menus, until)

    monkeypatch.setattr(game_loop, "open_keyboard", Typist)
    monkeypatch.setattr(Prompt, "ask", typing)
    status, _, err = rules(f"play {game} --human {people} --seed 2 --save log")
    assert status == 0, err
    replayed = rules("replay log -q")
    assert replayed.status == 0
    assert ("Up to there" in replayed.err) == ("Stopped" in err)
