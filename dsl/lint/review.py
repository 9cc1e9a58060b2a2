"""The way into the lint: a ruleset without errors goes in, and what looks broken comes out."""

from dsl.lint.deals import check_deals
from dsl.lint.effects import check_effects
from dsl.lint.endings import check_endings
from dsl.lint.findings import Findings
from dsl.lint.order import Order
from dsl.lint.passing import check_passing
from dsl.lint.paths import Paths
from dsl.lint.ranges import Ranges
from dsl.lint.turning import check_turning
from dsl.lint.unused import check_use
from dsl.model.ruleset import Ruleset
from dsl.reading.tree import Mapping


def review(rules: Ruleset, tree: Mapping) -> Findings:
    """`tree` is the resolved form that `rules` was checked from."""
    findings, ranges = Findings(), Ranges(rules, tree)
    paths = Paths(ranges, findings)
    check_endings(paths, findings)
    check_effects(paths, findings)
    check_deals(paths, tree, findings)
    check_passing(rules, findings)
    check_turning(rules, findings)
    Order(paths, findings).check()
    check_use(ranges, tree, findings)
    return findings
