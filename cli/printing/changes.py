"""Which cards a set lacks, and which it has too many of, since an earlier state of the game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cli.printing import seal
from cli.printing.box import Box
from cli.printing.cards import Card
from cli.printing.output_files import FORMATS
from dsl.diagnostics import UsageError
from dsl.load import RuleFile
from dsl.reading.files import locate
from tablerules import Ruleset


class Held(NamedTuple):
    """A card of a set that was printed."""

    mark: str
    name: str
    copies: int
    says: str
    does: str


Flags = dict[str, str | bool]
"""How a set was printed, by the names of the command's parameters."""


def listed(cards: Iterable[Card]) -> list[Held]:
    return [Held(card.mark, card.name, card.copies, card.says, card.does) for card in cards]


def record(box: Box, flags: Flags) -> object:
    """What a printed file is sealed with."""
    return {"cards": listed(box.cards), "flags": flags}


def flags_in(old: str) -> Flags:
    """None, unless it is a file that was printed."""
    return _printed_in(Path(old))[1] if Path(old).suffix.lower() in FORMATS else {}


def held_in(old: str, box: Box) -> list[Held]:
    """`old` is a file that was printed, or a rule file."""
    if Path(old).suffix.lower() in FORMATS:
        return _printed_in(Path(old))[0]
    if Path(old).suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        hint = "Name the PDF that was printed from it, or a rule file that reads it."
        raise UsageError(f"`{old}` is a card list, and not a whole game.", hint)
    earlier = _with_same_choices(old, box.ruleset)
    players = box.players if box.players in earlier.players else None
    return listed(Box(earlier, players, box.names.lang, box.pictures_only).cards)


def _with_same_choices(old: str, now: Ruleset) -> Ruleset:
    """Those variants and settings that it has. Of the very same file, they are the change."""
    path = locate(old)
    file = RuleFile.read(path)
    if path.samefile(locate(now.file)):
        return Ruleset(file.check(), old)
    variants = [name for name in now.variants if name in file.variants]
    options = file.check(variants).rules.options
    settings = {name: value for name, value in now.settings.items() if name in options}
    return Ruleset(file.check(variants, settings.items()), old, variants, settings)


def _printed_in(file: Path) -> tuple[list[Held], Flags]:
    if not file.is_file():
        raise UsageError(f"There is no file `{file}`.")
    match seal.record_in(file):
        case {"cards": list(cards), "flags": dict(flags)} if all(map(_is_held, cards)):
            sound = {name: one for name, one in flags.items() if isinstance(one, str | bool)}
            return [Held(*one) for one in cards], sound
    hint = "Name a file as `rules print` wrote it, or an earlier copy of the rule file."
    raise UsageError(f"`{file}` does not say which cards the game had.", hint)


def _is_held(data: object) -> bool:
    return isinstance(data, list) and list(map(type, data)) == [str, str, int, str, str]


def since(old: Sequence[Held], cards: Sequence[Card]) -> tuple[list[Card], list[Held]]:
    """The cards to print, and those to take out of the old set."""
    spare = Counter[str]()
    for held in old:
        spare[held.mark] += held.copies
    fresh = []
    for card in cards:
        kept = min(card.copies, spare[card.mark])
        spare[card.mark] -= kept
        if kept < card.copies:
            fresh.append(replace(card, copies=card.copies - kept))
    by_mark = {held.mark: held for held in old}
    return fresh, [by_mark[mark]._replace(copies=copies) for mark, copies in (+spare).items()]


def changed_unseen(old: Iterable[Held], cards: Iterable[Card]) -> list[str]:
    """The names of the cards that do something else now, and still say the same."""
    did: dict[tuple[str, str], set[str]] = {}
    for held in old:
        did.setdefault((held.name, held.says), set()).add(held.does)
    odd = (card for card in cards if card.does not in did.get((card.name, card.says), {card.does}))
    return list(dict.fromkeys(card.name for card in odd))
