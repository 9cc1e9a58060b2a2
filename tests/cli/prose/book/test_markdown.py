"""Markdown is read back with a real parser: the same text, in the same structure."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cli.prose.book import book, markdown
from cli.prose.book.document import (
    Book,
    Section,
    bullets,
    heading,
    in_order,
    item,
    paragraph,
    table,
)
from cli.terminal import safe
from tablerules import load

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SIGNS = [*"\\`*_[]()<>|~#$&@!:-+=.1 \n\x1ba", "http://x.y", "&amp;", "<b>", "```", "---", "1. "]
hostile = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=8).map("".join).filter(str.strip)


def read_back(text):
    """The tags of the blocks, and the text of each run, which must hold no markup but bold."""
    tokens = PARSER.parse(text)
    runs = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for run in runs for part in run} <= {"text", "strong_open", "strong_close"}
    tags = [token.tag for token in tokens if token.nesting == 1]
    return tags, ["".join(part.content for part in run) for run in runs]


def with_text_everywhere(text):
    steps = in_order([item(text, table([text], [[text]])), item(text, bullets([item(text)]))])
    blocks = heading(text) + steps + paragraph(text) + bullets([item(text, term=text)])
    return Book(
        title=text, summary=text, blocks=[], sections=[Section(heading=text, blocks=blocks)]
    )


@given(hostile)
@example("1.")
@example("[a](b) <script> *c* #")
def test_any_text_stays_text(text):
    tags, runs = read_back(markdown(with_text_everywhere(text)))
    shown = " ".join(safe(text).split())
    assert tags == read_back(markdown(with_text_everywhere("plain")))[0]
    assert runs == [shown] * 10 + [f"{shown}: {shown}"]


@pytest.mark.parametrize("text", ["http://x.example", "www.x.example", "me@x.example"])
def test_an_address_is_broken_up_so_that_no_site_links_it(text):
    assert text not in markdown(with_text_everywhere(text))


def test_an_authors_words_reach_the_page_as_written(write):
    summary = "# <i>Roll</i> *all* | [x](y)"
    written = book(load(write(f"extends: pig\nsummary: '{summary}'")))
    assert written["summary"] == read_back(markdown(written))[1][1] == summary
