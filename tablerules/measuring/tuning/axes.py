"""What is tuned: options and cards' numbers, each with the values to try."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from dsl.atoms import TRUTHS, Atom, atom, clean, meant_by, spelled
from dsl.check.card_settings import card_and_attribute
from dsl.check.declarations import option_fault
from dsl.diagnostics import Problems, UsageError, suggest
from dsl.load import RuleFile
from dsl.reading import tree
from tablerules.measuring.tuning.ranges import listed
from tablerules.ruleset import Ruleset

MAX_AXES = 6  # The first grid then has both ends of each.
MAX_VALUES = 10_000  # As for a range in the rules.

# As typed after `--set`, or the values themselves. None is all that an option allows.
Values = Atom | Iterable[Atom] | None


@dataclass(frozen=True)
class Axis:
    """`now` is the value in the rules as they stand. `note` says which values they refuse."""

    name: str
    values: tuple[Atom, ...]
    now: Atom | None
    note: str = ""

    @property
    def is_numeric(self) -> bool:
        return all(type(value) is int for value in self.values)

    def change(self, value: Atom) -> float:
        """How far a value is from the present one, as a share of the whole range."""
        match self.now, value, self.values[0], self.values[-1]:
            case int(now), int(new), int(low), int(high) if self.is_numeric:
                return abs(new - now) / max(high - low, 1)
        return float(value != self.now)


def with_setting(ruleset: Ruleset, setting: Mapping[str, Atom]) -> Ruleset:
    """From the rules as they were read, so a file that is edited meanwhile changes nothing."""
    checked = RuleFile(ruleset.checked.tree, Problems()).check((), setting.items())
    return Ruleset(checked, ruleset.file, ruleset.variants, {**ruleset.settings, **setting})


def read_axes(ruleset: Ruleset, given: Mapping[str, Values]) -> list[Axis]:
    """With those of a single value, which is then simply set."""
    axes = [_axis(ruleset, clean(name).strip(), values) for name, values in given.items()]
    tuned = sum(len(axis.values) > 1 for axis in axes)
    if tuned > MAX_AXES:
        raise UsageError(f"This tunes {tuned} things at once, more than the limit of {MAX_AXES}.")
    if not tuned and not any(axis.note for axis in axes):
        numbers = [name for name, value in ruleset.options.items() if type(value) is int]
        hint = f"Give a range, such as `--set {next(iter(numbers), 'OPTION')}=1..10`."
        if not ruleset.options:
            hint = f"{ruleset.title} has no `options`. Add one, or give a card's number, as in "
            hint += "`--set CARD.cost=1..5`."
        raise UsageError("There is nothing to tune.", hint)
    return axes


def _axis(ruleset: Ruleset, name: str, given: Values) -> Axis:
    if card := card_and_attribute(name):
        return _card_axis(ruleset, *card, given)
    options = ruleset.checked.tree.section("options")
    if name not in ruleset.options:
        hint = suggest(name, ruleset.options, "For a card's number, write CARD.ATTRIBUTE.")
        raise UsageError(f"{ruleset.title} has no option `{name}`.", hint)
    option, now = options.section(name), ruleset.options[name]
    values = _values(name, _all_allowed(name, option, now) if given is None else given)
    if isinstance(now, bool):
        values = [TRUTHS.get(spelled(value).lower(), value) for value in values]
    for value in values:
        is_word = isinstance(value, str) or option.get("one_of")
        if isinstance(now, bool) != isinstance(value, bool) or is_word:
            with_setting(ruleset, {name: value})  # It words the refusal, if there is one.
    faults = {value: fault for value in values if (fault := option_fault(name, option, value))}
    allowed = [value for value in dict.fromkeys(values) if value not in faults]
    if not allowed:
        raise UsageError(*faults[values[0]])
    why = " ".join(dict.fromkeys(hint for _, hint in faults.values()))
    note = f"Some values of `{name}` are left out. {why}" if faults else ""
    return Axis(name, tuple(allowed), now, note)


def _all_allowed(name: str, option: tree.Mapping, now: Atom) -> Values:
    if isinstance(now, bool):
        return [False, True]
    if words := tree.scalars_in(option.get("one_of")):
        return [word.text for word in words]
    if option.scalar("min") and option.scalar("max"):
        return f"{option.text('min')}..{option.text('max')}"
    raise UsageError(f"`{name}` has no `min` and `max`.", f"Give a range: `--set {name}=1..10`.")


def _card_axis(ruleset: Ruleset, card: str, attribute: str, given: Values) -> Axis:
    kinds = [kind for kind in ruleset.checked.rules.kinds.values() if kind.family == "cards"]
    cards = [one for kind in kinds for one in kind.varieties]
    card = meant_by(card, {one.name for one in cards})
    attribute = meant_by(attribute, {"copies"}.union(*(kind.attributes for kind in kinds)))
    name = f"{card}.{attribute}"
    if given is None:
        raise UsageError(f"`{name}` needs a range, such as `--set {name}=1..5`.")
    values = _values(name, given)
    words = [value for value in values if type(value) is not int]
    with_setting(ruleset, {name: words[0] if words else 1})  # It words any mistake in the name.
    nows = (
        one.weight if attribute == "copies" else one.attributes.get(attribute)
        for one in cards
        if one.name == card
    )
    now = next(nows, None)
    if isinstance(now, str | bool):
        raise UsageError(f"`{name}` is `{spelled(now)}`, and not a number.")
    return Axis(name, tuple(values), now)


def _values(name: str, given: Values) -> list[Atom]:
    """Each once, and numbers in rising order."""
    if isinstance(given, str):
        given = filter(None, listed(given, MAX_VALUES))
    some = list(islice(given, MAX_VALUES + 1)) if isinstance(given, Iterable) else [given]
    if not 0 < len(some) <= MAX_VALUES:
        raise UsageError(f"`{name}` takes from 1 to {MAX_VALUES:,} values to try.")
    values = [one if isinstance(one, bool) else atom(clean(str(one)).strip()) for one in some]
    values = list(dict.fromkeys(values))
    return sorted(values) if all(type(value) is int for value in values) else values
