"""What the text of one cell stands for."""

import re
import unicodedata
from decimal import Decimal

from dsl.atoms import Atom, atom, is_blank

_DECIMAL = re.compile(r"([+\-−]?\d{1,40})(?:[.,٫](\d{1,40}))?([eE][+-]\d\d?)?")
_LONG_FRACTION = re.compile(r"-?\d{1,15}([.,])\d{7,30}(?:[eE]-\d\d?)?")  # As a division leaves it.
_SPOILT_NUMBER = re.compile(
    r"[+\-−]?\d*(?:[.,٫٬ ']\d+)+(?:e[+-]?\d+)?|\(\d+\)|\d+[-%]|\?+|nan|-?inf"
    r"|#[^!?]+[!?]|#n/?[avd]|##+|err:\d+",  # What a spreadsheet shows for a formula that fails.
    re.IGNORECASE,
)
# Narrower than among numbers, since a card may well be called `#1 Fan!`.
_FAILED_FORMULA = re.compile(r"#[A-Z][A-Z/0]+[!?]|#N/A|#NV|Err:\d+")


def value_of(text: str) -> Atom:
    if text.isdecimal():
        return atom(text)
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    # Spreadsheets keep a number as text by writing '2 or ="2".
    if not (parts := _DECIMAL.fullmatch(text.removeprefix("=").lstrip("'\"").rstrip('"'))):
        return text
    whole, fraction, exponent = parts.groups("")
    # Three zeros may as well be thousands, so 2.000 is left for the author to settle.
    if len(fraction) == 3 and not exponent:
        return text
    number = Decimal(f"{whole.replace('−', '-')}.{fraction}{exponent}")
    return int(number) if number == int(number) else text


def number_in(text: str) -> int | None:
    value = value_of(text)
    return None if isinstance(value, str | bool) else value


def is_spoilt(text: str) -> bool:
    """Whether a text that is no whole number looks as if a number was meant."""
    return _SPOILT_NUMBER.fullmatch(text) is not None


def shortened(text: str) -> str:
    """A long fraction to two places, or a small one to two digits. Anything else stays."""
    if not (found := _LONG_FRACTION.fullmatch(text)):
        return text
    number = Decimal(text.replace(",", "."))
    places = max(2, 1 - number.adjusted())
    return f"{number:.{places}f}".rstrip("0").rstrip(".").replace(".", found[1])


def is_failed_formula(text: str) -> bool:
    return _FAILED_FORMULA.fullmatch(text) is not None


def amount_in(text: str) -> int | None:
    """The whole number in a price such as `$3`, `3 €` or `-£1.00`; 0 for a blank."""
    if is_blank(text):
        return 0
    bare = "".join(sign for sign in text[:60] if unicodedata.category(sign) != "Sc")
    bare = re.sub(r"(?i)(lei|ron|eur|usd|gbp|تومان|ریال)$", "", bare.strip())
    return number_in(re.sub(r"(?<=[+\-−]) ", "", bare.strip()))


def quantity_in(text: str) -> int | None:
    """`3`, `3x` or `×3`. An empty cell is one card, and a dash or N/A is none."""
    if is_blank(text):
        return 0 if text else 1
    number = number_in(text.strip("xX× "))
    return number if number is not None and number >= 0 else None


def quoted(text: str) -> str:
    """A cell as a hint gives it, so that it can be copied into YAML's brackets."""
    return text if text.replace(" ", "").isalnum() else "'" + text.replace("'", "''") + "'"
