"""Hold the catalogues to the sentences in the source.

    python tools/catalogues.py                 list what is missing, stale, in conflict or wrong
    python tools/catalogues.py story           the same, for one part
    python tools/catalogues.py story --update  add its missing entries, empty, and drop stale ones
    python tools/catalogues.py --new de        start a language

A sentence is the literal text in a call of `text`, `text_for` (`textFor`), `plural` or
`translatable`. Babel's extractor for JavaScript loses a call among the arguments of another, so it
is given one call at a time. Python is read with `ast`, which also tells whose method is called.
"""

import argparse
import ast
import re
import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_javascript
from babel.messages.pofile import PoFileError, write_po
from babel.plural import to_gettext

from cli.prose.language import (
    CATALOGUES,
    PLACEHOLDER,
    forms_of,
    key,
    key_of,
    plural_categories,
    read_catalogue,
)

SOURCE = Path(__file__).parents[1] / "cli"
# A sentence belongs to the first part that matches a file in which it is used.
PARTS = {
    "story": r"prose/(story/|language)|keyboard/|learning|commands/(run|replay|play)\.",
    "room": r"web/\w+\.py|web/static/(main|home|setup|lobby|visit|link|memory|words|dom|company"
    r"|menu|taps|languages)\.js",
    "table": r"web/",
    "print": r"printing/|commands/print\.",
    "book": r"",
}
# What each function's first arguments are.
_CALLS = {
    "text": ("one",),
    "translatable": ("one",),
    "text_for": ("context", "one"),
    "textFor": ("context", "one"),
    "plural": ("one", "many"),
}
_PYTHON_CALL = re.compile(r"(\.text|text_for|\.plural|translatable)\(")
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_JAVASCRIPT_CALL = re.compile(rf"\b({'|'.join(_CALLS)})\((?:\s*(?:{_STRING})\s*[+,]?)+")
_JAVASCRIPT_COMMENT = re.compile(r"^ *(//|/?\*).*", re.MULTILINE)


class Sentence(NamedTuple):
    place: str
    part: str
    one: str
    many: str | None = None
    context: str | None = None

    @property
    def id(self) -> str | tuple[str, str]:
        return (self.one, self.many) if self.many else self.one


class Problem(NamedTuple):
    part: str
    text: str


Call = tuple[int, str, list[str]]  # Its line, its function, and the literal texts it starts with.


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)) if _PYTHON_CALL.search(source) else ():
        match node:
            case ast.Call(ast.Attribute(attr=name) | ast.Name("translatable" as name), arguments):
                texts = []
                for argument in arguments:
                    if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
                        break
                    texts.append(argument.value)
                # A node of a rule file has a `text` too, which is given a key.
                of_a_node = name == "text" and texts and re.fullmatch("[a-z_]+", texts[0])
                if not of_a_node or "lang" in ast.unparse(node.func):
                    yield node.lineno, name, texts


def javascript_calls(source: str) -> Iterator[Call]:
    source = _JAVASCRIPT_COMMENT.sub("", source)
    for call in _JAVASCRIPT_CALL.finditer(source):
        alone = BytesIO(f"{call[0].rstrip().rstrip(',+')})".encode())
        for _, _, texts, _ in extract_javascript(alone, dict.fromkeys(_CALLS), (), {}):
            yield source.count("\n", 0, call.start()) + 1, call[1], [*forms_of(texts)]


def sentences(source: Path = SOURCE) -> list[Sentence]:
    """Every use of one, by part and then in the order of the source."""
    found = []
    for file in sorted([*source.rglob("*.py"), *source.rglob("*.js")]):
        name = file.relative_to(source).as_posix()
        part = next(part for part, pattern in PARTS.items() if re.match(pattern, name))
        calls = python_calls if file.suffix == ".py" else javascript_calls
        for line, function, texts in sorted(calls(file.read_text("utf-8"))):
            if function in _CALLS and len(texts) >= len(_CALLS[function]):
                given = dict(zip(_CALLS[function], texts, strict=False))
                found.append(Sentence(f"{source.name}/{name}:{line}", part, **given))
    return sorted(found, key=lambda sentence: list(PARTS).index(sentence.part))


def _by_key(used: Sequence[Sentence]) -> dict[str, Sentence]:
    first: dict[str, Sentence] = {}
    for sentence in used:
        first.setdefault(key(sentence.one, sentence.context), sentence)
    return first


def problems(used: Sequence[Sentence], catalogues: Path = CATALOGUES) -> Iterator[Problem]:
    wanted = _by_key(used)
    for sentence in used:
        if (first := wanted[key(sentence.one, sentence.context)]).many != sentence.many:
            text = f"{sentence.place}: conflict: {sentence.one!r} has another plural at"
            yield Problem(sentence.part, f"{text} {first.place}")
    for folder in sorted(filter(Path.is_dir, catalogues.iterdir())):
        yield from _problems_of(folder, wanted)


def _problems_of(folder: Path, wanted: dict[str, Sentence]) -> Iterator[Problem]:
    code, seen = folder.name, dict[str, tuple[str, Message]]()
    for file in sorted(folder.glob("*.po")):
        try:
            entries = [entry for entry in read_catalogue(file) if entry.id]
        except PoFileError as error:
            yield Problem(file.stem, f"{code}/{file.name}: unreadable: {error}")
            continue
        for entry in entries:
            place, name = f"{code}/{file.name}:{entry.lineno}", key_of(entry)
            if name not in wanted:
                yield Problem(file.stem, f"{place}: stale: {entry.id!r}")
            elif all(forms_of(entry.string)) and not entry.fuzzy:
                other_place, other = seen.setdefault(name, (place, entry))
                if forms_of(other.string) != forms_of(entry.string):
                    text = f"{place}: conflict: {entry.id!r} is translated otherwise at"
                    yield Problem(file.stem, f"{text} {other_place}")
                if fault := _fault(entry, wanted[name], code):
                    yield Problem(file.stem, f"{place}: wrong: {entry.id!r} {fault}")
    for name, sentence in wanted.items():
        if name not in seen:
            text = f"{code}/{sentence.part}.po: missing: {sentence.id!r} ({sentence.place})"
            yield Problem(sentence.part, text)


def _fault(entry: Message, sentence: Sentence, code: str) -> str:
    forms, categories = forms_of(entry.string), plural_categories(code)
    if forms_of(entry.id) != forms_of(sentence.id):
        return f"is {sentence.id!r} in the source"
    if sentence.many and len(forms) != len(categories):
        return f"needs {len(categories)} plural forms: {', '.join(categories)}"
    english = [set(PLACEHOLDER.findall(text)) for text in forms_of(sentence.id)]
    optional = {"count"} if sentence.many else set()  # A form may spell its number out.
    for form in forms:
        has = set(PLACEHOLDER.findall(form))
        if unknown := has - optional.union(*english):
            return f"has no placeholder {{{min(unknown)}}}"
        if lost := set.intersection(*english) - optional - has:
            return f"loses the placeholder {{{min(lost)}}}"
    return ""


def update(folder: Path, part: str, used: Sequence[Sentence]) -> None:
    """Writes one part afresh, in the order of the source, with the translations that it had."""
    file, wanted = folder / f"{part}.po", _by_key(used)
    had = {key_of(entry): entry for entry in read_catalogue(file)} if file.exists() else {}
    others = (read_catalogue(other) for other in folder.glob("*.po") if other != file)
    elsewhere = {key_of(entry) for other in others for entry in other}
    rule = to_gettext(Locale.parse(folder.name).plural_form)
    catalogue = Catalog()
    catalogue.mime_headers = [("Plural-Forms", rule)]
    for name, sentence in wanted.items():
        if name in had or (sentence.part == part and name not in elsewhere):
            old = had.get(name, Message(sentence.id))
            same = forms_of(old.id) == forms_of(sentence.id)
            entry = catalogue.add(
                sentence.id,
                old.string if same else None,
                user_comments=old.user_comments,
                context=sentence.context,
            )
            entry.flags = old.flags & {"fuzzy"}
    if not len(catalogue) and not file.exists():
        return
    header = [f"Language: {folder.name}", "Content-Type: text/plain; charset=UTF-8"]
    lines = [
        'msgid ""',
        'msgstr ""',
        *(f'"{one}\\n"' for one in (*header, f"Plural-Forms: {rule}")),
    ]
    with file.open("wb") as stream:
        stream.write("\n".join([*lines, "", ""]).encode())
        write_po(stream, catalogue, width=0, omit_header=True)


def main(arguments: Sequence[str] | None = None, catalogues: Path = CATALOGUES) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--new", metavar="CODE")
    asked, used = parser.parse_args(arguments), sentences()
    parts = [asked.part] if asked.part else list(PARTS)
    folders = list(filter(Path.is_dir, catalogues.iterdir())) if asked.update else []
    if asked.new:
        try:
            folders = [catalogues / Locale.parse(asked.new).language]
        except (ValueError, UnknownLocaleError):
            parser.error(f"{asked.new} is not the code of a language, such as de.")
        folders[0].mkdir(exist_ok=True)
    for folder in folders:
        for part in parts:
            update(folder, part, used)
    if asked.new:
        print(f"Fill in each msgstr in {folders[0]}.")
        return 0
    found = [problem.text for problem in problems(used, catalogues) if problem.part in parts]
    print("\n".join(found) or "The catalogues are complete.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
