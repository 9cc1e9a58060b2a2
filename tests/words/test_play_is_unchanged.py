"""Words lie beside the machine: with or without them it is the same, and so is every game."""

from dataclasses import replace

import pytest

import tablerules
from cli.prose.language import LANGUAGES, language
from cli.prose.words import words_in
from dsl.reading.merge import STEP_SECTIONS
from dsl.reading.tree import lines_under
from interpreter.machine.script import Script
from tablerules.playing import events
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table, quick_bot
from tablerules.ruleset import from_dict
from tests.bundled import PHASES, each_game
from tests.contract import TEST_GAMES
from tests.words.saying import DUEL, load, said_in


def talkative(ruleset):
    """A line at every step, which names what is in reach. Those that do not fit fall away."""
    rules, tree = ruleset.checked.rules, ruleset.checked.tree
    steps = [line.text for name in STEP_SECTIONS for line in lines_under(tree.get(name))]
    picks = [pick.binder.name for move in rules.moves.values() for pick in move.picks]
    names = ["you", *picks, *rules.results, *rules.zones, *rules.values]
    lines = {
        f"l{n}": {("before", "after")[n % 2]: step, "say": f"{{{names[n % len(names)]}}} a word"}
        for n, step in enumerate(steps * 2)
    }
    return from_dict(ruleset.to_dict() | {"words": {"lines": lines}}, "talkative")


def shape(machine):
    """All but the places in the file, which rules from data lack."""

    def form(part, seen):
        if isinstance(part, tuple | list):
            return [form(one, seen) for one in part]
        if isinstance(part, dict):
            return [(key, form(one, seen)) for key, one in part.items()]
        if not type(part).__module__.startswith("interpreter"):
            return part if isinstance(part, int | str) else None
        if id(part) in seen:
            return seen[id(part)]
        seen[id(part)] = len(seen)
        return type(part).__name__, form(vars(part), seen)

    return form(replace(machine, script=Script()), {})


@pytest.mark.parametrize("file", [*TEST_GAMES[::2], "hiyaloo", "hearts"], ids=str)
def test_a_line_at_every_step_changes_neither_the_machine_nor_a_game(file):
    plain = tablerules.load(file).to_dict()
    plain.pop("words", None)
    silent = from_dict(plain, "silent")
    tables = [Table(one, bot="random", max_steps=6) for one in (silent, talkative(silent))]
    assert shape(tables[0].machine) == shape(tables[1].machine)
    games = [LiveGame.new(table, 3, 1, [0], speaks=bool(n)) for n, table in enumerate(tables)]
    for game in games:
        game.begin()
        while not game.is_over:
            game.let_bot_move(game.deciders[0]) if game.deciders else game.take_chance()
    assert games[0].log()[1:] == games[1].log()[1:]
    assert said_in(games[1], roles=["line"])


def test_programs_get_no_lines(write):
    ruleset = load(write, "lines: {one: {after: roll, say: Hello}}")
    game = tablerules.Game(ruleset, seed=1)
    assert "say" not in [event["event"] for event in (*game.log, *game.events(1))]


def test_the_optimal_bots_machine_says_a_line_after_its_step(write):
    rules = """
        game: Draw
        players: 1
        cards: {card: {each: {rank: 1..3}}}
        zones: {deck: {holds: card, stack: true, seen_by: nobody}, hand: {holds: card}}
        setup: [put card in deck, shuffle deck]
        phases: {turn: {do: [move top of deck to bottom of deck, choose take or stop], next: end}}
        moves: {take: {do: deal 1 from deck to hand}, stop: {}}
        end: {winner: player where any hand}
        words: {lines: {one: {after: deal 1, say: "{count(hand)}"}, two: {after: shuffle, say: x}}}
    """
    game = LiveGame.new(Table(tablerules.load(write(rules)), bot="optimal"), 1, speaks=True)
    said = [one for one in game.play_out() if isinstance(one, events.Said)]
    assert [one.values for one in said[:2]] == [{}, {"count(hand)": 1}]


def test_words_reach_nothing_of_a_library(write):
    write("values: {spare: 0}", "parts.yaml")
    words = "lines: {one: {after: roll, say: spare parts}}"
    assert "spare" not in load(write, words, DUEL + "use: parts.yaml\n").checked.rules.values


@each_game
def test_no_source_text_reaches_a_player(game):
    ruleset = tablerules.load(game)
    rules = ruleset.checked.rules
    table = Table(ruleset, bot=quick_bot(ruleset), max_steps=PHASES // 5)
    said = [x for x in LiveGame.new(table, 1, speaks=True).play_out() if isinstance(x, events.Said)]
    said += [events.Said(None, 0, "ending", "", {"ending": name}) for name in rules.endings]
    for words in (words_in(ruleset, language(code)) for code in LANGUAGES):
        texts = [words.line(one, table.names) for one in said]
        texts += [words.rule(one.text) for one in rules.tiebreaks]
        assert texts[len(said) - 1] and not set("".join(texts)) & set("{}_=<>[]")
