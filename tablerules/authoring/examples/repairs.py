"""What to write when a variant rightly breaks an example that it inherits."""

from dsl.atoms import Atom
from dsl.reading.tree import Mapping, from_plain
from tablerules.authoring.examples import Result
from tablerules.authoring.examples.subjects import as_data
from tablerules.authoring.show import as_yaml

_FEW = 2  # So few failures are better mended one by one.

Repair = tuple[str, str]  # A sentence, and the YAML that it speaks of.


def drop_them_all(results: list[Result]) -> tuple[list[Result], list[Repair]]:
    """Where most inherited examples fail: those failures, and one repair for them all."""
    failed = [result for result in results if not result.passed]
    if not failed:
        return [], []
    file = failed[0].edition.file
    source = file.tree.span.source
    own = [result for result in results if result.key.span.source is source]
    # Beside examples of its own, a file has no room for `examples: null`.
    if not own and _most_fail(results):
        lead = f"Most inherited examples fail. If the new rules are right, add to {source.name}:"
        return failed, [(lead, "examples: null")]
    covered, found = list[Result](), list[Repair]()
    broken = {result.key.text for result in failed if not result.variants}
    for name, variant in file.variants.items():
        under = [one for one in results if one.variants == (name,) and one.key.text not in broken]
        bare = file.tree.section("variants").section(name).get("examples") is None
        carried = [one for one in under if one.edition.is_carried_over(one.key.text)]
        if variant.span.source is source and bare and under == carried and _most_fail(under):
            covered += (one for one in under if not one.passed)
            lead = f"Most examples fail with `{name}`. If its rules are right, add to that variant:"
            found.append((lead, "examples: null"))
    return covered, found


def _most_fail(results: list[Result]) -> bool:
    failed = {result.key.text for result in results if not result.passed}
    return len(failed) > max(_FEW, len({result.key.text for result in results}) // 2)


def repairs(result: Result) -> list[Repair]:
    file, name = result.edition.file, result.key.text
    source, variant = file.tree.span.source, "".join(result.variants[-1:])
    own_variant = bool(variant) and file.variants[variant].span.source is source
    if variant and file.tree.section("examples").get(name) is None:
        whole = f"This example is part of `{variant}`. To change it, copy that variant whole."
        return [] if own_variant else [(whole, "")]
    if not result.edition.is_carried_over(name):
        lead = f"This example is inherited. If the new rules are right, add to {source.name}:"
        return [] if result.key.span.source is source else _replace_or_drop(result, lead)
    if pinned := _plain_options(result):
        return [("To keep the options of the plain game, add:", _edit(result, {"options": pinned}))]
    if own_variant:
        lead = f"If `{variant}` is meant to change this, add:"
        return _replace_or_drop(result, lead, "variants", variant)
    return [("To keep this example to the plain game, add:", _edit(result, {"variants": []}))]


def _replace_or_drop(result: Result, lead: str, *path: str) -> list[Repair]:
    actual = {
        found.name: "nobody" if found.actual == "nobody" else as_data(found.actual)
        for found in result.differences
    }
    if not actual:
        again = "That drops it. To replace it, give new `rolls`, `moves` or `given` there instead."
        return [(lead, _edit(result, None, *path)), (again, "")]
    drop = "To drop it instead, write `null` after its name."
    return [(lead, _edit(result, {"expect": actual}, *path)), (drop, "")]


def _plain_options(result: Result) -> dict[str, Atom]:
    """Those that the variants change and that the example leaves to them."""
    changed = result.edition.checked.rules.options
    own = result.edition.checked.tree.section("examples").section(result.key.text)
    plain = result.edition.file.tree.section("options")
    return {
        name: default.value
        for name, option in changed.items()
        if (default := plain.section(name).scalar("default")) and default.value is not None
        if default.value != option.value and own.section("options").get(name) is None
    }


def _edit(result: Result, example: object, *path: str) -> str:
    data = example
    for key in reversed((*path, "examples", result.key.text)):
        data = {key: data}
    tree = from_plain(data, result.key.span)
    assert isinstance(tree, Mapping)
    return as_yaml(tree)
