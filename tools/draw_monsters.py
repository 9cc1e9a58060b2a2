"""Draw a picture for each of Hiyaloo's monster cards, and for each face of its body-part die.

python tools/draw_monsters.py                           the bundled game
python tools/draw_monsters.py my-deck.yaml my-pictures  a rule file with another card list
"""

import re
import sys
from pathlib import Path

import click
from monsters import MOST, SIGNATURE, card, die_faces

from tablerules import Error, Ruleset, UsageError, load

RULESETS = Path(__file__).resolve().parent.parent / "rulesets"


def drawings(ruleset: Ruleset) -> dict[str, str]:
    """Each picture by its file's name."""
    kind = ruleset.checked.rules.kinds.get("monster")
    if kind is None:
        raise UsageError(f"{ruleset.title} has no cards of the kind `monster`.")
    found = {f"{face}.svg": svg for face, svg in die_faces().items()}
    for monster in kind.varieties:
        counts = {}
        for part, most in MOST.items():
            count = monster.attributes.get(part)
            if not isinstance(count, int) or not 0 <= count <= most:
                has = f"no `{part}`" if count is None else f"`{count}` for `{part}`"
                raise UsageError(f"`{monster.label}` has {has}; a picture shows 0 to {most}.")
            counts[part] = count
        name = re.sub(r'[/\\:*?"<>|]', "_", monster.label) + ".svg"
        if name.casefold() in map(str.casefold, found):
            raise UsageError(f"Two pictures would be called `{name}`. Rename one of the cards.")
        found[name] = card(monster.label, **counts)
    return found


def _is_ours(file: Path) -> bool:
    return SIGNATURE.encode() in file.read_bytes()


@click.command(help=f"\b\n{__doc__}")
@click.argument("rules", default=str(RULESETS / "hiyaloo.yaml"))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
def main(rules: str, folder: Path | None) -> None:
    folder = folder or Path(rules).parent / "hiyaloo-pictures"
    try:
        pictures = drawings(load(rules))
        folder.mkdir(parents=True, exist_ok=True)
        # Pictures of cards that have gone go too. Those from another hand are never touched.
        for file in filter(_is_ours, list(folder.glob("*.svg"))):
            file.unlink()
        missing = [name for name in pictures if not (folder / name).exists()]
        for name in missing:
            (folder / name).write_text(pictures[name], encoding="utf-8", newline="\n")
    except (Error, OSError) as error:
        sys.exit(str(error))
    kept = len(pictures) - len(missing)
    click.echo(
        f"Drew {len(missing)} pictures in {folder}." + f" Kept {kept} of yours." * (kept > 0)
    )


if __name__ == "__main__":
    main()
