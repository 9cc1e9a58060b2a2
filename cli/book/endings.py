"""When the game ends, who wins, and how ties are broken."""

from cli.book import conditions, groups, things, turns
from cli.book.document import Block, bullets, heading, in_order, item, paragraph
from cli.book.english import Noun, agreeing, sentence, stated, words
from cli.book.vocabulary import cited, title
from cli.book.voice import UnknownForm, Voice
from dsl.model import expressions as e
from dsl.model.ruleset import Ending, Move, Phase

_VERBS = {"winner": ("win", "lose"), "loser": ("lose", "win")}


def the_end(voice: Voice) -> list[Block]:
    endings = voice.names.rules.endings.values()
    told = [
        item(
            f"The game ends {_moments(end, voice)}. {sentence(outcome(end, voice))}",
            term=title(end.name),
        )
        for end in endings
    ]
    return (bullets(told) if len(told) > 1 else in_order(told)) + _ties(voice)


def _moments(end: Ending, voice: Voice) -> str:
    rules = voice.names.rules
    moments = [f"as soon as {stated(conditions.claim(end.when, voice))}"] if end.when else []
    parts: list[Phase | Move] = [*rules.phases.values(), *rules.moves.values()]
    for part in parts:
        if isinstance(part, Move):
            after = f"after the move {cited(part.name)}"
        else:
            after = (
                f"after a {voice.names.cycle}" if voice.names.cycle else f"after {cited(part.name)}"
            )
        for before, line in enumerate(part.next):
            if line.target != end.name:
                continue
            # A condition can be told alone only if nothing before it keeps the game going.
            plain = all(other.target in rules.endings for other in part.next[:before])
            if (
                not plain
                or (before and not line.test)
                or (isinstance(part, Move) and (part.picks or part.right))
            ):
                moments.append(f"{after}, as told there")
            else:
                moments.append(
                    words(after, line.test and f"if {stated(conditions.claim(line.test, voice))}")
                )
    return ", or ".join(dict.fromkeys(moments))


def briefly(end: Ending, voice: Voice) -> str:
    """Such as "you win", if the outcome is short enough to tell where the game ends."""
    told = outcome(end, voice)
    return told if told.startswith("you ") else ""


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
    if things.applied(end.who, "just"):
        who = things.noun(end.who, voice)
    else:
        one = groups.some(end.who, voice, "the", False)
        who = voice.said.get(one) or Noun(
            one if _ranked(end) else groups.some(end.who, voice, "every", False)
        )
    if who.text == "nobody":
        return f"you {opposite}" if alone else f"you all {opposite} together"
    others = ", and everyone else wins" * (verb == "lose" and not alone)
    return words(rolling, who.text, agreeing(verb, who.plural)) + others


def _ranked(end: Ending) -> bool:
    return isinstance(end.who, e.Over) and end.who.how in ("highest", "lowest")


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
        rolling, after = turns.rolling_off(tiebreak.who, voice, "tied player")
        who = groups.some(tiebreak.who, after, "the", False, "tied player")
        opening = f"If there is {'still ' * bool(steps)}a tie,"
        steps.append(words(opening, rolling, f"the {result} goes to {who}."))
    steps.append(f"Players who are still tied share the {result}.")
    return heading("Tiebreaks") + in_order([item(step) for step in steps])
