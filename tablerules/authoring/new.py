"""Write the first version of a rule file: a small game, or a variant of another."""

import os
import re
from pathlib import Path

from dsl.diagnostics import UsageError
from dsl.load import RuleFile
from dsl.reading.files import BUNDLED, find, locate
from dsl.reading.tree import Mapping, Scalar, Sequence, as_list, scalar
from dsl.source import Source, Span
from tablerules.authoring.show import as_yaml

_NOWHERE = Span(Source("", ""))
_VARIANT = """\
# A variant holds only what changes. `rules show {parent}` prints the rules that it edits.
{heading}
# Keys merge into those rules, anything else replaces them, and `null` deletes. A list of steps is
# edited with `prepend`, `append`, `before`, `after` or `replace`. To start on one of the edits
# below, take the `# ` off its lines and change what it says.
"""


def create(name: str, parent: str | None = None) -> Path:
    """Writes `name`, or `name.yaml`, and never over anything that is there."""
    if not Path(name).name.removesuffix(".yaml").strip(". ") or name.endswith(("/", os.sep)):
        raise UsageError(f"`{name}` is no name for a file. Try `rules new my-game`.")
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    words = " ".join(re.sub("[-_]", " ", path.stem).split()) or path.stem
    title = words[0].upper() + words[1:]
    text = _game(title) if parent is None else _variant(title, locate(parent), path)
    try:
        with path.open("x", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(f"`{path}` already exists, and is kept. Choose another name.") from None
    except OSError as error:
        raise UsageError(f"`{path}` cannot be written: {error.strerror}.") from None
    return path


def _lines(**texts: str) -> str:
    entries = Mapping(_NOWHERE, {})
    for key, text in texts.items():
        entries = entries.with_entry(key, scalar(text, _NOWHERE))
    return as_yaml(entries)


def _game(title: str) -> str:
    template = Path(__file__).with_name("new-game.yaml").read_text(encoding="utf-8")
    return template.replace("game: New game\n", _lines(game=title))


def _variant(title: str, parent: Path, path: Path) -> str:
    rules = RuleFile.read(parent).check().tree
    extends = parent.stem
    if parent.parent != BUNDLED or find(extends, path.parent, path) != parent:
        extends = _path_from(path.parent, parent)
    heading = _lines(
        extends=extends, game=title, summary=f"{rules.text('game')}, with house rules."
    )
    text = _VARIANT.format(parent=" ".join(parent.name.split()), heading=heading)
    for key, edit in _edits(rules):
        lines = as_yaml(Mapping(_NOWHERE, {}).with_entry(key, edit)).splitlines()
        text += "\n" + "".join(f"# {line}\n" for line in lines)
    return text


def _path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # Windows has no relative path from one drive to another.
        return file.absolute().as_posix()


def _edits(rules: Mapping) -> list[tuple[str, Mapping]]:
    """Edits in this game's own words, which leave it as it is until the author changes them."""

    def under(key: str, value: Mapping | Sequence | Scalar) -> Mapping:
        return Mapping(_NOWHERE, {}).with_entry(key, value)

    edits = []
    for name, option in list(rules.section("options"))[:1]:
        if isinstance(option, Mapping) and (default := option.scalar("default")):
            edits.append(("options", under(name.text, under("default", default))))
    for name, table in list(rules.section("routing"))[:1]:
        edits.append(("routing", under(name.text, table)))
    for name, phase in list(rules.section("phases"))[:1]:
        steps = as_list(phase.get("do") if isinstance(phase, Mapping) else None)
        texts = [step.text for step in steps if isinstance(step, Scalar)]
        for text in [text for text in texts if texts.count(text) == 1][-1:]:
            same = under(text, Sequence(_NOWHERE, (scalar(text, _NOWHERE),)))
            edits.append(("phases", under(name.text, under("do", under("replace", same)))))
    return edits
