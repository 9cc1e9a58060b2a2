"""Build a wheel that installs one name, `tablerules`.

The repository has `cli`, `dsl`, `interpreter` and `rulesets` at its top, where editors and mypy
read them as they are. Installed under such common names, they would clash with users' own modules.
So the wheel has them inside `tablerules/`, and each import of them gains that prefix. No line
moves, so a traceback from a wheel still points at the right line of the repository.
"""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "tablerules"
NESTED = ("cli", "dsl", "interpreter", "rulesets")

_FROM = re.compile(rf"^( *from )(?=(?:{'|'.join(NESTED)})[. ])", re.MULTILINE)
_PLAIN = re.compile(rf"^ *import (?:{'|'.join(NESTED)})\b.*", re.MULTILINE)


def with_nested_imports(source: str) -> str:
    if found := _PLAIN.search(source):
        raise ValueError(f"`{found[0].strip()}` would fail in a wheel. Write `from ... import`.")
    return _FROM.sub(rf"\g<1>{PACKAGE}.", source)


class NestFolders(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = tempfile.TemporaryDirectory()
        if version == "editable":  # It runs from the checkout, as the tests do.
            return
        package = Path(self._staging.name, PACKAGE)
        for folder in (PACKAGE, *NESTED):
            target = package if folder == PACKAGE else package / folder
            shutil.copytree(Path(self.root, folder), target, ignore=shutil.ignore_patterns("*.pyc"))
        for file in package.rglob("*.py"):
            file.write_bytes(with_nested_imports(file.read_bytes().decode()).encode())
        build_data["force_include"][str(package)] = PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()
