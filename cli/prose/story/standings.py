"""How a game ended for each player, as far as one viewer knows, and why."""

import re

from cli.prose.language import Language
from cli.prose.story.narrator import Narrator
from cli.prose.story.outcomes import is_foregone
from tablerules.playing import Address, Viewer
from tablerules.playing import events as e
from tablerules.playing.live_game import LiveGame

_MOST_ZONES = 3  # Of one player. The sizes of more would crowd out the figures that decided.

Cell = int | str
Columns = dict[str, dict[int, Cell]]  # By heading and seat.


def last_tiebreak(game: LiveGame) -> e.TieBroken | None:
    return next(
        (one for one in reversed(game.progress.final_count) if isinstance(one, e.TieBroken)), None
    )


def effect_of(tiebreak: e.TieBroken) -> str:
    return "decided" if len(tiebreak.players) == 1 else "narrowed the tie"


def ending_reason(game: LiveGame, narrator: Narrator, viewer: Viewer) -> str:
    """Why the game ended. What broke a tie is told apart."""
    heard = game.seen([game.reason] if game.reason else [], viewer)
    return " ".join(narrator.said(one) for one in heard if isinstance(one, e.Said))


def final_scores(game: LiveGame, narrator: Narrator, viewer: Viewer) -> str:
    """Such as `Scores: 12 for Ana, -12 for Bo.`, where the rules name a score or play is for it."""
    rules = narrator.rules
    counts = rules.score and (rules.score.stated or rules.play_for == "score")
    return scores_told(game, narrator, viewer) if counts else ""


def scores_told(game: LiveGame, narrator: Narrator, viewer: Viewer) -> str:
    """The same for any game that has a score."""
    names, lang = narrator.names, narrator.lang
    told = [
        lang.text("{score} for {name}", score=score, name=names[seat]) if names[1:] else score
        for seat, score in game.scores(viewer).items()
    ]
    if not told:
        return ""
    return lang.plural("Score: {scores}.", "Scores: {scores}.", len(told), scores=lang.listed(told))


def standings(
    game: LiveGame, narrator: Narrator, viewer: Viewer
) -> tuple[list[str], list[list[Cell]]]:
    """Headings, and a row for each seat. A count stays a number, unless its digits differ."""
    assert game.result
    lang, columns = narrator.lang, Columns()
    for name, seats in game.table.teams.items():
        team = narrator.labels.name(name, "teams")
        columns.setdefault(lang.text("Team"), {}).update(dict.fromkeys(seats, team))
    columns |= _kept(game, narrator, viewer)
    totals = _totals(game, narrator, viewer)
    columns |= totals
    _add_final_count(columns, totals, game, narrator, viewer)
    results = dict.fromkeys(game.result.winners, lang.text("wins"))
    results |= dict.fromkeys(game.result.losers, lang.text("loses"))
    if not is_foregone(game.result, game.table):
        columns[lang.text("Result")] = dict(results)
    rows: list[list[Cell]] = []
    for seat, name in enumerate(narrator.names):
        cells = (_written(column.get(seat, ""), lang) for column in columns.values())
        rows.append([name, *cells])
    return [lang.text("Player"), *columns], rows


def _kept(game: LiveGame, narrator: Narrator, viewer: Viewer) -> Columns:
    """A zone is given by its size. What lasts only a deal, or a game of a match, is left out."""
    table, columns = game.view(viewer), Columns()
    held: dict[Address, Cell] = {zone: len(one) for zone, one in table.zones.items()}
    if len({zone.storage for zone in held if zone.owner is not None}) > _MOST_ZONES:
        held = {}
    held |= {address: narrator.in_box(address, value) for address, value in table.values.items()}
    for address, cell in held.items():
        if address.storage.name in narrator.rules.words.hidden:
            continue
        own = () if address.owner is None or address.storage.keys else (address.owner,)
        lasts = game.table.holder(address).lasts
        if lasts == "match" or (lasts == "game" and not narrator.rules.match):
            heading = narrator.labels.stored(address.storage.name)
            for seat in own or game.table.team_of(address):
                columns.setdefault(heading, {})[seat] = cell
    return columns


def _totals(game: LiveGame, narrator: Narrator, viewer: Viewer) -> Columns:
    columns = Columns()
    for name, seat, value in game.shown(viewer).totals:
        if seat is not None and name in narrator.rules.words.totals:  # The score is added last.
            cell = value if type(value) is int else narrator.words.named(value, narrator.names)
            columns.setdefault(narrator.labels.name(name), {})[seat] = cell
    return columns


def _add_final_count(
    columns: Columns, totals: Columns, game: LiveGame, narrator: Narrator, viewer: Viewer
) -> None:
    """What the ending ranked by, and the score that it states, unless a column has them."""
    lang, counts = narrator.lang, Columns()
    for one in game.seen(game.progress.final_count, viewer):
        if isinstance(one, e.Scored):
            counts.setdefault(one.rule, {})[one.player] = one.value
    for number, (rule, cells) in enumerate(counts.items()):
        heading = _counted(rule, narrator)
        if not _has(totals if heading else columns, cells, lang):
            fallback = (
                lang.text("tiebreak {number}", number=number) if number else lang.text("total")
            )
            columns.setdefault(heading or fallback, {}).update(cells)
    if narrator.rules.score and narrator.rules.score.stated:
        cells = dict(game.scores(viewer))
        if cells and not _has(columns, cells, lang):
            score = lang.text("score")
            columns[lang.text("final score") if score in columns else score] = cells


def _written(cell: Cell, lang: Language) -> Cell:
    return cell if isinstance(cell, str) or lang.number(cell) == str(cell) else lang.number(cell)


def _has(columns: Columns, cells: dict[int, Cell], lang: Language) -> bool:
    def texts(column: dict[int, Cell]) -> set[tuple[int, str]]:
        return {(seat, str(_written(cell, lang))) for seat, cell in column.items()}

    return any(texts(cells) <= texts(column) for column in columns.values())


def _counted(rule: str, narrator: Narrator) -> str:
    """A heading for what a rule such as `highest sum(pile.donuts)` counts, if it is that plain."""
    labels, counted = narrator.labels, re.sub("^(first )?(highest|lowest) ", "", rule)
    if found := re.fullmatch(r"(?:count\()?(\w+)\)?(?:,.*)?", counted):
        return labels.stored(found[1])
    if found := re.fullmatch(r"sum\((\w+)\.(\w+)\)", counted):
        what, zone = labels.name(found[2]), labels.stored(found[1])
        return narrator.lang.text("{what} in {zone}", what=what, zone=zone)
    return labels.given(rule) or ""
