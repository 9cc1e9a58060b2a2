"""What follows a phase or a move."""

from cli.prose.book import conditions, endings, turns
from cli.prose.book.clauses import stated
from cli.prose.book.document import Item, bullets, item
from cli.prose.book.vocabulary import cited
from cli.prose.book.voice import Voice
from cli.prose.english import sentence, words
from dsl.model.ruleset import Transition


def what_next(lines: tuple[Transition, ...], here: str, voice: Voice) -> list[Item]:
    """`here` is the phase or the move that the lines belong to."""
    listed, told = len(lines) > 2, list[str]()
    for line in lines:
        test = line.test and f"if {stated(conditions.claim(line.test, voice))},"
        otherwise = told and not (listed and test) and "otherwise,"
        told.append(sentence(words(otherwise, test, _going(line, here, voice))))
    if listed:
        return [item("Follow the first of these that applies:", bullets(map(item, told)))]
    return [item(words(*told))] if told else []


def _going(line: Transition, here: str, voice: Voice) -> str:
    rules, target = voice.names.rules, cited(line.target)
    passing = turns.passing_to(line.player, voice) if line.player else ""
    if ending := rules.endings.get(line.target):
        then = "the game ends" + f" (see {cited(endings.label(ending))})" * (len(rules.endings) > 1)
        if not passing and (brief := endings.briefly(ending, voice)):
            return brief
    elif cycle := voice.names.cycle:
        then = f"a new {cycle} begins"
        if here not in rules.moves and cycle == "turn":
            return passing or "go again"
        if cycle == "turn" and not passing:
            return "the same player begins a new turn"
    elif line.target == here:
        then = f"{target} begins again" if passing else f"repeat {target}"
    elif passing:
        then = f"play goes on with {target}"
    else:
        then = f"go {'straight' if here in rules.moves else 'on'} to {target}"
    return f"{passing}, and {then}" if passing else then
