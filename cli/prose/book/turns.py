"""Steps about the players themselves: who decides, who starts, who is skipped or out."""

from cli.prose.book import groups, statements, things
from cli.prose.book.clauses import YOU, Noun
from cli.prose.book.simplify import spread
from cli.prose.book.vocabulary import cited
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import agreeing, sentence, words
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model import steps as s


def decision(step: s.Decide, voice: Voice) -> str:
    known = voice.names.rules.moves
    tiers: list[list[str]] = [[]]
    for move in step.moves:
        if move in step.fallbacks:
            tiers.append([])
        tiers[-1] += [cited(move)] * (move in known)
    first, *fallbacks = [tier for tier in tiers if tier] or [[]]
    offered = f"one move: {joined(first, 'or')}" if first[1:] else f"the move {joined(first)}"
    failing = "".join(
        f" If that is not possible{' either' * bool(n)}, the move is {joined(moves, 'or')}."
        for n, moves in enumerate(fallbacks)
    )
    offered = f"{offered if first else 'no move'}.{failing}"
    if step.verb == "choose":
        return f"{statements.does(step, 'choose' if first[1:] else 'make', voice)} {offered}"
    who = _each(step.who, voice)
    if step.verb == "secretly":
        then = "Then reveal the moves together, and carry them out in playing order."
        return f"in secret, {who.text} {agreeing('prepare', who.plural)} {offered} {then}"
    if step.verb != "race":
        raise UnknownForm(step.span)
    silent = [cited(move) for move in step.moves if move in known and known[move].on_timeout]
    return words(
        f"without taking turns, {who.text} {agreeing('race', who.plural)} to make {offered}",
        "Moves take effect in the order in which they are made.",
        silent and f"Doing nothing counts as {silent[0]}.",
    )


def _each(players: e.Expr, voice: Voice) -> Noun:
    if things.applied(players, "just"):
        return things.noun(players, voice)
    return Noun(groups.candidates(players, voice, "each", False))


def turn_order(step: s.Order, voice: Voice) -> str:
    match step.verb, step.who:
        case "reverse", _:
            return "reverse the direction of play"
        case "stop", _:
            return "the race is over, and nobody else may move"
        case "start", e.Expr() as players:
            return _start(players, voice)
        case "eliminate", e.Expr() as players:
            who = _each(players, voice)
            out = "out until the next deal" if step.until_next_deal else "out of the game"
            return f"{who.text} {agreeing('be', who.plural)} {out}"
        case "bench", e.Expr() as players:
            who = _each(players, voice)
            return f"{who.text} {agreeing('sit', who.plural)} out the next round"
        case "skip", e.Expr() as players:
            who = _each(players, voice)
            return f"{who.text} {agreeing('miss', who.plural)} a turn"
    raise UnknownForm(step.span)


def rolling_off(who: e.Expr, voice: Voice, name: str = "player") -> tuple[str, Voice]:
    """The roll that each player makes in order to be ranked, if there is one."""
    rolls = (part for part in spread(who) if isinstance(part, e.Rolled))
    if not (isinstance(who, e.Over) and (rolled := next(rolls, None))):
        return "", voice
    _, inside = groups.member(who, voice)
    each = groups.candidates(who.group, voice, "each", False, name)
    voice = voice.having_said(things.noun(rolled, inside).text, Noun("the roll"))
    voice = voice.having_said("the total of the roll", Noun("the total"))
    return f"{each} rolls {things.thrown(rolled.throw, inside)}, and", voice


def passing_to(who: e.Expr, voice: Voice) -> str:
    """For a line of `next`. It may name a roll-off."""
    if not who.type.of:
        player = things.noun(who, voice)
        return f"the turn passes to {player}" * (player is not YOU)
    rolling, voice = rolling_off(who, voice)
    best = groups.some(who, voice, "the", False)
    return f"{rolling} the turn passes to {best} (tied players roll again)"


def _start(who: e.Expr, voice: Voice) -> str:
    if things.applied(who, "just"):
        player = things.noun(who, voice)
        return f"{player.text} {agreeing('start', player.plural)}"
    rolling, voice = rolling_off(who, voice)
    starts = sentence(words(rolling, groups.some(who, voice, "the", False), "starts"))
    if rolling:
        return f"{starts} If there is a tie, the tied players roll again."
    return f"{starts} If there are several, take the first of them in playing order."
