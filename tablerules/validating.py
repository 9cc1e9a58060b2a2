"""Check a rule file and each of its variants, and report every mistake once."""

import os
from dataclasses import replace

from dsl.diagnostics import Diagnostic, Problems, RulesetError
from dsl.load import RuleFile
from dsl.reading.files import locate
from interpreter.compile.compiler import compile_rules
from tablerules.loading import FilePath


def validate(file: FilePath) -> list[Diagnostic]:
    """The errors and warnings of a rule file, in the order of their places."""
    try:
        rule_file = RuleFile.read(locate(os.fspath(file)))
    except RulesetError as error:
        return list(error.diagnostics)
    problems = Problems()
    problems.add(*_faults(rule_file, []))
    for name in rule_file.variants:
        problems.add(*(replace(found, variant=name) for found in _faults(rule_file, [name])))
    return list(problems)


def _faults(rule_file: RuleFile, variants: list[str]) -> tuple[Diagnostic, ...]:
    try:
        checked = rule_file.check(variants, examples=True)
        compile_rules(checked.rules, checked.rules.default_players)
    except RulesetError as error:
        return error.diagnostics
    return checked.warnings
