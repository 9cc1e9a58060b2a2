"""Every page of the manual runs from top to bottom, in an empty folder of its own.

- A `yaml` block whose first line is `# name.yaml` is written to that file, and must validate
  unless the next command shows it failing. So is a `csv` block after a line that ends in
  "`name.csv`:". Any other `yaml` block has lines of a bundled ruleset or of a file of the page.
- In a `console` block each `$ rules ...` (or `$ cat FILE`) is run, and may end in `> FILE`. The
  lines under it are its output, in which a line `...` is any lines and `...` within a line is any
  text. With no lines under it, or only `...`, it must succeed.
- A `python` block is run. Of a `sh` block the `rules` lines are parsed, but not run.
"""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import click
import pytest

from cli import main
from dsl.reading.files import BUNDLED

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)(```+)(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    text: str
    file: str
    place: str


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        language, body, before = found[3], dedent(found[4]), text[: found.start()]
        named = {
            "yaml": re.match(r"# (\S+\.yaml)\n", body),
            "csv": re.search(r"`(\S+\.csv)`:\s*\Z", before),
        }.get(language)
        line = len(before.splitlines()) + 1
        yield Block(language, body, named[1] if named else "", f"{page.name}:{line}")


def commands(block):
    """Each command of a `console` block, with the lines under it."""
    before, *parts = re.split(r"^\$ ", block.text.replace("\\\n", " "), flags=re.MULTILINE)
    assert not before.strip(), f"{block.place}: a console block starts with `$ `"
    for part in parts:
        line, *shown = part.rstrip().splitlines()
        yield line, shown


def run(line):
    """The exit status, and all that a terminal would show."""
    program, *words = shlex.split(line, comments=True)
    if program == "cat":
        return 0, "".join(Path(name).read_text(encoding="utf-8") for name in words)
    assert program == "rules", f"`{line}` cannot be run here; show it in a sh block"
    screen = output = io.StringIO()
    file = None
    if words[-2:-1] == [">"]:
        words, file, output = words[:-2], Path(words[-1]), io.StringIO()
    with redirect_stdout(output), redirect_stderr(screen):
        status = main.run(words)
    if file:
        file.write_text(output.getvalue(), encoding="utf-8")
    return status, screen.getvalue()


def matches(shown, output):
    lines = [line.rstrip() for line in output.rstrip().splitlines()]
    reached = {0}  # How many lines of the output the lines shown so far can account for.
    for wanted in shown:
        if wanted.strip() == "...":
            reached = set(range(min(reached, default=len(lines) + 1), len(lines) + 1))
        else:
            pattern = re.compile(".*".join(map(re.escape, wanted.rstrip().split("..."))))
            reached = {n + 1 for n in reached if n < len(lines) and pattern.fullmatch(lines[n])}
    return len(lines) in reached


def parse(line):
    words = shlex.shlex(line, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    _, name, *arguments = iter(lambda: word(words), None)
    group = click.Context(main.rules)
    with suppress(click.exceptions.Exit), redirect_stdout(io.StringIO()):
        if name.startswith("-"):
            main.rules.make_context("rules", [name, *arguments])
        else:
            main.rules.get_command(group, name).make_context(name, arguments, group)


def word(words):
    """The next word, up to a pipe or a redirection."""
    found = words.get_token()
    return None if found is None or found[:1] in tuple("|&;<>") else found


class Reader:
    """Does what a page says."""

    def __init__(self):
        self.unchecked = []
        self.excerpts = []
        self.written = []
        self.names = {"__name__": "__main__"}

    def follow(self, block):
        if block.file:
            if any(earlier.file == block.file for earlier in self.unchecked):
                self.validate()
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, encoding="utf-8")
            self.written.append(block.text)
            self.unchecked += [block] if block.language == "yaml" else []
        elif block.language == "yaml":
            self.excerpts.append(block)
        elif block.language == "console":
            for line, shown in commands(block):
                self.command(line, shown, block.place)
        elif block.language == "python":
            exec(compile(block.text, block.place, "exec"), self.names)
        elif block.language == "sh":
            for line in block.text.replace("\\\n", " ").splitlines():
                if line.startswith("rules "):
                    parse(line)

    def command(self, line, shown, place):
        status, output = run(line)
        fine = matches(shown, output) if set(shown) - {"..."} else status == 0
        assert fine, f"{place}: `{line}` exits with {status}, and prints\n{output[-4000:]}"
        if status != 0:
            self.unchecked = [block for block in self.unchecked if block.file not in line]
        self.validate()

    def validate(self):
        for block in self.unchecked:
            status, output = run(f"rules validate {shlex.quote(block.file)}")
            assert status == 0, f"{block.place}: {output}"
        self.unchecked = []

    def finish(self):
        self.validate()
        files = [*BUNDLED.glob("*.yaml"), *Path().rglob("*.yaml")]
        known = "\n".join([*self.written, *(file.read_text(encoding="utf-8") for file in files)])
        for block in self.excerpts:
            lines = [line.strip() for line in block.text.splitlines()]
            strays = [line for line in lines if line != "..." and line not in known]
            assert not strays, f"{block.place}: these lines are in no ruleset"


def follow(page):
    reader = Reader()
    for block in blocks(page):
        reader.follow(block)
    reader.finish()


@each_page
def test_what_the_page_shows_is_true(page, folder, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    follow(page)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize(
    "text",
    [
        "```console\n$ rules run no-such-game\n```",
        "```console\n$ rules run no-such-game\n...\n```",
        "```console\n$ rules list\n...\nChess ...\n...\n```",
        "```console\n$ rules list\n...aces...\n```",
        "```yaml\n# broken.yaml\ngame: Broken\n```",
        "```yaml\nzones: {nowhere: {}}\n```",
        "```sh\nrules run aces --no-such-flag\n```",
        "```python\nassert False\n```",
    ],
)
def test_an_untrue_page_fails(text, write):
    with pytest.raises((AssertionError, click.UsageError)):
        follow(Path(write(f"{text}\n", "page.md")))
