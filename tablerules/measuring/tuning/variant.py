"""A setting as a variant, for the author to paste."""

from contextlib import suppress
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from dsl.atoms import clean
from dsl.check.card_settings import card_and_attribute
from dsl.diagnostics import Error
from dsl.load import RuleFile
from dsl.reading.files import BUNDLED, locate
from dsl.reading.tree import Mapping, from_plain
from tablerules.authoring.show import as_yaml
from tablerules.playing.table import Table
from tablerules.ruleset import Ruleset

NEW_FILE = "tuned.yaml"


class Variant(NamedTuple):
    text: str
    command: str


def as_variant(table: Table, help: str) -> Variant:
    """All that the table's rules have had set. A bundled game gets a file that extends it."""
    ruleset = table.ruleset
    file, whole, taken = ruleset.file, dict[str, Any](), list(ruleset.variants)
    with suppress(Error):  # Rules that a program has made, or whose file has gone.
        path = locate(file)
        taken += RuleFile.read(path).variants
        if path.parent == BUNDLED:
            file, whole = NEW_FILE, {"extends": path.stem}
    names = ("tuned" + f"-{number}" * (number > 1) for number in count(1))
    name = next(name for name in names if name not in taken)
    whole["variants"] = {name: {"help": help, **_edit(ruleset)}}
    tree = from_plain(whole, ruleset.checked.tree.span)
    assert isinstance(tree, Mapping)
    pasted = Ruleset(ruleset.checked, file, [*ruleset.variants, name])
    return Variant(as_yaml(tree), command_for(pasted, table, "simulate"))


def command_for(ruleset: Ruleset, table: Table, verb: str) -> str:
    """With that table's players and bots. Only the arguments of the rules are looked at."""
    named = copy(table)
    named.ruleset = ruleset
    return named.command(verb)


def _edit(ruleset: Ruleset) -> dict[str, Any]:
    edit: dict[str, Any] = {}
    for name in map(clean, ruleset.settings):
        if not (named := card_and_attribute(name)):
            edit.setdefault("options", {})[name] = {"default": ruleset.options[name]}
            continue
        card, attribute = named
        for key, kind in ruleset.checked.tree.section("cards"):
            row = kind.section("change").section(card) if isinstance(kind, Mapping) else None
            if number := row and row.scalar(attribute):
                changes = edit.setdefault("cards", {}).setdefault(key.text, {"change": {}})
                changes["change"].setdefault(card, {})[attribute] = number.value
    return edit
