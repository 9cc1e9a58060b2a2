"""Words under variants, `extends` and libraries, and their translations."""

import json

import pytest

import tablerules
from cli.prose.language import language
from cli.prose.words import words_in
from dsl.reading.files import bundled_games
from dsl.reading.texts import texts_in
from tablerules.playing import Piece
from tablerules.ruleset import from_dict
from tests.words.saying import DUEL, heard, played

WORDS = """
words:
  labels: {won: pile, score: point | points}
  how to play: ["Play a card, such as {1 of cups}.", example: "{die 6} lets you play a 2."]
  define: {lead: score - left.score}
  lines:
    rolled: {after: roll die, say: "{you} rolls {die} {pip|pips}."}
    scored: {after: add die to score, say: "{player} leads by {lead}."}
    swept: {after: sweep, say: Swept.}
  moves:
    guess: {wrong: "It was {die}."}
    play: {refused: Not yet.}
  endings: {end: "{winners} {has|have} the most."}
variants:
  loud: {words: {lines: {swept: {say: SWEPT!}}}}
"""
ROMANIAN = """
words:
  game: Duel mic
  summary: Două cărți.
  labels: {won: grămadă, score: punct | puncte | de puncte, card.name: "{rank} de cupă"}
  how to play: Joacă {1 of cups}.
  lines:
    rolled: "{die} {punct|puncte|de puncte} pentru {you}."
    scored: "{player} conduce."
    swept: {say: Strâns.}
  moves: {guess: {wrong: "Era {die}."}, play: {refused: Încă nu.}}
  endings: {end: Gata.}
variants:
  loud: {words: {lines: {swept: STRÂNS!}}}
"""
ALL = {"lines.rolled", "lines.scored", "lines.swept", "endings.end"}
ALL |= {"moves.guess.wrong", "moves.play.refused", "how to play.#1", "how to play.#2.example"}
ALOUD = {"lines.rolled", "lines.scored", "lines.swept", "endings.end", "moves.guess.wrong"}
EDITS = {
    "nothing": ("summary: The same", set()),
    "a step is replaced": ("phases: {round: {do: {replace: {sweep: reverse}}}}", {"lines.swept"}),
    "a step is added": ("phases: {round: {do: {after: {sweep: reverse}}}}", set()),
    "all steps are new": (
        "phases: {round: {do: [roll die, choose play or guess or peek]}}",
        {"lines.scored", "lines.swept"},
    ),
    "a move is removed": (
        "moves: {guess: null}\npenalties: null\nphases: {round: {do: {replace:"
        " {choose play or guess or peek for each player: choose play or peek}}}}",
        {"moves.guess.wrong"},
    ),
    "a value becomes a word": (
        "values: {lead: 0}\nend: {score: lead}",
        {"lines.scored"},
    ),
    "a move has another test": ("moves: {guess: {right: n < die}}", {"moves.guess.wrong"}),
    "a move has another pick": ("moves: {play: {pick: card in hand}}", {"moves.play.refused"}),
    "another player wins": ("end: {winner: lowest score}", {"endings.end"}),
    "a die has other faces": ("dice: {die: 1..5}", {"how to play.#2.example"}),
    "a value becomes secret": ("values: {score: {seen_by: owner}}", ALOUD),
    "a reveal is taken out": (
        "moves: {peek: {do: {replace: {reveal left.hand to you: []}}}}",
        ALOUD,
    ),
}


@pytest.fixture
def duel(write):
    write(ROMANIAN, "duel.ro.yaml")
    return write(DUEL + WORDS, "duel.yaml")


def romanian(ruleset):
    return words_in(ruleset, language("ro"))


@pytest.mark.parametrize(("edit", "gone"), EDITS.values(), ids=EDITS)
def test_inherited_words_that_no_longer_fit_fall_away(write, duel, edit, gone):
    ruleset = tablerules.load(write(f"extends: duel\n{edit}"))
    assert ALL - ruleset.checked.rules.words.texts.keys() == gone
    assert texts_in(ruleset.checked.tree.section("words")).keys() & ALL == ALL - gone
    assert ruleset.warnings == []


def test_a_librarys_words_come_with_it_and_need_not_fit(write):
    lines = "{one: {after: roll, say: Hello}, two: {after: shuffle, say: Never}}"
    write(f"words: {{lines: {lines}}}", "parts.yaml")
    write("words: {lines: {one: Salut}}", "parts.ro.yaml")
    game = played(tablerules.load(write(DUEL + "use: parts.yaml")), "5")
    assert heard(game) + heard(game, code="ro") == ["Hello", "Salut"]


def test_words_borrow_a_librarys_definition_that_the_rules_never_reach(write):
    write("define: {twice(n): 2 * n, lots: twice(twice(die))}", "parts.yaml")
    words = "words: {lines: {one: {after: roll, say: '{lots}'}}}"
    ruleset = tablerules.load(write(f"{DUEL}use: parts.yaml\n{words}"))
    assert ruleset.checked.rules.definitions == {}
    assert heard(played(from_dict(ruleset.to_dict(), "stored"), "5")) == ["20"]


def test_a_translation(duel):
    ruleset = tablerules.load(duel)
    words = romanian(ruleset)
    assert [heard(played(ruleset, face), code="ro") for face in "15"] == [
        ["1 punct pentru Ana."],
        ["5 puncte pentru Ana."],
    ]
    assert [words.label("score", n) for n in (1, 19, 20)] == ["punct", "puncte", "de puncte"]
    assert (words.title, [one.text for one in words.how_to_play]) == (
        "Duel mic",
        ["Joacă [1 de cupă]."],
    )
    assert isinstance(words.how_to_play[0].parts[1], Piece)
    assert not words_in(ruleset, language("fa")).is_translated


def test_a_text_that_is_rewritten_loses_its_old_translation(write, duel):
    def swept(file, *variants):
        game = played(tablerules.load(file, variants), "2", ["play 1", "play 3"])
        return heard(game, code="ro")[:2]

    rolled = "2 puncte pentru Ana."
    assert swept(duel) == [rolled, "Strâns."]
    assert swept(duel, "loud") == [rolled, "STRÂNS!"]
    house = write("extends: duel\ngame: Ours\nwords: {lines: {swept: {say: Gone.}}}", "house.yaml")
    assert swept(house) == [rolled, "Gone."]
    assert romanian(tablerules.load(house)).title == "Ours"
    write("words: {lines: {swept: Dus., rolled: Zar.}}", "house.ro.yaml")
    assert swept(house) == ["Zar.", "Dus."]


def test_rules_as_data_keep_their_translations(folder, write, duel):
    data = json.loads(json.dumps(tablerules.load(duel, "loud").to_dict()))
    (folder / "duel.ro.yaml").unlink()
    for ruleset in (from_dict(data, "stored"), tablerules.load(write(json.dumps(data)))):
        game = played(ruleset, "2", ["play 1", "play 3"])
        assert heard(game, code="ro")[1] == "STRÂNS!" and ruleset.to_dict() == data


@pytest.mark.parametrize("broken", ["words: {lines: {rolled: '{dice}'}}", "words: {", "- a"])
def test_a_mistake_in_a_translation_stops_no_game(write, duel, broken):
    write(broken, "duel.ro.yaml")
    assert heard(played(tablerules.load(duel), "2"), code="ro") == ["Ana rolls 2 pips."]
    assert [one.span.source.name for one in tablerules.validate(duel, trials=False)][-1:] == [
        "duel.ro.yaml"
    ]


@pytest.mark.parametrize("text", ["'{zar 6}'", "'{die 6'", "''", "x" * 2001], ids=range(4))
def test_a_list_of_paragraphs_with_a_mistake_is_passed_over(write, duel, text):
    write(f"words: {{game: '', how to play: [Bine., {text}]}}", "duel.ro.yaml")
    words = romanian(tablerules.load(duel))
    assert words.title == "Duel"
    assert words.how_to_play[0].text.startswith("Play a card") and not words.says_how_to_play


@pytest.mark.parametrize("pattern", ["{rang} de cupă", "{rank de cupă"])
def test_a_wrong_pattern_for_the_names_of_cards_is_passed_over(write, duel, pattern):
    write(f"words: {{game: Duel mic, labels: {{card.name: '{pattern}'}}}}", "duel.ro.yaml")
    assert "[1 of cups]" in romanian(tablerules.load(duel)).how_to_play[0].text


def test_a_language_may_be_written_with_its_country(folder, write, duel):
    (folder / "duel.ro.yaml").rename("duel.ro-RO.yaml")
    assert romanian(tablerules.load(duel)).title == "Duel mic"
    own = tablerules.load(write(DUEL + "words: {language: RO_ro}"))
    assert own.checked.rules.words.language == "ro"


def test_a_library_that_is_named_after_its_game_is_no_translation(write):
    write("define: {twice: die * 2}", "game.lib.yaml")
    assert tablerules.validate(write(DUEL + "use: game.lib.yaml"), trials=False) == []


def test_a_guessed_encoding_of_a_translation_is_told(folder, duel):
    (folder / "duel.ro.yaml").write_bytes("words: {game: Bătălie}".encode("cp1250"))
    assert romanian(tablerules.load(duel)).title == "Bătălie"
    assert "read as windows-1250" in tablerules.validate(duel, trials=False)[0].message


def test_a_translation_is_no_game_but_a_game_may_have_such_a_name(rules, write, duel):
    assert "is a translation, not a game" in rules("run duel.ro.yaml").err
    assert rules("validate duel.ro.yaml --strict").status == 0
    assert tablerules.load(write("extends: duel", "duel.my.yaml")).title == "Duel"
    assert tablerules.validate(duel, trials=False) == []
    assert not [name for name in bundled_games() if "." in name]


def test_the_book_opens_with_how_to_play_and_uses_labels(rules, duel):
    english = rules("book duel.yaml").out
    assert (
        english.index("## How to play") < english.index("Example: \\[6\\]") < english.index("## P")
    )
    assert "to your pile" in english and "won" not in english
    assert rules("book duel.yaml --lang ro").out == (
        "# Duel mic\n\nDouă cărți.\n\nJucători: 2.\n\n## Cum se joacă\n\nJoacă \\[1 de cupă\\].\n"
    )
    _, out, err = rules("book duel.yaml --lang fa")
    assert out == english and "duel.fa.yaml" in err


NAMED = """
options: {long: {default: false}}
words:
  how to play:
    aim: {about: end, say: Score most.}
    long: {if: long, say: Take your time.}
    guess: {about: guess.right, example: Guess 3.}
    last: Have fun.
variants:
  low: {end: {winner: lowest score}, words: {how to play: {aim: Score least.}}}
"""
AMENDED = "Some rules have been changed since this was written."
PARAGRAPHS = {
    "summary: Alike": ["Punctează.", "Ghicește 3.", "Spor!"],
    "options: {long: {default: true}}": ["Punctează.", "Încet.", "Ghicește 3.", "Spor!"],
    "words: {how to play: {last: null, more: Smile.}}": ["Punctează.", "Ghicește 3.", "Smile."],
    "moves: {guess: {right: n < die}}": ["Punctează.", "Spor!", AMENDED],
    "moves: {guess: {help: Try}}\nwords: {amended: false}": ["Punctează.", "Ghicește 3.", "Spor!"],
    "setup: {append: reverse}\nwords: {amended: false}": ["Punctează.", "Ghicește 3.", "Spor!"],
}


@pytest.mark.parametrize(("edit", "expected"), PARAGRAPHS.items())
def test_named_paragraphs_are_edited_and_translated_one_by_one(write, edit, expected):
    write(DUEL + NAMED, "duel.yaml")
    paragraphs = "{last: Spor!, aim: Punctează., long: Încet., guess: Ghicește 3.}"
    write(f"words: {{how to play: {paragraphs}}}", "duel.ro.yaml")
    ruleset = tablerules.load(write(f"extends: duel\n{edit}"))
    for same in (ruleset, from_dict(ruleset.to_dict(), "stored")):
        found = romanian(same).how_to_play
        assert [one.text for one in found] == [language("ro").text(one) for one in expected]
        assert [one.text for one in found if one.example] == ["Ghicește 3."] * ("right" not in edit)


def test_a_variants_paragraph_keeps_its_place(write):
    found = words_in(tablerules.load(write(DUEL + NAMED), "low")).how_to_play
    assert [one.text for one in found] == ["Score least.", "Guess 3.", "Have fun."]
