"""Tell which Windows encoding a text is in. General detectors need more than a few card names."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

# Each encoding, with the letters beyond ASCII of the languages that are saved in it.
_LATIN = {
    "windows-1252": ("àâæçéèêëîïôœùûü", "äöüß", "áéíñóúü", "áàâãçéêíóôõú", "åäöæøé", "àèéìòù"),
    "windows-1250": ("ăâîşţ", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "čćđšž"),
    "windows-1254": ("çğıöşüâ",),
}
# Each encoding, with the letters that make up most of a text in its script.
_OTHER_SCRIPTS = {
    "windows-1256": "ايردنهومتبسلكکشزگ",
    "windows-1251": "оеаинтсрвлкмдпуі",
    "windows-1253": "αοιετσνηυρπκμλςάέίό",
    "windows-1255": "יוהלארתמבשנעדק",
}
_MISPLACED = re.compile(r"ã(?![oe])|[ςךםןףץ]\w")  # Letters that do not stand there in any word.


def guess_encoding(data: bytes) -> str | None:
    oddness = {}
    # Only the words with a letter beyond ASCII say anything, and a few thousand are enough.
    sample = b" ".join([word for word in re.split(rb"[\0-@]+", data) if not word.isascii()])[:5000]
    for encoding in (*_LATIN, *_OTHER_SCRIPTS):
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        oddness[encoding] = _oddness(sample.decode(encoding), encoding)
    return min(oddness, key=lambda encoding: oddness[encoding], default=None)


def _oddness(text: str, encoding: str) -> float:
    """How unlike writing a reading is."""
    oddness = 0.9 * len(_MISPLACED.findall(text))
    for first, second in pairwise(f" {text}"):
        if first.isascii() and second.isascii():
            continue
        if first.isalpha() and second.isalpha():
            foreign = not first.isascii() and not second.isascii()
            oddness += foreign if encoding in _LATIN else 2 * (not foreign)
        oddness += 2 * (first.islower() and second.isupper())
        oddness += 2 * (unicodedata.category(second) in ("Mn", "So", "No", "Sm", "Sk"))
    letters = Counter(one.lower() for one in text if not one.isascii() and one.isalpha())
    if encoding in _LATIN:
        return oddness + min(_strangers(letters, known) for known in _LATIN[encoding])
    return oddness + _strangers(letters, _OTHER_SCRIPTS[encoding]) / 2


def _strangers(letters: Counter[str], known: str) -> int:
    return sum(count for letter, count in letters.items() if letter not in known)


def restore_letters(text: str, encoding: str) -> str:
    """Windows has no Persian ی and no Romanian ș or ț, and saves look-alikes in their place."""
    if encoding == "windows-1256" and not re.search("[ةىإ]", text):
        persian = re.search("[پچژگک]", text) or "ك" not in text
        return text.translate(str.maketrans("يك", "یک")) if persian else text
    if encoding == "windows-1250":
        return text.translate(str.maketrans("şţŞŢ", "șțȘȚ"))
    return text
