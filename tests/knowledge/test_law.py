"""The law: two games that look the same from a seat give that seat the same bytes."""

import io
import json
import os
import pickle
import re
from functools import cache
from itertools import islice

import pytest

import tablerules
from cli.keyboard.prompt import Prompt
from cli.web.catalogue import Entry
from interpreter.play.random import Stream
from tablerules.playing import as_record, events
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.cli.web.serving import InThread, in_step
from tests.knowledge.lookalikes import Luck, generated_rules, pairs

RULESETS = range(int(os.environ.get("FUZZ", 40)))
TWISTS = range(1, 13)


@cache
def ruleset(seed):
    return from_dict(generated_rules(seed), "lookalikes")


def refusals(game):
    for text in ("steal 1", "snatch 2", "dig 3", "grab 1 2", "sense 2", "either 3", "nudge 1", "x"):
        try:
            game.copy().apply(text, 1)
        except tablerules.IllegalMove as error:
            yield type(error).__name__, str(error)
        else:
            told = (e for e in game.log if e["event"] == "reveal" and e["to"] == 1)
            shown = [event["zone"] for event in told if "zone" in event]
            hand = {"steal 1": "2.hand", "snatch 2": "3.hand"}.get(text)
            assert hand in shown, f"`{text}` names a piece that cannot be seen"
            yield text


def through_the_api(seed, twist, monkeypatch, asking=True):
    luck, got = Luck(seed, twist).take_over(monkeypatch), []
    game = tablerules.Game(ruleset(seed), seed=1, bot="keen,slip=0.4")
    while not game.over:
        if asking:
            got += [game.view(1), game.events(1), game.known(1), [*refusals(game)]]
            got += [bots_move(game, words) for words in range(3 * (1 in game.to_move))]
        game.apply(luck.move(game.to_move[0], game.legal_moves(game.to_move[0])))
    return game.log, repr([*got, game.view(1), game.events(1), game.known(1)])


def bots_move(game, words):
    """As far as its own seat knows it. It is made in a copy, with the copy's own luck."""
    twin, told = game.copy(seed=words), len(game.events(1))
    with pytest.MonkeyPatch.context() as patch:
        Luck(0, 0).take_over(patch)
        twin.step(1)
    return twin.events(1)[told]


@cache
def lookalike_twists(seed):
    with pytest.MonkeyPatch.context() as patch:
        found = pairs(lambda twist: through_the_api(seed, twist, patch, False), TWISTS)
        return [twist for twist, _, _ in islice(found, 2)]


def assert_alike(play, seeds, least):
    compared = 0
    for seed in seeds:
        twists = lookalike_twists(seed)
        for twist, one, other in pairs(lambda twist, seed=seed: play(seed, twist), twists):
            assert one == other, f"seed {seed}, twist {twist}"
            compared += 1
    assert compared >= least


def test_in_the_api_and_for_bots(monkeypatch):
    assert_alike(lambda *game: through_the_api(*game, monkeypatch), RULESETS, 40)


@pytest.mark.parametrize("seed", [7, 19])
def test_in_imagined_games_and_hints(seed, quick_search):
    """In these two, a random draw and a roll leave secrets behind in the interpreter."""

    def play(seed, twist):
        with pytest.MonkeyPatch.context() as patch:
            luck, positions = Luck(seed, twist).take_over(patch), []
            game = tablerules.Game(ruleset(seed), seed=twist)
            while not game.over:
                positions.append(game.copy())
                game.apply(luck.move(game.to_move[0], game.legal_moves(game.to_move[0])))
        got = [pickle.dumps(one.imagine(1, 5)) for one in positions]
        return game.log, got + [one.hint(1, 30) for one in positions if 1 in one.to_move]

    assert_alike(play, [seed], 2)


def test_in_the_authors_words(monkeypatch):
    def play(seed, twist):
        luck, got = Luck(seed, twist).take_over(monkeypatch), []
        assert ruleset(seed).to_dict()["words"] == generated_rules(seed)["words"]
        game = LiveGame.new(Table(ruleset(seed)), 1, speaks=True)
        game.begin()
        while not game.is_over:
            if not game.deciders:
                game.take_chance()
                continue
            asked = [game.prompt(0), *(one for pair in game.captions(0) for one in pair)]
            got += [one and as_record(one) for one in asked]
            got += [(one.move, one.piece, as_record(one.why)) for one in game.refusals(0)]
            got += [game.shown(0), [as_record(one) for one in game.revealed(0)]]
            seat = game.deciders[0]
            game.move(seat, luck.move(seat + 1, game.moves(seat)))
        for event in game.seen(game.events, 0):
            got.append(as_record(event))
            if isinstance(event, events.Said) and event.hold:
                view = game.view_at(event, 0)
                got.append({at.name: held for at, held in (view.zones | view.values).items()})
        return game.log(), repr(got)

    assert_alike(play, RULESETS[:14], 10)


def test_in_the_terminal(rules, folder, monkeypatch):
    def play(seed, twist):
        luck = Luck(seed, twist).take_over(monkeypatch)
        answers = iter(["look", "moves", "steal 1", None, "undo", None, "undo"])

        def ask(self, prompt, menus=(), until=None):
            command = next(answers, None)
            text = command or (luck.move(1, menus[0].entries).text if menus else "")
            monkeypatch.setattr("sys.stdin", io.StringIO(f"{text}\nsteal 1\n"))
            return really_ask(self, prompt, menus, until)

        monkeypatch.setattr(Prompt, "ask", ask)
        (folder / "game.yaml").write_text(json.dumps(generated_rules(seed)))
        status, out, err = rules("play game.yaml --seed 1 --save log --force")
        assert status == 0, err
        return list(map(json.loads, (folder / "log").read_text().splitlines())), out + err

    really_ask = Prompt.ask
    # The law is for the same random words.
    monkeypatch.setattr(LiveGame, "bots_stream", lambda game: Stream(1, game.progress.acts))
    assert_alike(play, RULESETS[:24], 12)


def test_at_the_web_table(folder, monkeypatch):
    def play(seed, twist):
        luck = Luck(seed, twist).take_over(monkeypatch)
        (folder / "game.yaml").write_text(json.dumps(generated_rules(seed)))
        clients = served.seated("own", ["Ana", "Bo", "Cy"])
        first = clients[0]
        while "result" not in first.game:
            first.move("steal", {"kind": "card", "rank": 1})
            mover = next(one for one in clients if one.is_awaited)
            mover.act(lambda game: luck.move(game["seat"], game["moves"]))
            in_step(clients)
        texts = [*first.raw, first.again().raw[0]]
        for client in clients:
            client.socket.close()
        return served.logged(first.table), re.sub(r'"token":"\w+"', "", str(texts))

    (folder / "game.yaml").write_text(json.dumps(generated_rules(0)))
    monkeypatch.setattr("cli.web.messages.MESSAGES_A_SECOND", 10**6)
    served = InThread(folder / "data", Entry(str(folder / "game.yaml")))
    try:
        assert_alike(play, RULESETS[:18], 10)
    finally:
        served.stop()
