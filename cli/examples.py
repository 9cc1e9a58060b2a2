"""Tell how examples went: what differed, the steps that led there, and what to do about it."""

from typing import Any

import click

from cli import diagnostics
from cli.prose.story.narrator import Narrator
from cli.prose.story.passages import passages, told
from cli.terminal import say, styled
from dsl.diagnostics import joined
from tablerules.authoring.examples import Result, subjects
from tablerules.authoring.examples.playing import waiting_for
from tablerules.authoring.examples.reading import Example
from tablerules.authoring.examples.repairs import Repair, drop_them_all, repairs
from tablerules.authoring.examples.subjects import Written

_MOST_STEPS = 30


def report(results: list[Result], steps: bool) -> None:
    """An example that goes the same way under several variants is told once."""
    alike: dict[str, list[Result]] = {}
    for result in results:
        if steps or not result.passed:
            how = (result.key.text, [fault.identity for fault in result.faults], result.differences)
            alike.setdefault(repr(how), []).append(result)
    order = {name: n for n, name in enumerate(dict.fromkeys(one.key.text for one in results))}
    covered, wholesale = drop_them_all(results)
    for same in sorted(alike.values(), key=lambda same: order[same[0].key.text]):
        _tell(same, steps)
        if not (same[0].passed or any(same[0] is result for result in covered)):
            _advise(repairs(same[0]), "  ")
        say()
    _advise(wholesale, "")


def _tell(same: list[Result], steps: bool) -> None:
    result = same[0]
    verdict = styled("passed", "good") if result.passed else styled("failed", "bad")
    named = joined(f"`{' + '.join(one.variants)}`" for one in same) if result.variants else ""
    title = styled(result.key.text + f" (with {named})" * bool(named))
    click.echo(f"{styled(f'{result.key.span}:', 'heading')} {verdict}: {title}")
    for name, expected, actual in result.differences:
        say(f"  {name}: expected {_written(expected)}, but got {_written(actual)}", "bad")
    for fault in result.faults:
        click.echo("\n".join(diagnostics.rendered(fault)))
    if result.example:
        say("  The steps:")
        lines = _steps(result.example)
        if not steps and len(lines) > _MOST_STEPS:
            lines[:-_MOST_STEPS] = [f"({len(lines) - _MOST_STEPS:,} earlier; --steps tells all)"]
        for line in [*_given(result.example), *lines]:
            say(f"    {line}")
    if result.example and not result.faults:
        say(f"    Here {waiting_for(result.example.game)}.", "dim")


def _advise(found: list[Repair], indent: str) -> None:
    for advice, edit in found:
        say(indent + advice, "hint")
        for line in edit.splitlines():
            say(f"{indent}  {line}", "hint")


def _written(value: Written) -> str:
    return value if isinstance(value, str) else f"[{', '.join(value)}]"


def _given(example: Example) -> list[str]:
    facts = ", ".join(f"{fact.subject.name}: {_written(fact.value)}" for fact in example.given)
    return [f"After the setup, given {facts}."] if facts else []


def _steps(example: Example) -> list[str]:
    narrator, lines = Narrator(example.table), []
    for passage in passages(example.game.log or ()):
        for line in told(passage, narrator):
            lines.append(line.text if line.tone == "heading" else f"  {line.text}")
    return ["The setup"] * any(line.startswith(" ") for line in lines[:1]) + lines


def as_data(result: Result) -> dict[str, Any]:
    span = result.key.span
    return {
        "name": result.key.text,
        "file": span.source.name,
        "line": span.line,
        "variants": list(result.variants),
        "passed": result.passed,
        "differences": [
            {
                "name": name,
                "expected": subjects.as_data(expected),
                "actual": subjects.as_data(actual),
            }
            for name, expected, actual in result.differences
        ],
        "diagnostics": list(map(diagnostics.as_data, result.faults)),
        "steps": [] if result.passed or not result.example else _steps(result.example),
    }
