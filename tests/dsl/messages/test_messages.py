"""Each file in snapshots/ holds mistakes, and under each the message that its author gets.

A case is a title (`===`), then changes to game.yaml: `<` lines are replaced by `>` lines. `+ NAME`
starts another file, made of the `|` lines under it, and `$` gives the file to read and its
variants. To add a case, write that much and run with SNAPSHOTS=update.
"""

import re
from contextlib import chdir
from pathlib import Path

import pytest
from click import unstyle

from cli.diagnostics import rendered
from tablerules import RulesetError, UsageError, load
from tablerules.playing.table import Table

HERE = Path(__file__).parent
TOPICS = sorted(path.name for path in (HERE / "snapshots").glob("*.txt"))
JARGON = re.compile(r"Token|LPAR|RPAR|RSQB|__ANON|\$END|is not (of type|valid under)|[pP]ropert")
assert len(TOPICS) >= 7


def unmarked(lines):
    return re.sub(r"(?m)^. ?", "", lines)


def answer(case):
    game = (HERE / "game.yaml").read_text(encoding="utf-8")
    for old, new in re.findall(r"(?m)((?:^<.*\n)+)((?:^>.*\n)*)", case):
        old, new = unmarked(old)[:-1], unmarked(new)[:-1]
        assert game.count(old) == 1, case
        game = game.replace(old, new)
    Path("game.yaml").write_text(game, encoding="utf-8")
    for name, lines in re.findall(r"(?m)^\+ (.*)\n((?:\|.*\n)*)", case):
        Path(name).write_text(unmarked(lines), encoding="utf-8")
    file, *variants = [*re.findall(r"(?m)^\$ (.*)", case), "game.yaml"][0].split()
    try:
        found = Table(load(file, variants)).ruleset.warnings
    except RulesetError as error:
        found = error.diagnostics
    except UsageError as error:
        return f"Error: {error}\n"
    return "".join(f"{unstyle(line)}\n" for one in found for line in rendered(one))


@pytest.mark.parametrize("topic", TOPICS)
def test_messages(topic, folder, snapshot):
    text = (HERE / "snapshots" / topic).read_text(encoding="utf-8")
    cases = re.findall(r"(?m)^===.*\n(?:[<>+|$].*\n)+", text)
    assert len(cases) == text.count("=== ")
    answers = {}
    for number, case in enumerate(cases):
        (folder / str(number)).mkdir()
        with chdir(folder / str(number)):
            answers[case] = answer(case)
    snapshot("\n".join(f"{case}\n{said}" for case, said in answers.items()), topic)
    assert [case for case, said in answers.items() if not said or JARGON.search(said)] == []


def test_the_game_itself_has_no_mistake(folder):
    assert answer("") == ""
