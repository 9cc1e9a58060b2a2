"""Print a set, write its files, and say what is in them."""

from collections.abc import Iterator
from pathlib import Path

from cli.printing import changes, output_files, seal
from cli.printing.box import Box
from cli.printing.job import Job, Order
from cli.prose.english import counted
from cli.terminal import remark
from dsl.diagnostics import UsageError, joined, listing


def print_set(
    box: Box, order: Order, flags: changes.Flags, old: str | None, output: Path, force: bool
) -> None:
    """`flags` are kept in the file, so that later changes can be printed to match."""
    cards, spare = box.cards, list[changes.Held]()
    if old is not None:
        held = changes.held_in(old, box)
        cards, spare = changes.since(held, cards)
        if odd := changes.changed_unseen(held, box.cards):
            remark(
                f"Warning: The effect or another unprinted cell has changed on {listing(odd)}, "
                "but the printed text has not. See that it is still true.",
                "warning",
            )
    job = Job(box, cards, order)
    if not job.is_empty:
        _write(job, box, order, flags, output, force)
    elif old is not None:
        remark(f"No card is new or looks different since {old}, so nothing was written.")
    else:
        wanted = ["special dice" if part == "dice" else part for part in order.parts]
        raise UsageError(f"{box.ruleset.title} has no {joined(wanted, 'or')} to print.")
    if spare:
        remark("Take out of the old set:")
        for card in spare:
            remark(f"  {card.copies} × {card.name}")


def _write(
    job: Job, box: Box, order: Order, flags: changes.Flags, output: Path, force: bool
) -> None:
    files = [output]
    if order.format == "png":
        files = output_files.numbered(output, len(job.sheets))
        files += output_files.numbered(output, len(job.backs) * order.backs, "-back")
    for file in files:
        output_files.check(file, force)
    typeset, warnings = job.run()
    for warning in warnings:
        remark(f"Warning: {warning}", "warning")
    for reading in box.ruleset.checked.lists.values():
        if reading.advice:
            remark(reading.advice, "hint")
    record = changes.record(box, flags)
    for file, data in zip(files, typeset.files, strict=True):
        file.write_bytes(seal.sealed(data, record))
    if order.format == "png":
        for file, sheet in zip(files, job.sheets, strict=False):
            across, down = sheet.grid
            cards = counted(len(sheet.cards), "card")
            remark(f"Wrote {file}: {cards}, {across} across and {down} down.")
        for file in files[len(job.sheets) :]:
            remark(f"Wrote {file}.")
        return
    is_cut_out = job.cards or job.dice or job.tokens
    players = (
        f", for {counted(box.players, 'player')}" if is_cut_out and box.goes_by_players else ""
    )
    remark(f"Wrote {output}{players}.")
    for line in _contents(job, box, order, typeset.starts):
        remark(f"  {line}")
    if is_cut_out:
        sides = ", on both sides, flipping on the long edge" * order.backs
        remark(f'Print it at actual size, not "fit to page"{sides}.', "hint")


def _contents(job: Job, box: Box, order: Order, starts: dict[str, int]) -> Iterator[str]:
    dice = sum(box.counts[die.name] for die in job.dice)
    tokens = sum(token.copies for token in job.tokens)
    cards = counted(sum(card.copies for card in job.cards), "card")
    contents = {
        "cards": f"{cards} of {order.card}{', with backs' * order.backs}",
        "pieces": joined(counted(n, noun) for n, noun in ((dice, "die"), (tokens, "token")) if n),
        "rules": "the rules",
    }
    for part, what in contents.items():
        if part in starts:
            first = starts[part]
            last = min((page - 1 for page in starts.values() if page > first), default=first)
            yield f"Page {first}: {what}" if first == last else f"Pages {first}-{last}: {what}"
