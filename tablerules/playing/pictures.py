"""Match the files in each `pictures` folder to the cards, faces and tokens that they show."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from dsl.atoms import atom, clean
from tablerules.ruleset import Ruleset

# Spaces, what people type in their place, and what a file's name cannot hold. A minus sign stays.
_GAPS = re.compile(r'(?:[\s_\u200c/\\:*?"<>|]|(?<=.)-)+')
_ARABIC_KEYBOARD = str.maketrans("يك", "یک")


def pictures(ruleset: Ruleset) -> dict[tuple[str, str], Path]:
    """The picture of each piece that has one, by its kind and its label."""
    found = {}
    for kind, files in ruleset.checked.pictures.items():
        labels = {v.label: _words(v.label) for v in ruleset.checked.rules.kinds[kind].varieties}
        exact = {clean(file.stem): file for file in reversed(files)}
        spaced = {_words(file.stem): file for file in reversed(files)}
        joined = {"".join(words): file for words, file in spaced.items()}
        # Without its spaces, the domino `1 11` could not be told from `11 1`.
        sharing = Counter(map("".join, labels.values()))
        for label, words in labels.items():
            whole = "".join(words)
            file = exact.get(label) or spaced.get(words)
            if file := file or (joined.get(whole) if sharing[whole] == 1 else None):
                found[kind, label] = file
    return found


def _words(name: str) -> tuple[str, ...]:
    folded = unicodedata.normalize("NFKC", clean(name)).casefold().translate(_ARABIC_KEYBOARD)
    return tuple(str(atom(word)) for word in _GAPS.split(folded) if word) or (folded,)
