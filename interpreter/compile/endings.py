"""The endings with their tiebreaks and scores, and what follows a game in a match."""

from dataclasses import replace
from functools import partial

from dsl.model.ruleset import Ending, Match, Score
from dsl.model.types import NUMBER, PLAYER, TRUTH
from interpreter.compile import cues, resets
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, always, cell, term_in
from interpreter.compile.expressions import term
from interpreter.compile.measures import Measures
from interpreter.compile.ranking import count_of, narrow
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, any_of, calc, chain, lookup, negation
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ONE, ZERO, Attempt, Show, Term


def tiebreak_counter(number: int) -> str:
    return f"tiebreak {number}"


class Endings:
    """`setup` is the label at which a later game of a match begins."""

    def __init__(self, out: Builder, env: Env, setup: int, measures: Measures) -> None:
        self.out, self.env, self.setup, self.measures = out, env, setup, measures
        self.rules, self.between_games = out.layout.rules, out.label()

    def write(self, targets: dict[str, int]) -> None:
        """Those that name players share one copy of the tiebreaks."""
        out, rules = self.out, self.rules
        naming = [ending for ending in rules.endings.values() if ending.who]
        shared = rules.tiebreaks and len(naming) > 1
        if shared:
            tied, breaking = out.scratch("named", TRUTH, per_player=True), out.label()
            which = cell(out.scratch("ending", NUMBER))
        for ending in rules.endings.values():
            out.origin = nodes.Origin(ending.span, ending.name, ending.name)
            out.mark(targets[ending.name])
            named = self._named(ending)
            if ending.who and shared:
                out.fill(tied, partial(cell, named))
                out.store(which, naming.index(ending))
                out.jump(breaking)
                continue
            if ending.who:
                self._break_ties(named)
            self._conclude(ending, named)
        if shared:
            out.mark(breaking)
            self._break_ties(tied)
            for number, ending in enumerate(naming):
                out.origin = nodes.Origin(ending.span, ending.name, ending.name)
                with out.when(calc(which, "==", number) if ending is not naming[-1] else ONE):
                    self._conclude(ending, tied)
        if rules.match:
            self._between_games(rules.match)

    def _named(self, ending: Ending) -> Variable:
        out, gone, resting = self.out, self.out.layout.out, self.out.layout.resting
        out.tally(ending.name)
        if gone and resting:
            out.fill(gone, lambda seat: all_of(cell(gone, seat), negation(cell(resting, seat))))
        if ending.who is None:
            return out.flags(out.context.seats(lambda _: ZERO), "named")
        with out.at(ending.who.span, ending.who_text):
            return narrow(out, None, ending.who, self.env)

    def _break_ties(self, named: Variable) -> None:
        out = self.out
        for number, tiebreak in enumerate(self.rules.tiebreaks, 1):
            with out.at(tiebreak.who.span, tiebreak.text), out.when(self._is_tied(named)):
                kept = narrow(out, named, tiebreak.who, self.env)
                left = count_of(out, kept)
                with out.when(all_of(calc(left, ">", 0), calc(left, "<", count_of(out, named)))):
                    out.tell("tiebreak", rule=tiebreak.text, tied=named, players=kept)
                    out.tally(tiebreak_counter(number))
                    out.fill(named, partial(cell, kept))

    def _is_tied(self, named: Variable) -> Term:
        """Partners are not tied with each other."""
        out = self.out
        if not out.layout.teams:
            return calc(count_of(out, named), ">", 1)
        teams = replace(out.flagged(named), item=self._team)
        return calc(out.ask.fold("min", teams, ZERO), "!=", out.ask.fold("max", teams, ZERO))

    def _team(self, seat: Term) -> Term:
        return lookup(seat, dict(enumerate(self.out.layout.teams)), ZERO)

    def _with_partners(self, named: Variable) -> Variable:
        out = self.out
        if not out.layout.teams:
            return named
        teams = replace(out.flagged(named), item=self._team)
        return out.flags(out.context.seats(lambda s: out.ask.has(teams, self._team(s))), "named")

    def _score(self, score: Score, seat: Term) -> Term:
        value = term(score.value, self.env.bound(score.player, seat))
        return value if score.stated else Attempt(value, 0)

    def _end(self, ending: Ending, named: Variable, score: Score | None) -> None:
        context, seat = self.out.context, self.out.context.local()
        spent = context.spent  # A score that was not asked for must not make rules too large.
        scoring = score and nodes.Scoring(seat, self._score(score, seat))
        context.spent = context.spent if score and score.stated else spent
        self.measures.note_result(ending.outcome, named)
        cues.at_ending(self.out, ending, named, self.env)
        self.out.fork(nodes.End, (), ending.name, ending.outcome, named, scoring)

    def _conclude(self, ending: Ending, named: Variable) -> None:
        out, named = self.out, self._with_partners(named)
        scores = filter(None, (ending.score, self.rules.game_score))
        score = max(scores, key=lambda score: score.stated, default=None)
        if not self.rules.match:
            self._end(ending, named, score)
            return
        decided, values = ONE if ending.who else ZERO, out.layout.named
        others = out.context.seats(lambda seat: all_of(decided, negation(cell(named, seat))))
        won, lost = (named, out.flags(others, "others"))[:: -1 if ending.outcome == "loser" else 1]
        cues.at_ending(out, ending, named, self.env)
        out.tell("game over", ending=ending.name, winners=won, losers=lost)
        with out.for_each(out.context.seats(always), PLAYER) as member:
            seat = term_in(member)
            out.bump(cell(values["games_won"], seat), cell(won, seat))
            out.bump(cell(values["games_lost"], seat), cell(lost, seat))
            if score and "total_score" in self.rules.match.values:
                total = cell(values["total_score"], seat)
                out.store(total, chain((total, self._score(score, seat)), "+", ending.span))
        out.jump(self.between_games)

    def _between_games(self, match: Match) -> None:
        """Everyone is back in, since the match ranks those who went out of its last game too."""
        out, ending = self.out, match.ending
        out.origin = nodes.Origin(match.span, "match", ending.name)
        out.mark(self.between_games)
        played = cell(out.layout.named["games_played"])
        out.bump(played, 1)
        for flags in filter(None, (out.layout.out, out.layout.resting)):
            out.fill(flags, lambda _: ZERO)
        enough = calc(played, ">=", term(match.games, self.env)) if match.games else ZERO
        with out.when(any_of(enough, term(match.until, self.env) if match.until else ZERO)):
            self._end(ending, self._with_partners(self._named(ending)), ending.score)
        out.store(out.context.you, calc(played, "%", out.context.players))
        resets.clear_the_table(out)
        out.tell("new game", number=Show(calc(played, "+", 1), NUMBER))
        out.jump(self.setup)
