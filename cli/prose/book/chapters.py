"""The book's sections, in the order in which a table needs them."""

from cli.prose.book import (
    actions,
    authors,
    deals,
    endings,
    flow,
    moves,
    pieces,
    procedures,
    terms,
    things,
)
from cli.prose.book.document import (
    Block,
    Book,
    Section,
    bullets,
    heading,
    in_order,
    item,
    paragraph,
    table,
)
from cli.prose.book.labels import label_of, with_labels
from cli.prose.book.simplify import simplified, spread
from cli.prose.book.vocabulary import Vocabulary, atom, cited, title
from cli.prose.book.voice import Voice
from cli.prose.english import a, capital, plural, sentence, so_many, words
from cli.prose.language import ENGLISH, Language
from cli.prose.words import words_in
from dsl.diagnostics import joined
from dsl.limits import MAX_PLAYERS, make_room_to_recurse
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Declared, Transition
from dsl.model.types import Sort
from dsl.model.walk import find
from tablerules import Ruleset


def book(
    ruleset: Ruleset, players: int | None = None, lang: Language = ENGLISH, how_to_play: bool = True
) -> Book:
    """The rules for players: for a table of that many, or else for any number.

    The author's own come first. In another language they are all, unless there are none in it.
    """
    own = words_in(ruleset, lang)
    own = own if own.says_how_to_play else words_in(ruleset)
    opening = authors.how_to_play(own) if how_to_play else []
    if own.lang is not ENGLISH:
        about = authors.about(own, ruleset.variants, players)
        return Book(title=own.title, summary=own.summary, blocks=about, sections=opening)
    exact = _exact_rules(ruleset, players)
    for section in opening:
        section["blocks"] += paragraph("The exact rules follow.")
    return {**exact, "sections": opening + exact["sections"]}


def _exact_rules(ruleset: Ruleset, players: int | None) -> Book:
    make_room_to_recurse()
    rules = with_labels(simplified(ruleset.checked.rules, players))
    voice = Voice(Vocabulary(rules))
    sections = {
        "Teams": _teams(voice, players),
        "Pieces": pieces.pieces(voice, players),
        "Setup": _setup(voice),
        capital(a(voice.names.cycle)) if voice.names.cycle else "Play": _play(voice),
        "Moves": _moves(voice),
        procedures.EFFECTS: procedures.effects(voice),
        "Procedures": procedures.procedures(voice),
        "Penalties": bullets(
            actions.entry(title(penalty.name), actions.instructions(penalty.steps, voice))
            for penalty in rules.penalties.values()
        ),
        "The end": endings.the_end(voice),
        "The match": deals.the_match(voice),
        "Terms": terms.terms(voice),  # These two come last, since they explain what was used.
        "Tables": terms.tables(voice),
        "Options": _options(voice),
    }
    return Book(
        title=rules.title,
        summary=rules.summary,
        blocks=paragraph(_for_whom(voice, players), _aim(voice), _edition(ruleset)),
        sections=[Section(heading=name, blocks=found) for name, found in sections.items() if found],
    )


def tiebreak_in_words(ruleset: Ruleset, text: str) -> str:
    """For players, who have never seen the line of the rule file."""
    rules = simplified(ruleset.checked.rules)
    tiebreak = next(one for one in rules.tiebreaks if one.text == text)
    rolling, who = endings.favoured(tiebreak, Voice(Vocabulary(rules)))
    return words(rolling, "it goes to", who)


def _for_whom(voice: Voice, players: int | None) -> str:
    least, most = voice.names.rules.min_players, voice.names.rules.max_players
    if players or least == most:
        return f"For {so_many(players or most, 'player')}."
    if most == MAX_PLAYERS:
        return f"For {least} or more players."
    return f"For {least} {'or' if most == least + 1 else 'to'} {most} players."


def _aim(voice: Voice) -> str:
    rules = voice.names.rules
    if rules.play_for != "score" or not rules.score:
        return ""
    way = "low" if rules.score.low_is_good else "high"
    rivals = ", not just to win" * (rules.max_players > 1)
    return f"The aim is as {way} a score as you can get{rivals}."


def _teams(voice: Voice, players: int | None) -> list[Block]:
    rules, told = voice.names.rules, []
    for name, every in rules.teams.items():
        if seats := [seat for seat in every if seat <= (players or rules.max_players)]:
            text = f"{plural('Seat', len(seats) > 1)} {joined(seats)}."
            told.append(item(text, term=capital(voice.names.team(name))))
    asked = any(found.name == "partner" for found in find(e.Apply, rules))
    large = any(len(seats) > 2 for seats in rules.teams.values())
    partner = (
        f"Your partner is the {'next player to your left who is' if large else 'other player'}"
    )
    numbers = _seat_numbers(voice)
    return bullets(told) + paragraph(numbers, f"{partner} in your team." * asked) if told else []


def _edition(ruleset: Ruleset) -> str:
    own = ruleset.checked.rules.words
    names = [cited(label_of(n, own, "variants") or n.replace("-", " ")) for n in ruleset.variants]
    return f"These rules include the variant{'s' * (len(names) > 1)} {joined(names)}." * bool(names)


def _takes_turns(voice: Voice) -> bool:
    rules = voice.names.rules
    return rules.max_players > 1 and (
        any(line.player for line in find(Transition, rules))
        or any(things.applied(part, "you") for part in find(e.Apply, *rules.phases.values()))
    )


def _setup(voice: Voice) -> list[Block]:
    setup = voice.names.rules.setup
    steps = actions.instructions(setup, voice)
    if _takes_turns(voice) and not any(isinstance(x, s.Order) and x.verb == "start" for x in setup):
        unless = ", unless these steps have settled it" * ("start" in voice.names.orders)
        # The setup may speak of "you", or deal round from you, who must then be known before it.
        early = any(things.applied(part, "you") for part in find(e.Apply, *setup))
        early |= any(
            loop.binder.type.sort is Sort.PLAYER and any(map(_goes_in_order, spread(loop)))
            for loop in find(s.ForEach, *setup)
        )
        steps.insert(0 if early else len(steps), item(f"Agree on who starts{unless}."))
    return in_order(steps)


def _goes_in_order(part: object) -> bool:
    return isinstance(part, s.Transfer | s.Decide | e.Chosen | s.Perform)


def _seat_numbers(voice: Voice) -> str:
    first = _takes_turns(voice) and "start" not in voice.names.orders
    starts = "starts the first game" if voice.names.rules.match else "starts"
    return (
        f"Seats are numbered from 1, going to the left{f' from the player who {starts}' * first}."
    )


def _conventions(voice: Voice) -> list[str]:
    """What goes without saying in a rule file, but not at a table."""
    rules, orders = voice.names.rules, voice.names.orders
    built_in = {found.name for found in find(e.Apply, rules)}
    until = ", until its direction is reversed" * ("reverse" in orders)
    playing: tuple[Declared, ...] = (
        *rules.phases.values(),
        *rules.moves.values(),
        *rules.penalties.values(),
    )
    playing += (*rules.actions.values(), *rules.effects.values())
    dealt = {voice.names.noun(x.pieces.type.member) for x in find(s.Transfer, *playing) if x.count}
    short = plural(min(dealt) if len(dealt) == 1 else "piece")
    seats = built_in & {"seat", "in_seat"} and not rules.teams
    said = {
        "“You” means the player whose turn it is.": _takes_turns(voice),
        f"Play goes to the left{until}.": _takes_turns(voice),
        _seat_numbers(voice): seats,
        f"Players who are {voice.names.out} are passed over.": "eliminate" in orders,
        f"If there are too few {short} for a step, use as many as there are.": dealt,
    }
    return [text for text, needed in said.items() if needed]


def _play(voice: Voice) -> list[Block]:
    rules = voice.names.rules
    many = len(rules.phases) > 1
    blocks = paragraph(
        *_conventions(voice), f"Begin with {cited(next(iter(rules.phases)))}." * many
    )
    for phase in rules.phases.values():
        steps = actions.instructions(phase.steps, voice)
        steps += flow.what_next(phase.next, phase.name, voice)
        blocks += heading(title(phase.name)) * many + paragraph(sentence(phase.help))
        blocks += in_order(steps)
    return blocks


def _moves(voice: Voice) -> list[Block]:
    rules = voice.names.rules
    others = any(not things.applied(step.who, "you") for step in find(s.Decide, rules))
    blocks = paragraph(
        "In a move, “you” means the player who makes it." * others,
        "After a move, carry on with the next step, unless the move says where to go."
        * any(move.next for move in rules.moves.values()),
    )
    for move in rules.moves.values():
        blocks += heading(title(move.name)) + moves.move(move, voice)
    return blocks if rules.moves else []


def _options(voice: Voice) -> list[Block]:
    options = voice.names.rules.options.values()
    columns = ["Option", "Setting", *["Meaning"] * any(option.help for option in options)]
    rows = [[title(one.name), atom(one.value), one.help][: len(columns)] for one in options]
    return (
        paragraph("The rules above are written for these settings.") + table(columns, rows)
        if rows
        else []
    )
