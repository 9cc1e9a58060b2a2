"""In a match, an example is about the first game, unless it plainly is about more.

That game is then played by the same rules without their `match`, so that it ends as it would alone.
"""

import re
from dataclasses import replace

from dsl.atoms import clean
from dsl.model import ruleset as model
from dsl.reading.tree import Mapping
from tablerules.ruleset import Ruleset


def names_the_match(example: Mapping, rules: model.Ruleset) -> bool:
    """Whether it names a value that the match adds, or expects the match's ending."""
    if rules.match is None:
        return False
    keys = (*example.section("given").entries, *example.section("expect").entries)
    named = {re.sub(r"^\d+\.|\[.*", "", key) for key in keys}
    ending = example.section("expect").scalar("ending")
    over = ending is not None and clean(ending.text).casefold() == rules.match.ending.name
    return over or not named.isdisjoint(rules.match.values)


def first_game(ruleset: Ruleset) -> Ruleset:
    if ruleset.checked.rules.match is None:
        return ruleset
    checked = replace(ruleset.checked, rules=replace(ruleset.checked.rules, match=None))
    return Ruleset(checked, ruleset.file, ruleset.variants, ruleset.settings)
