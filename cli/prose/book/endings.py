"""When the game ends, who wins, and how ties are broken."""

from dataclasses import replace

from cli.prose.book import conditions, groups, pieces, things, turns
from cli.prose.book.clauses import Noun, stated, they
from cli.prose.book.document import Block, bullets, heading, in_order, item, paragraph
from cli.prose.book.simplify import number, spread, swapped, uses
from cli.prose.book.vocabulary import cited, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import a, agreeing, capital, sentence, words
from dsl.model import expressions as e
from dsl.model.ruleset import Ending, Move, Phase, Tiebreak, Transition
from dsl.model.steps import Decide
from dsl.model.walk import find

_VERBS = {"winner": ("win", "lose"), "loser": ("lose", "win")}


def the_end(voice: Voice) -> list[Block]:
    endings = voice.names.rules.endings.values()
    scores = [text for end in endings if (text := scoring(end, voice))]
    shared = scores[0] if len(scores) == 1 else ""  # It then holds for the other endings too.
    told = [
        item(
            words(
                f"The game ends {_moments(end, voice)}.",
                sentence(_in_full(end, voice)),
                not shared and scoring(end, voice),
            ),
            term=capital(label(end)),
        )
        for end in endings
    ]
    together = "A team wins or loses together." * bool(voice.names.rules.teams)
    listed = bullets(told) if len(told) > 1 else in_order(told)
    return listed + paragraph(shared, together) + _ties(voice)


def scoring(end: Ending, voice: Voice) -> str:
    """A score that the ending only ranks by has been told already."""
    if not (end.score and end.score.stated):
        return ""
    inside = voice.calling(end.score.player, they())
    score = things.noun(end.score.value, inside)
    return f"Each player's final score is {score}." * (score.text != "their score")


def _by_team(who: e.Expr) -> e.Over | None:
    """With the member standing for a team, if all that is asked of a player is their team's."""
    if not (isinstance(who, e.Over) and things.applied(who.group, "still_in", "everyone")):
        return None
    for part in spread(who.body) if uses(who.binder, who.body) == 1 else ():
        match part:
            case e.Apply(name="team", arguments=(e.Bound(binder=who.binder) as player,)):
                return replace(who, body=swapped(who.body, part, player))
    return None


def label(end: Ending) -> str:
    return "usual ending" if end.name == "end" else plain(end.name)


def _moments(end: Ending, voice: Voice) -> str:
    rules = voice.names.rules
    moments = [f"as soon as {stated(conditions.claim(end.when, voice))}"] if end.when else []
    parts: list[Phase | Move] = [*rules.phases.values(), *rules.moves.values()]
    for part in parts:
        moments += (
            _moment(part, n, voice) for n, to in enumerate(part.next) if to.target == end.name
        )
    return ", or ".join(dict.fromkeys(moments)).replace("as soon as for ", "as soon as, for ")


def _moment(part: Phase | Move, at: int, voice: Voice) -> str:
    """When a line of `next` is followed. Its test is told only if that is all there is to it."""
    test, cycle = part.next[at].test, voice.names.cycle
    clear = all(test and line.target in voice.names.rules.endings for line in part.next[:at])
    if isinstance(part, Move):
        after = f"after the move {cited(part.name)}"
        clear = clear and not (part.picks and test) and not part.right
    else:
        after = f"after {a(cycle) if cycle else cited(part.name)}"
    if not clear:
        return f"{after}, as told there"
    return words(after, test and f"if {stated(conditions.claim(test, voice))}")


def briefly(end: Ending, voice: Voice) -> str:
    """Such as "you win", if the outcome is short enough to tell where the game ends."""
    told = outcome(end, voice)
    return told if told.startswith("you ") else ""


def _in_full(end: Ending, voice: Voice) -> str:
    """Away from the steps of a turn, "you" would be anyone who reads it."""
    rules = voice.names.rules
    match end.who:
        case e.Apply(name="just", arguments=(e.Apply(name="you"),)) if (
            rules.max_players > 1
            and all(things.applied(step.who, "you") for step in find(Decide, rules))
            and not any(part.name == "you" for part in find(e.Apply, end.when))
            and not any(line.target == end.name for line in find(Transition, rules))
        ):
            voice = voice.having_said("you", Noun("the player whose turn it is"))
    return outcome(end, voice)


def _is_one_player(end: Ending, voice: Voice) -> bool:
    """Whether it names those who hold a piece, at a moment when all but one lie elsewhere."""
    rules = voice.names.rules
    match end.when, end.who:
        case (
            e.Apply(
                name="==" | ">=",
                arguments=(
                    e.Apply(name="count", arguments=(e.InZone() as rest,)),
                    e.Literal() as n,
                ),
            ),
            e.Over(how="where", binder=player, body=body),
        ) if (held := _holding(player, body)) and held != rest.name:
            kinds = [
                rules.kinds[k] for k in {*rules.zones[held].holds, *rules.zones[rest.name].holds}
            ]
            total = 0
            for kind in kinds:
                if (sets := pieces.put_out(rules.setup, kind.name)) is None or sets[1]:
                    return False
                size = 1 if kind.family == "dice" else sum(one.weight for one in kind.varieties)
                total += sets[0] * size
            only_then = all(line.target != end.name for line in find(Transition, rules))
            return only_then and number(n) == total - 1
    return False


def _holding(player: e.Binder, test: e.Expr) -> str:
    """The zone, if the test is that this player has something in it."""
    match test:
        case (
            e.Apply(name="any", arguments=(zone,))
            | e.Apply(
                name=">", arguments=(e.Apply(name="count", arguments=(zone,)), e.Literal(value=0))
            )
        ) if isinstance(zone, e.InZone) and isinstance(zone.owner, e.Bound):
            return zone.name * (zone.owner.binder is player)
    return ""


def outcome(end: Ending, voice: Voice) -> str:
    if end.outcome == "draw" or end.who is None:
        return "it is a draw"
    if end.outcome not in _VERBS:
        raise UnknownForm(end.span)
    (verb, opposite), alone = _VERBS[end.outcome], voice.names.rules.max_players == 1
    rolling, voice = turns.rolling_off(end.who, conditions.knowing(end.when, voice))
    everyone = ("everyone", *["still_in"] * ("eliminate" not in voice.names.orders))
    if things.applied(end.who, *everyone):
        return f"you {verb}" if alone else f"you all {verb} together"
    others = ", and everyone else wins" * (verb == "lose" and not alone)
    if things.applied(end.who, "just"):
        who = things.noun(end.who, voice)
    elif teams := _by_team(end.who):
        who = Noun(groups.some(teams, voice, "the" if _ranked(end) else "every", False, "team"))
    elif (one := groups.some(end.who, voice, "the", False)) in voice.said:
        who = voice.said[one]
    elif isinstance(end.who, e.Over) and one.startswith("the player for whom "):
        # A long subject would keep the reader waiting for the verb.
        _, inside = groups.member(end.who, voice)
        if _ranked(end):
            score = things.noun(end.who.body, inside)
            return words(rolling, f"each player counts {score}. The {end.who.how} {verb}s{others}")
        test = stated(conditions.claim(end.who.body, inside))
        return f"each player {verb}s if {test}. The others {opposite}"
    else:
        single = _ranked(end) or _is_one_player(end, voice)
        who = Noun(one if single else groups.some(end.who, voice, "every", False))
    if who.text == "nobody":
        return f"you {opposite}" if alone else f"you all {opposite} together"
    return words(rolling, who.text, agreeing(verb, who.plural)) + others


def _ranked(end: Ending) -> bool:
    return isinstance(end.who, e.Over) and end.who.how in ("highest", "lowest")


def favoured(tiebreak: Tiebreak, voice: Voice) -> tuple[str, str]:
    """The roll that it asks for, if any, and whom it leaves."""
    rolling, after = turns.rolling_off(tiebreak.who, voice, "tied player")
    return rolling, groups.some(tiebreak.who, after, "the", False, "tied player")


def _ties(voice: Voice) -> list[Block]:
    rules = voice.names.rules
    outcomes = {
        end.outcome
        for end in rules.endings.values()
        if _ranked(end) or (rules.tiebreaks and end.who and not things.applied(end.who, "just"))
    }
    if not outcomes or rules.max_players == 1:
        return []
    result = "win" if outcomes == {"winner"} else "loss" if outcomes == {"loser"} else "result"
    if not rules.tiebreaks:
        return paragraph(f"Players who tie share the {result}.")
    steps: list[str] = []
    for tiebreak in rules.tiebreaks:
        rolling, who = favoured(tiebreak, voice)
        opening = f"If there is {'still ' * bool(steps)}a tie,"
        if things.applied(tiebreak.who, "just"):
            opening = (
                f"If {who} {agreeing('be', who == 'you')} among those {'still ' * bool(steps)}tied,"
            )
        steps.append(words(opening, rolling, f"the {result} goes to {who}."))
    steps.append(f"Players who are still tied share the {result}.")
    return heading("Tiebreaks") + in_order([item(step) for step in steps])
