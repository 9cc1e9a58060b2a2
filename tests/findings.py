"""Rule files that mark what `validate` must find, each finding on its own line.

A mark is `# warning: TEXT` or `# error: TEXT`, where TEXT is part of the message and its hint, and
starts with `(VARIANT)` if it takes one. Missing and surplus findings both fail.
"""

import re

import pytest

_MARK = re.compile(r"# (error|warning): (?:\((\S+)\) )?(.+)")


def each_file(folder):
    files = sorted(folder.glob("*.yaml"))
    assert files
    return pytest.mark.parametrize("path", files, ids=lambda path: path.stem)


def assert_as_marked(path, found):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marks = {number: mark.groups("") for number, line in lines if (mark := _MARK.search(line))}
    surplus = []
    for one in found:
        severity, variant, text = marks.get(one.span.line, ("", "", ""))
        place = (one.span.source.name, one.severity, one.variant) == (str(path), severity, variant)
        if place and text in f"{one.message} {one.hint}":
            del marks[one.span.line]
        else:
            surplus.append(f"{one} ({one.variant})")
    assert (surplus, marks) == ([], {})
