"""Why a move was wrong and why a game ended, where the author has not said. No source text.

English borrows the book's wording of any rule. Other languages have sentences for the usual forms.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cli.prose.book import conditions, groups, things
from cli.prose.book.clauses import named, stated
from cli.prose.book.labels import with_labels
from cli.prose.book.simplify import simplified
from cli.prose.book.vocabulary import Vocabulary
from cli.prose.book.voice import Voice
from cli.prose.english import capital, is_plural, singular, spaced
from dsl.atoms import Atom
from dsl.model import expressions as e
from dsl.model.ruleset import Ending, Ruleset, Transition
from dsl.model.steps import Assign, Order
from dsl.model.walk import acts, find
from dsl.model.words import CAUSE
from tablerules.playing import Named, Piece, events

if TYPE_CHECKING:
    from cli.prose.words import GameWords

_YOU = "\ue000"  # Stands for the player's name, so that a sentence is worked out only once.


class Reasons:
    def __init__(self, words: "GameWords") -> None:
        self.words, self.lang, self.rules = words, words.lang, words.rules
        self._endings: dict[tuple[Named, Named], str] = {}

    @cached_property
    def _plain(self) -> Ruleset:
        return with_labels(simplified(self.rules))

    @cached_property
    def _voice(self) -> Voice:
        return Voice(Vocabulary(self._plain)).having_said("you", named(_YOU))

    def of(self, said: events.Said, names: Sequence[str]) -> str:
        if said.role == "ask":
            piece = self.words.named(said.values["piece"], names)
            return self.lang.text("Who gets the {piece}?", piece=piece)
        if said.role == "wrong":
            text = self._wrong(said.values, names)
        elif (key := (said.values["ending"], said.values.get(CAUSE))) in self._endings:
            text = self._endings[key]
        else:
            text = self._endings[key] = self._ending(str(key[0]), key[1])
        return text.replace(_YOU, self.lang.inserted(names[said.player]))

    # Wrong moves

    def _wrong(self, values: dict[str, Named], names: Sequence[str]) -> str:
        lang, move = self.lang, str(values["move"])
        if "test" in values:
            found, wanted = (self.words.named(values[key], names) for key in ("found", "wanted"))
            missed = self._missed(str(values["test"]), found, wanted)
            if not isinstance(piece := values.get("piece"), Piece):
                return missed
            return self._of_piece(piece, values, missed)
        label, right = capital(self.words.word(move, of="moves")), self._plain.moves.get(move)
        if lang.code == "en" and right and right.right:
            voice = self._voice
            for pick in right.picks:
                voice = voice.calling(pick.binder, named(f"the {pick.binder.name}"))
            test = conditions.claim(self._noted(right.right), voice)
            return f"“{label}” is right only if {stated(test)}."
        return lang.text("“{move}” is not right this time.", move=label)

    def _of_piece(self, piece: Piece, values: dict[str, Named], missed: str) -> str:
        lang, name, attribute = self.lang, self.words.piece(piece), str(values["attribute"])
        found, wanted = values["found"], values["wanted"]
        if values["test"] != "==" or not isinstance(found, Atom) or not isinstance(wanted, Atom):
            about = {"piece": capital(name), "attribute": self.words.word(attribute)}
            return lang.text("{piece}, {attribute}: {reason}", **about, reason=missed)
        both = {"found": self.words.named(found, ()), "wanted": self.words.named(wanted, ())}
        if isinstance(found, int) and is_plural(spaced(attribute)):
            noun = spaced(attribute)
            noun = self.words.label(attribute, found) or (singular(noun) if found == 1 else noun)
            about = {"piece": capital(name), "things": noun}
            return lang.text("{piece} has {found} {things}, not {wanted}.", **about, **both)
        about = {"piece": name, "attribute": self.words.word(attribute)}
        return lang.text("The {attribute} of {piece} is {found}, not {wanted}.", **about, **both)

    def _noted(self, test: e.Expr) -> e.Expr:
        """What a `let` stands for, if only one step sets it, from nothing that a move picks."""
        sets = [x for x in find(Assign, self._plain) if x.verb == "let"]
        values = [
            x.value for x in sets if isinstance(test, e.Stored) and x.target.name == test.name
        ]
        if len(values) != 1 or acts(values[0]):
            return test
        own = {over.binder for over in find(e.Over, values[0])}
        named = (one.binder for one in find(e.Bound, values[0], within=False))
        return values[0] if own.issuperset(named) else test

    def _missed(self, sign: str, found: str, wanted: str) -> str:
        lang, both = self.lang, {"found": found, "wanted": wanted}
        match sign:
            case "==":
                return lang.text("It is {found}, not {wanted}.", **both)
            case "!=":
                return lang.text("It must not be {wanted}.", wanted=wanted)
            case "<":
                return lang.text("It is {found}, and must be less than {wanted}.", **both)
            case "<=":
                return lang.text("It is {found}, and must be at most {wanted}.", **both)
            case ">":
                return lang.text("It is {found}, and must be more than {wanted}.", **both)
        return lang.text("It is {found}, and must be at least {wanted}.", **both)

    # Endings

    def _ending(self, name: str, cause: Named) -> str:
        rules = self._plain
        if rules.match and name == rules.match.ending.name:
            return " ".join(
                filter(
                    None, (self.lang.text("The match is over."), self._ranked(rules.match.ending))
                )
            )
        if (ending := rules.endings.get(name)) is None:
            return self.lang.text("The game is over.")
        return " ".join(filter(None, (self._cause(ending, cause), self._ranked(ending))))

    def _cause(self, ending: Ending, cause: Named) -> str:
        lang, rules = self.lang, self._plain
        lines = [line for line in find(Transition, rules) if line.target == ending.name]
        line = next((one for one in lines if one.text == cause), None)
        test = line.test if line else None
        if ending.when and not line and not (lines and _has_secrets(rules)):
            test = ending.when
        if not cause and not ending.when and len(lines) == 1:
            test, line = lines[0].test, lines[0]
        move = next((one for one in rules.moves.values() if line in one.next), None)
        if move and (move.picks or not test):
            label = capital(self.words.word(move.name, of="moves"))
            return lang.text("The move “{move}” ends the game.", move=label)
        if test and lang.code == "en":
            why = re.sub("^any (?=player|team)", "a ", stated(conditions.claim(test, self._voice)))
            return f"The game ends because {why}."
        return (test and self._usual(test)) or lang.text("The game is over.")

    def _usual(self, test: e.Expr) -> str:
        lang, word = self.lang, self.words.word
        match test:
            case (
                e.Apply(name="no", arguments=(e.InZone(name=zone),))
                | e.Apply(
                    name="==",
                    arguments=(
                        e.Apply(name="count", arguments=(e.InZone(name=zone),)),
                        e.Literal(value=0),
                    ),
                )
            ):
                return lang.text("Nothing is left in “{zone}”.", zone=word(zone, of="zones"))
            case e.Apply(
                name="==" | "<=",
                arguments=(
                    e.Apply(name="count", arguments=(e.Apply(name="still_in"),)),
                    e.Literal(value=1),
                ),
            ):
                return lang.text("Only one player is left.")
            case e.Apply(name="==" | ">=", arguments=(value, e.Literal(value=int(goal)))):
                if isinstance(value, e.Stored | e.Use) and (name := _only_name(value)):
                    return lang.text("“{value}” has reached {goal}.", value=word(name), goal=goal)
                if (
                    any(find(e.Thrown, value))
                    and things.applied(value, "sum")
                    and test.name == "=="
                ):
                    return lang.text("The dice add up to {total}.", total=goal)
        return ""

    def _ranked(self, ending: Ending) -> str:
        who = ending.who
        if not (isinstance(who, e.Over) and who.how in ("highest", "lowest")):
            return ""
        if self.rules.max_players == 1 or not (rule := self.words.rule(ending.who_text)):
            return ""
        if ending.outcome == "loser":
            return self.lang.text("What decides who loses: {rule}.", rule=rule)
        return self.lang.text("What decides who wins: {rule}.", rule=rule)

    # Rankings

    def ranking(self, text: str) -> str:
        rules = self._plain
        ends = (*rules.endings.values(), *([rules.match.ending] if rules.match else ()))
        written = [(end.who_text, end.who) for end in ends]
        written += [(one.text, one.who) for one in rules.tiebreaks]
        written += [(step.text, step.who) for step in find(Order, rules) if step.verb == "start"]
        written += [(line.text, line.player) for line in find(Transition, rules)]
        who = next((who for rule, who in written if who and rule == text), None)
        who = who or next((who for rule, who in written if who and text in rule), None)
        ranked = next(
            (x for x in find(e.Over, who, within=False) if x.how in ("highest", "lowest")), None
        )
        if ranked is None:
            return ""
        if any(find(e.Rolled, ranked)):
            name = self.lang.text_for("what is ranked", "roll")
        elif self.lang.code == "en":
            _, inside = groups.member(ranked, self._voice)
            name = _bare(things.noun(ranked.body, inside).text)
        elif only := _only_name(ranked.body):
            name = self.words.word(only)
        else:
            return ""
        if ranked.how == "highest":
            return self.lang.text("highest {what}", what=name)
        return self.lang.text("lowest {what}", what=name)


def _bare(phrase: str) -> str:
    """Such as `number of cards in their pile`, to follow `highest`."""
    return phrase.removeprefix("the ").removeprefix("their ").replace("team's ", "team ")


def _only_name(expr: e.Expr) -> str:
    """The author's name for what a simple expression measures."""
    match expr:
        case e.Stored(name=name) | e.InZone(name=name) | e.Use(definition=e.Definition(name=name)):
            return name
        case e.Attribute(name=e.Literal(value=str(name))):
            return "" if name in ("face", "kind") else name
        case e.Over(how="each", body=inner) | e.Ranking(keys=(inner, *_)):
            return _only_name(inner)
        case e.Apply(name="count" | "sum" | "max" | "min", arguments=(inner,)):
            return _only_name(inner)
    return ""


def _has_secrets(rules: Ruleset) -> bool:
    holders = (*rules.zones.values(), *rules.values.values())
    return any(holder.seen_by != "everyone" for holder in holders)
