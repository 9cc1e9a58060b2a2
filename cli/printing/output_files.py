"""The names of the files that a set is written to, and the guard on them."""

from pathlib import Path

from cli.printing import seal
from dsl.diagnostics import UsageError
from tablerules.output_files import check_output

FORMATS = (".pdf", ".png")


def format_of(output: Path) -> str:
    if output.suffix.lower() in FORMATS:
        return output.suffix.lower()[1:]
    if output.exists() and not output.is_file():  # A device, such as /dev/stdout.
        return "pdf"
    raise UsageError(f"A set's file ends in .pdf or .png, and `{output.name}` does not.")


def check(file: Path, force: bool) -> None:
    check_output(file, "a set as `rules print` wrote it", seal.is_untouched, force)


def numbered(output: Path, count: int, part: str = "") -> list[Path]:
    """Such as `game.png` and `game-2.png`, or `game-back.png` and `game-back-2.png`."""
    ends = (part + f"-{number}" * (number > 1) for number in range(1, count + 1))
    return [output.with_stem(output.stem + end) for end in ends]
