"""Who has won, in a sentence."""

from collections.abc import Sequence

from cli.prose.language import Language
from dsl.model.expressions import Apply, Expr, Over
from tablerules.playing import events as e
from tablerules.playing.table import Table


def at_the_end(event: e.Ended, table: Table, names: Sequence[str], lang: Language) -> str:
    if event.unfinished:
        return lang.text("The game is unfinished.")
    if is_foregone(event, table):
        return lang.text("The game is over.")
    told = _of_a_match if table.ruleset.checked.rules.match else _of_a_game
    return told(*_shape(event, event.names_losers, table, names, lang), lang)


def of_a_game(event: e.GameOver, table: Table, names: Sequence[str], lang: Language) -> str:
    names_losers = table.ruleset.checked.rules.endings[event.ending].outcome == "loser"
    return _of_a_game(*_shape(event, names_losers, table, names, lang), lang)


def is_foregone(event: e.Ended, table: Table) -> bool:
    """Whether one plays alone, and has won by rules that have no other outcome."""
    rules = table.ruleset.checked.rules
    endings = [rules.match.ending] if rules.match else rules.endings.values()
    has_won = len(event.winners) == table.machine.players == 1
    return has_won and all(one.outcome == "winner" and _is_anyone(one.who) for one in endings)


def _is_anyone(who: Expr | None) -> bool:
    if isinstance(who, Over):
        return who.how in ("highest", "lowest") and _is_anyone(who.group)
    if isinstance(who, Apply) and who.name == "just":
        return _is_anyone(who.arguments[0])
    return isinstance(who, Apply) and who.name in ("you", "still_in")


def _shape(
    event: e.Ended | e.GameOver,
    names_losers: bool,
    table: Table,
    names: Sequence[str],
    lang: Language,
) -> tuple[str, str, int]:
    """What sort of outcome it is, whom its sentence names, and how many those are."""
    winners, losers = event.winners, event.losers
    if not winners and not losers:
        shape, named = "drawn", winners
    elif len(names) > 1 and not (winners and losers):
        shape, named = "all win" if winners else "all lose", winners
    elif len(winners) == 1:
        shape, named = "one wins", winners
    elif set(winners) in map(set, table.teams.values()):
        shape, named = "team wins", winners
    elif names_losers or not winners:
        shape, named = "others win" if winners else "alone loses", losers
    else:
        shape, named = "shared", winners
    return shape, lang.joined(names[seat] for seat in named), len(named)


def _of_a_game(shape: str, who: str, count: int, lang: Language) -> str:
    match shape:
        case "drawn":
            return lang.text("The game is drawn.")
        case "all win":
            return lang.text("Everyone wins.")
        case "all lose":
            return lang.text("Everyone loses.")
        case "one wins":
            return lang.text("{name} wins.", name=who)
        case "team wins":
            return lang.text("{names} win as a team.", names=who)
        case "shared":
            return lang.text("{names} share the win.", names=who)
    lose = lang.plural("{names} loses.", "{names} lose.", count, names=who)
    return f"{lose} {lang.text('Everyone else wins.')}" if shape == "others win" else lose


def _of_a_match(shape: str, who: str, count: int, lang: Language) -> str:
    match shape:
        case "drawn":
            return lang.text("The match is drawn.")
        case "all win":
            return lang.text("Everyone wins the match.")
        case "all lose":
            return lang.text("Everyone loses the match.")
        case "one wins":
            return lang.text("{name} wins the match.", name=who)
        case "team wins":
            return lang.text("{names} win the match as a team.", names=who)
        case "shared":
            return lang.text("{names} share the match.", names=who)
    lose = lang.plural("{names} loses the match.", "{names} lose the match.", count, names=who)
    return f"{lose} {lang.text('Everyone else wins.')}" if shape == "others win" else lose
