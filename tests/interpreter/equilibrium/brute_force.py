"""The slow and obvious way to a best response: every order of every shuffle, and no arrays."""

from collections import defaultdict

from interpreter.machine import nodes
from interpreter.play.events import Chose
from tablerules.playing import logged
from tests.interpreter.solver.enumeration import TooMany, blind_draws, followed, outcomes


class BruteForce:
    """`mix(game, seat)`, if it is given, plays for every `optimal` seat that is not responding."""

    def __init__(self, table, worth, mix=None, most=4000):
        self.table, self.worth, self.mix, self.left = table, worth, mix, most

    def value(self, responder=None):
        start = self.table.new_game()
        start.advance()
        return self._value([(start, 1.0)], responder)

    def _value(self, games, responder):
        total, alike = 0.0, defaultdict(list)
        while games:
            game, chance = games.pop()
            if (left := self.left - 1) < 0:
                raise TooMany
            self.left = left
            if game.result:
                total += chance * self.worth(game.result)
            elif not game.deciders:
                games += [(followed(game, *go), chance * p) for p, *go in outcomes(game, ())]
            else:
                for seat, share in self._first_to_move(game).items():
                    if seat == responder:
                        alike[self._seen(game, seat)].append((game, chance * share))
                    else:
                        games += self._moved(game, seat, chance * share)
        for (_, menu), some in alike.items():
            total += max(
                self._value([one for g in some for one in self._made(*g, responder, k)], responder)
                for k in range(len(menu))
            )
        return total

    def _first_to_move(self, game):
        secret = isinstance(game.node, nodes.Race) and game.node.secret
        # The last seat first, which is the other way round from the solver.
        able = game.deciders[-1:] if secret else game.deciders
        speeds = {seat: self.table.bots[seat].spec.speed for seat in able}
        return {seat: speed / sum(speeds.values()) for seat, speed in speeds.items()}

    def _seen(self, game, seat):
        knowledge = self.table.knowledge
        told = knowledge.events(game.history(), seat)
        told = [event for event in told if not isinstance(event, Chose) or event.offer]
        table = [
            (at.name, held) for part in knowledge.table(game, seat) for at, held in part.items()
        ]
        menu = tuple(move.text for move in knowledge.moves(game, seat))
        return repr(([logged(event) for event in told], table)), menu

    def _made(self, game, chance, seat, number):
        return self._drawn(
            game, chance, seat, self.table.knowledge.moves(game, seat)[number].choice
        )

    def _drawn(self, game, chance, seat, option):
        draws = blind_draws(game, seat, option)
        return [(followed(game, "decide", [seat, one]), chance * luck) for luck, one in draws]

    def _moved(self, game, seat, chance):
        if self.table.bots[seat].search:
            mix = self.mix(game, seat)
            shares = {
                option: weight / sum(mix.values()) for option, weight in mix.items() if weight
            }
            return [g for o, p in shares.items() for g in self._drawn(game, chance * p, seat, o)]
        bots = [self.table.bots[seat]] * len(self.table.bots)
        own = [way for way in outcomes(game, bots) if way[2][0] == seat]
        whole = sum(share for share, *_ in own)
        return [(followed(game, *go), chance * share / whole) for share, *go in own]
