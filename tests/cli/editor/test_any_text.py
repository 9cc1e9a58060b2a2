"""Whatever is typed, and wherever the cursor is, there is an answer. These need no server."""

from hypothesis import given
from hypothesis import strategies as st

from cli.editor import glossary
from cli.editor.completion import offers
from cli.editor.cursor import cursor_at
from cli.editor.meanings import declaration_at, explained, meaning_at
from cli.editor.outline import Name, Outline
from dsl.atoms import RESERVED
from dsl.check.calls import FUNCTIONS
from dsl.check.names import BUILT_IN_NAMES
from dsl.parse import following, verbs
from dsl.reading.files import BUNDLED
from tests.bundled import GAMES

TEXTS = [(BUNDLED / f"{game}.yaml").read_text(encoding="utf-8") for game in GAMES]
SLIPS = st.text("{}[]:,-\"'#&*|>? \n\tx1.(ی🎲\u2028\x00", max_size=4)


@given(st.sampled_from(TEXTS), st.integers(0, 10**6), SLIPS, st.sampled_from([0, 3, 10**6]))
def test_a_slip_anywhere_leaves_a_well_formed_answer(text, at, slip, dropped):
    at %= len(text)
    before = text[:at] + slip
    text, path = before + text[at + dropped :], BUNDLED / "typed.yaml"
    line, column = before.count("\n"), len(before.rpartition("\n")[2])
    if cursor := cursor_at(text, line, column):
        outline = Outline(path, {path: text}, line, cursor.variant)
        for offer in offers(cursor, outline):
            assert isinstance(offer.label, str)
            assert explained(offer.meaning, True) or not isinstance(offer.meaning, Name)
        meaning, span = meaning_at(cursor, outline), declaration_at(cursor, outline)
        assert not isinstance(meaning, Name) or cursor.in_key or meaning.span == span


def test_every_word_of_the_language_has_a_meaning():
    assert set(glossary.STATEMENTS) == set(verbs())
    assert {*FUNCTIONS, *BUILT_IN_NAMES} <= {*glossary.FUNCTIONS, *glossary.BUILT_INS}
    assert {*RESERVED, *following("", "expression")[0]} <= {*glossary.KEYWORDS, "roll"}
