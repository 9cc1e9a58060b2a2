"""A colour for each sort of card or token. All are dark enough for white text, also in grey."""

from collections.abc import Iterable

from dsl.atoms import Atom

INK = "#23201e"
PALETTE = (
    *("#2f5fa8", "#1b7f45", "#b3402a", "#7b3fb5", "#9a6b00"),
    *("#0f7b85", "#b02f76", "#5b6470", "#7a4a24", "#5c7a12"),
)
_NAMED = {
    word: colour
    for colour, words in {
        "#c62839": "red hearts diamonds roșu roșie قرمز سرخ",
        "#1c5fc4": "blue albastru albastră آبی",
        "#1b7f45": "green verde سبز",
        "#b08500": "yellow galben galbenă زرد",
        "#c9560c": "orange portocaliu portocalie نارنجی",
        "#7b3fb5": "purple mov بنفش",
        "#c93384": "pink roz صورتی",
        "#7a4a24": "brown maro قهوه‌ای",
        INK: "black clubs spades negru neagră سیاه مشکی",
    }.items()
    for word in words.split()
}


def named_by(values: Iterable[Atom]) -> str | None:
    """The colour that one of these words names."""
    return next(filter(None, (_NAMED.get(str(value).lower()) for value in values)), None)


def numbered(number: int) -> str:
    return PALETTE[number % len(PALETTE)]
