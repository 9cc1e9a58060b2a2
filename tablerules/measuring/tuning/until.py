"""Read an aim as it is typed after `--until`."""

import re
from collections.abc import Iterable
from math import inf, nextafter

from dsl.atoms import clean, meant_by
from dsl.diagnostics import UsageError, closest, suggest
from interpreter.analysis.sides import is_cooperative, sides
from tablerules.measuring.figures import Figures
from tablerules.measuring.tuning.aims import Band, Even, Target, usual_room
from tablerules.measuring.tuning.experiments import Experiment, FairCard, Minutes
from tablerules.playing.table import Table
from tablerules.results import Subject
from tablerules.ruleset import Ruleset

Aim = Even | Target | Experiment

_LONGEST = 200  # Characters.
_NUMBER = r"[-+]?(?:\d+(?:[.,]\d+)*|\.\d+)(?:/\d+)? ?%?"
_WITHIN = re.compile(rf"(.+?),? ?(?:\bwithin|±|\+/?-) ?({_NUMBER})( ?points?)?", re.IGNORECASE)
_SIGNS = {"at most": "<=", "at least": ">=", "under": "<", "over": ">", "≤": "<=", "≥": ">="}
_FIGURE = re.compile(
    rf"(.+?)(?: ?(<=|>=|==?|[<>≤≥:]) ?| (?:is )?(at most|at least|under|over) | is | )"
    rf"({_NUMBER})(?: ?(?:\.\.|to|-) ?({_NUMBER}))?",
    re.IGNORECASE,
)
_EVEN = re.compile(r"(?:even|fair)(?: (seats?|(?:turn )?order))?", re.IGNORECASE)
_FAIR = re.compile(r"(?:(.+?)(?: is| ?=)? fair|(?:a )?fair (.+))", re.IGNORECASE)
_OF_A_SEAT = re.compile(r"(?:(.+) )?(win|lose|score)s?", re.IGNORECASE)
_PLACE = re.compile(r"(?:the )?(?:(first)|(\d+)(?:st|nd|rd|th))(?: player| to play)?", re.I)
_OF_THE_GAME = {"length": "length", "phases": "length", "draws": "drawn", "shared wins": "shared"}
_OF_THE_GAME |= {"minutes": "minutes"}
_EXAMPLES = "Write, for example, `even`, `length = 30`, `seat 1 wins = 40%` or `draws < 5%`."


def read_aims(texts: list[str], table: Table) -> list[Aim]:
    return list(dict.fromkeys(aim for text in texts or ["even"] for aim in _read(text, table)))


def usual_bot(texts: Iterable[str], ruleset: Ruleset) -> str | None:
    """A card is judged among the bots of `balance`, as a written strategy may never take it."""
    if not any(_card_in(_parts(text)[0]) for text in texts):
        return None
    from tablerules.measuring.balance.seating import default_bot

    return default_bot(ruleset)


def _parts(typed: str) -> tuple[str, str]:
    """The aim, and the amount after any `within`."""
    text = " ".join(clean(typed).translate(str.maketrans("٫٪−", ".%-")).split())
    if len(text) > _LONGEST:
        raise UsageError(f"An aim has at most {_LONGEST} characters.")
    if found := _WITHIN.fullmatch(text):
        return found[1], found[2].rstrip("% ") + "%" if found[3] else found[2]
    return text, ""


def _card_in(text: str) -> str | None:
    found = not _EVEN.fullmatch(text) and not _FIGURE.fullmatch(text) and _FAIR.fullmatch(text)
    return found[1] or found[2] if found else None


def _read(typed: str, table: Table) -> list[Aim]:
    text, within = _parts(typed)
    if card := _card_in(text):
        if (card := meant_by(card, table.labels)) not in table.labels:
            raise UsageError(f"There is no card `{card}`.", suggest(card, table.labels))
        if within:
            raise UsageError("`balance` sets what is fair for a card, so it takes no `within`.")
        return [FairCard(card)]
    if found := _EVEN.fullmatch(text):
        return _even((found[1] or "").lower(), within, table)
    if found := _FIGURE.fullmatch(text):
        sign = (found[2] or found[3] or "=").lower()
        about = _subject(found[1], table)
        is_share = about.figure != "minutes" and Figures(table.machine).is_share(about)
        band = _band(_SIGNS.get(sign, sign), found[4], found[5], within, is_share)
        if about.figure == "minutes":
            return [Minutes(text, band)]
        return [Target(text, about, band, is_share)]
    raise UsageError(f"`{text}` is not an aim.", _EXAMPLES)


def _has_rivals(table: Table) -> bool:
    return len(sides(table.machine)) > 1 and not is_cooperative(table.compiled)


def _even(which: str, within: str, table: Table) -> list[Aim]:
    rules = table.ruleset.checked.rules
    by_score = rules.play_for == "score" and bool(rules.score)
    if len(table.names) == 1 or not (by_score or _has_rivals(table)):
        raise UsageError(
            f"No one in {rules.title} has a rival, so there are no seats to even out.",
            'Name another aim, such as `--until "wins = 50%"`.',
        )
    room = _room(within, not by_score) if within else None
    countings = ["order" if "order" in which else "seat"] if which else ["seat", "order"]
    return [Even(counting, by_score, room) for counting in countings]


def _subject(text: str, table: Table) -> Subject:
    named = {name: Subject(figure) for name, figure in _OF_THE_GAME.items()}
    for about in Figures(table.machine).columns:
        if about.figure in ("ending", "measure"):  # The author's own names come before ours.
            named["ending " * (about.figure == "ending") + about.of] = about
    by_spelling = {_spelling(name): about for name, about in named.items()}
    plain = _spelling(text)
    for name in (plain, plain.removeprefix("mean "), f"{plain}s"):
        if found := named.get(text) or by_spelling.get(name):
            return found
    if of_a_seat := _OF_A_SEAT.fullmatch(text):
        figure = of_a_seat[2].lower()
        if figure == "score" and not table.ruleset.checked.rules.score:
            raise UsageError(f"{table.ruleset.title} has no score.")
        return Subject(figure, _who(of_a_seat[1] or "", figure, table))
    near = closest(text, named)
    known = ", ".join(f"`{name}`" for name in [*named][:12])
    hint = f"Did you mean `{near}`?" if near else f"There are `seat 1 wins`, {known}."
    raise UsageError(f"There is no figure called `{text}` to aim for.", hint)


def _spelling(name: str) -> str:
    return name.replace("_", " ").casefold()


def _who(text: str, figure: str, table: Table) -> str:
    if not text:
        if _has_rivals(table):
            raise UsageError(f"Say who, as in `seat 1 {figure}s`.")
        return "seat 1"
    if text in table.names:
        return f"seat {table.names.index(text) + 1}"
    if seats := table.teams.get(text) or table.teams.get(text.removeprefix("team ")):
        return f"seat {seats[0] + 1}"
    if place := _PLACE.fullmatch(text):
        return f"order {table.seat_of(place[2] or 1) + 1}"
    return f"seat {table.seat_of(re.sub(r'(?i)^(seat|player) ?', '', text)) + 1}"


def _band(sign: str, first: str, last: str | None, within: str, is_share: bool) -> Band:
    if last and "%" in last and "%" not in first:
        first += "%"
    number, is_bound = _amount(first, is_share), sign[0] in "<>"
    if (within and (last or is_bound)) or (last and is_bound):
        raise UsageError("Give one number with its `within`, a range, or one limit.", _EXAMPLES)
    if last:
        if (most := _amount(last, is_share)) <= number:
            raise UsageError(f"`{first}..{last}` should count up.")
        return Band(number, most)
    if is_bound:
        open_end = -inf if sign[0] == "<" else inf
        return Band(*sorted((open_end, number if "=" in sign else nextafter(number, open_end))))
    if "%" in within and not is_share and number:
        return Band.around(number, _room(within, True) * abs(number))
    return Band.around(number, _room(within, is_share) if within else usual_room(number, is_share))


def _room(text: str, is_share: bool) -> float:
    if (room := _amount(text, is_share)) < 1e-6:
        raise UsageError(f"`within` takes an amount from 0.000001 up, not {text}.")
    return room


def _amount(text: str, is_share: bool) -> float:
    digits, _, below = text.rstrip("% ").partition("/")
    has_thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits)
    try:
        number = float(digits.replace(",", "" if has_thousands else ".")) / float(below or 1)
    except (ValueError, ZeroDivisionError):
        raise UsageError(f"`{text}` is not a number.") from None
    if abs(number) > 2**31:
        raise UsageError(f"`{text}` is past the limit for numbers.")
    if "%" in text and not is_share:
        raise UsageError(f"This figure is a mean, so it takes a plain number, not {text}.")
    number /= 100 if "%" in text else 1
    if is_share and not 0 <= number <= 1:
        raise UsageError(f"A chance is written as 40% or 0.4, not as {text}.")
    return number
