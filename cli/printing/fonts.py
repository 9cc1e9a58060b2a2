"""The fonts that are printed in, and the characters that no font has.

Typst brings Libertinus Serif, and Matplotlib brings DejaVu Sans, which has Persian letters and many
signs. So a set looks the same on every computer. For any other character Typst turns to the
computer's own fonts.
"""

import logging
import shutil
import unicodedata
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import typst

from dsl.diagnostics import UsageError, suggest

_SERIF, _SANS = "Libertinus Serif", "DejaVu Sans"
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_UNSEEN = ("Cf", "Zs")  # Joiners, marks of direction and spaces.


def prepare(folder: Path, chosen: str | None) -> dict[str, Any]:
    """Copies the fonts there, and says how to use them. `chosen` is a file or an installed font."""
    folder.mkdir()
    own = [_family(chosen, folder)] if chosen else []
    # Not its whole folder, where a font of last resort has a box for every character.
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copyfile(Path(spec.origin).parent / "mpl-data/fonts/ttf" / name, folder / name)
    fonts = {"ltr": [*own, _SERIF, _SANS], "rtl": [*own, _SANS]}
    return {"fonts": fonts, "rtl-scale": 1 if own else 0.9}


def _family(chosen: str, folder: Path) -> str:
    if Path(chosen).suffix.lower() in _FONT_FILES:
        if not Path(chosen).is_file():
            raise UsageError(f"There is no font file `{chosen}`.")
        shutil.copyfile(chosen, folder / f"chosen{Path(chosen).suffix.lower()}")
        if not (families := typst.Fonts(False, False, [str(folder)]).families()):
            raise UsageError(f"`{chosen}` is damaged, or is no TrueType or OpenType font.")
        return families[0]
    installed = {name.casefold(): name for name in (*typst.Fonts().families(), _SANS)}
    if chosen.casefold() not in installed:
        hint = suggest(chosen, installed.values(), "Install it, or name its .ttf or .otf file.")
        raise UsageError(f"No font called `{chosen}` is installed.", hint)
    return installed[chosen.casefold()]


def missing(characters: Iterable[str], folder: Path) -> set[str]:
    """Those that neither a font in the folder nor one of the computer's can show."""
    wanted = {
        one for one in characters if not one.isascii() and unicodedata.category(one) not in _UNSEEN
    }
    wanted -= {chr(selector) for selector in range(0xFE00, 0xFE10)}
    if not wanted:
        return wanted
    found = typst.Fonts(True, False, [str(folder)]).fonts()
    files = {(font.path, font.index) for font in found if font.path and not _is_boxes(font.family)}
    for path, index in sorted(files, key=lambda file: Path(file[0]).parent != folder):
        covered = _covered(path, index)
        if not (wanted := {one for one in wanted if ord(one) not in covered}):
            break
    return wanted


def _is_boxes(family: str) -> bool:
    return "lastresort" in family.lower().replace(" ", "")


def _covered(path: str, index: int) -> set[int]:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # It remarks on every odd font.
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
            return set(font.getBestCmap() or ())
    except Exception:  # A damaged font can fail in any way, and then it shows nothing.
        return set()
