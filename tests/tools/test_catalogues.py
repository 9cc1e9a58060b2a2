import pytest

from cli.prose.language import read_catalogue
from tools import catalogues


@pytest.fixture(scope="module")
def found():
    return list(catalogues.problems(catalogues.sentences()))


@pytest.mark.parametrize("part", catalogues.PARTS)
def test_every_sentence_is_translated_into_every_language(found, part):
    assert [problem.text for problem in found if problem.part == part] == []


@pytest.fixture
def used(tmp_path):
    source = tmp_path / "cli"
    (source / "web").mkdir(parents=True)
    (source / "a.py").write_text(
        'lang.text("{name} takes {cards}.", cards=lang.plural("a card", "{count} cards", n))\n'
        'plural("die", many), lang.text(kept), translatable("Later"), lang.text_for("verb", "Play")'
    )
    (source / "web/b.js").write_text(
        '// text("No")\ntext("Go " + "on", { n: plural("a die", "dice", 2) }); `<${text("In")}>`'
    )
    return catalogues.sentences(source)


def test_sentences_are_found_inside_other_calls_and_templates(used):
    assert {(one.part, one.context, one.id) for one in used} == {
        ("book", None, "{name} takes {cards}."),
        ("book", None, ("a card", "{count} cards")),
        ("book", None, "Later"),
        ("book", "verb", "Play"),
        ("table", None, "Go on"),
        ("table", None, ("a die", "dice")),
        ("table", None, "In"),
    }


def test_each_kind_of_problem_is_found(used, tmp_path):
    folder = tmp_path / "catalogues/ro"
    folder.mkdir(parents=True)
    (folder / "book.po").write_text(
        'msgid "{name} takes {cards}."\nmsgstr "{nume} ia {cards}."\n\n'
        'msgid "a card"\nmsgid_plural "{count} cards"\nmsgstr[0] "o carte"\nmsgstr[1] "carti"\n\n'
        'msgid "Gone"\nmsgstr "Dus"\n\nmsgid "In"\nmsgstr "In"\n\nmsgid "Later"\nmsgstr ""\n'
    )
    (folder / "table.po").write_text('msgid "In"\nmsgstr "Intra"\n')
    told = "\n".join(problem.text for problem in catalogues.problems(used, folder.parent))
    assert "book.po:1: wrong: '{name} takes {cards}.' has no placeholder {nume}" in told
    assert "needs 3 plural forms: one, few, other" in told
    assert "stale: 'Gone'" in told
    assert "table.po:1: conflict: 'In' is translated otherwise at ro/book.po:12" in told
    assert "ro/book.po: missing: 'Later' (cli/a.py:2)" in told


def test_an_update_keeps_translations_adds_what_is_missing_and_drops_the_rest(used, tmp_path):
    folder = tmp_path / "pl"
    folder.mkdir()
    (folder / "table.po").write_text('msgid "In"\nmsgstr "W"\n\nmsgid "Gone"\nmsgstr "Nie ma"\n')
    catalogues.update(folder, "table", used)
    entries = {entry.id: entry.string for entry in read_catalogue(folder / "table.po") if entry.id}
    assert entries == {"Go on": "", ("a die", "dice"): ("",) * 4, "In": "W"}
