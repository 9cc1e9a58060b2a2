"""Who plays the experiments. They run as native code, so a bot that cannot has a stand-in."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from dsl.bots import SMART
from dsl.model.ruleset import BotSpec
from interpreter.machine.nodes import Choosing
from tablerules.playing.table import Table
from tablerules.ruleset import Ruleset

if TYPE_CHECKING:
    from interpreter.experiment.laboratory import Laboratory

_laboratories: WeakKeyDictionary[Table, dict[bool, Laboratory]] = WeakKeyDictionary()


def default_bot(ruleset: Ruleset) -> str:
    return SMART if SMART in ruleset.checked.rules.strategies else smart(1).text


def smart(effort: int, slip: float = 0) -> BotSpec:
    text = f"{SMART},effort={effort}" + f",slip={slip}" * bool(slip)
    return BotSpec(SMART, slip=round(slip * 2**32), text=text, effort=effort)


def has_choices(table: Table) -> bool:
    return any(isinstance(node, Choosing) for node in table.machine.nodes)


def by_policy(table: Table) -> list[bool]:
    """For each seat, whether `smart` at effort 1 plays it or stands in."""
    return [bool(bot.search or bot.prefer) and has_choices(table) for bot in table.bots]


def experiment_bots(table: Table) -> list[str]:
    def stand_in(spec: BotSpec) -> str:
        settings = (part for part in spec.text.split(",")[1:] if not part.startswith("effort"))
        return ",".join([smart(1).text, *settings])

    seats = zip(table.bots, by_policy(table), strict=True)
    return [stand_in(bot.spec) if stands_in else bot.spec.text for bot, stands_in in seats]


def laboratory(table: Table, for_ladder: bool) -> Laboratory:
    """The policy is learnt only if a seat or the ladder needs it."""
    from interpreter.experiment.laboratory import Laboratory

    seats = by_policy(table)
    with_policy = any(seats) or (for_ladder and has_choices(table))
    made = _laboratories.setdefault(table, {})
    if with_policy not in made:
        specs = [bot.spec for bot in table.bots]
        own = [
            replace(spec, strategy="random") if stands_in or not has_choices(table) else spec
            for spec, stands_in in zip(specs, seats, strict=True)
        ]
        policy = table.smart.instinct(specs) if with_policy else None
        made[with_policy] = Laboratory(table.machine, table.knowledge.flow, own, policy)
    return made[with_policy]
