"""The slow and obvious way to exact odds: every roll, every order of a shuffle, every move."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import factorial, prod

from interpreter.machine import nodes
from interpreter.play.bots import preferred
from tablerules.playing import logged


class TooMany(Exception):
    pass


def outcomes(game, bots):
    """Each as its chance, a method of the game, and the arguments to call it with."""
    node = game.node
    if isinstance(node, nodes.Roll):
        dice = [kind for kind, count in game.to_roll() for _ in range(count)]
        if len(dice) > 6:
            raise TooMany
        faces = [
            [(v, Fraction(n, sum(die.weights))) for v, n in enumerate(die.weights, die.first) if n]
            for die in dice
        ]
        for roll in product(*faces):
            yield prod(chance for _, chance in roll), "roll", [[face for face, _ in roll]]
    elif isinstance(node, nodes.Shuffle):
        for order in permutations(game.to_shuffle()):
            yield Fraction(1, factorial(len(order))), "shuffle", [order]
    elif isinstance(node, nodes.Draw):
        for member, weight in game.weights.items():
            yield Fraction(weight, sum(game.weights.values())), "draw", [member]
    else:
        yield from moves(game, bots)


def moves(game, bots):
    speeds = {seat: bots[seat].spec.speed for seat in game.deciders}
    for seat, speed in speeds.items():
        spec, legal = bots[seat].spec, game.options(seat)
        slip = Fraction(spec.slip, 2**32)
        shares, left = [], 1 - slip
        lines = preferred(game, seat, spec.strategy) if spec.strategy != "random" else ()
        for best, times, out_of in lines:
            shares.append((left * Fraction(times, max(times, out_of)), best))
            if not (left := left - shares[-1][0]):
                break
        for share, choices in (*shares, (slip + left, legal)):
            for choice in choices if share else ():
                chance = Fraction(speed, sum(speeds.values())) * share / len(choices)
                for luck, drawn in blind_draws(game, seat, choice):
                    yield chance * luck, "decide", [seat, drawn]


def blind_draws(game, seat, option):
    alike = game.alike(seat, option)
    return [(Fraction(one.weight, sum(other.weight for other in alike)), one) for one in alike]


def followed(game, method, arguments):
    twin = game.copy()
    getattr(twin, method)(*arguments)
    return twin


def finished_games(table, most=6000):
    """Each with its chance. Only games that are alike in every number are merged."""
    start = table.new_game(told=False)
    start.advance()
    games = [(start, Fraction(1))]
    while games:
        following = {}
        for game, chance in games:
            if game.result:
                yield game, chance
                continue
            for share, *step in outcomes(game, table.bots):
                if (most := most - 1) < 0:
                    raise TooMany
                twin = followed(game, *step)
                key = (twin.at, twin.steps, twin.starter, *twin.state[: twin.terms.work])
                following[key] = (twin, following.get(key, (0, 0))[1] + chance * share)
        games = list(following.values())


def enumerated(table, most=6000):
    """Figures by the names that a result gives them, and the distribution of each measure."""
    figures, spreads, seats = Counter(), {}, len(table.names)
    for game, chance in finished_games(table, most):
        end = logged(game.result)
        for outcome, who in (("win", end["winners"]), ("lose", end["losers"])):
            for seat in who:
                figures[outcome, f"seat {seat}"] += chance
                figures[outcome, f"order {(seat - 1 - game.starter) % seats + 1}"] += chance
        for seat, score in enumerate(game.result.scores):
            figures["score", f"seat {seat + 1}"] += chance * score
            figures["score", f"order {(seat - game.starter) % seats + 1}"] += chance * score
        teams = table.machine.teams or range(seats)
        figures["shared", ""] += chance * (len({teams[seat - 1] for seat in end["winners"]}) > 1)
        figures["drawn", ""] += chance * (not end["winners"] and not end["losers"])
        figures["ending", end["ending"]] += chance
        figures["length", ""] += chance * game.steps
        for counter, rule in table.machine.tiebreaks.items():
            figures["tiebreak", rule] += chance * game.state[game.terms.counters + counter]
        for name, value in end["measures"].items():
            figures["measure", name] += chance * value
            spreads.setdefault(name, Counter())[int(value)] += chance
    return figures, spreads


def best_worth(game, bots, optimal, worth):
    """Expectimax: each `optimal` seat plays for its `worth` of a result. It sees everything."""
    if game.result:
        end = {**logged(game.result), "scores": game.result.scores}
        return [worth(end, seat + 1) for seat in range(len(bots))]
    total = [0] * len(bots)
    if game.deciders:
        speeds = sum(bots[seat].spec.speed for seat in game.deciders)
    for seat in set(game.deciders) & optimal:
        options = (followed(game, "decide", [seat, choice]) for choice in game.legal(seat))
        best = max((best_worth(g, bots, optimal, worth) for g in options), key=lambda w: w[seat])
        total = [
            t + Fraction(bots[seat].spec.speed, speeds) * w
            for t, w in zip(total, best, strict=True)
        ]
    if set(game.deciders) <= optimal and game.deciders:
        return total
    for chance, method, arguments in outcomes(game, bots):
        if not (method == "decide" and arguments[0] in optimal):
            after = best_worth(followed(game, method, arguments), bots, optimal, worth)
            total = [t + chance * w for t, w in zip(total, after, strict=True)]
    return total
