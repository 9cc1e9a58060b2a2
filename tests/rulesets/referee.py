"""Play whole games in our interpreter, and each of their deals in OpenSpiel alongside.

Our game shuffles, and OpenSpiel is dealt the same cards. Then both must ask the same player and
offer the same moves, of which a random one is made in both. A subclass for each game translates
moves, and keeps what OpenSpiel's single deals do not: the dealer, the totals and the end.
Seats count from 0, and cards go by OpenSpiel's names: `QS` in Hearts, `SQ` in Oh Hell and Euchre.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

from interpreter.machine import nodes
from tablerules.playing.table import Table
from tests.outside import open_spiel


class Disagreement(AssertionError):
    pass


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: ours {ours}, OpenSpiel's {theirs}")


def short(piece):
    rank, suit = piece.attributes["rank"], piece.attributes["suit"]
    return ("T" if rank == 10 else str(rank)) + suit[0].upper()


@cache
def their_game(name, **parameters):
    return open_spiel().load_game(name, parameters)


class Referee:
    """`seen` counts the deals, and the rare things that happened in them."""

    def __init__(self, rules, players=None, **parameters):
        self.table, self.parameters = Table(rules, players), parameters
        self.seats = range(len(self.table.names))
        self.cards = [short(piece) for piece in self.table.pieces]
        self.places = {place.name: place for place in self.table.program.wording.addresses}
        self.random, self.seen = Random(1), Counter()

    def play(self, deals):
        """Whole games, until there have been at least so many deals."""
        while self.seen["deals"] < deals:
            self.ours = self.table.new_game(told=False)
            self.totals, self.number = [0] * len(self.seats), 0
            self.ours.advance()
            while not self.ours.result:
                self.play_deal()
            agree("winners", list(self.ours.result.winners), self.winners())
        return self.seen

    def play_deal(self):
        assert isinstance(self.ours.node, nodes.Shuffle)
        self.ours.shuffle(self.shuffled(self.ours.to_shuffle()))
        self.deal()
        while not self.theirs.is_terminal():
            self.step()
        self.totals = [a + b for a, b in zip(self.totals, self.points(), strict=True)]
        self.number += 1
        self.seen["deals"] += 1
        agree("who is still to move", self.ours.deciders, [])
        agree("scores", [self.score(seat) for seat in self.seats], self.totals)
        agree("whether the game is over", bool(self.ours.result), self.is_over())

    def step(self):
        seat = self.theirs.current_player()
        agree("who moves", self.ours.deciders, [seat])
        ours, theirs = self.our_moves(seat), self.their_moves()
        agree("legal moves", sorted(ours), sorted(theirs))
        agree("number of moves", len(self.ours.legal(seat)), len(theirs))
        move = self.choose(sorted(theirs))
        self.ours.decide(seat, ours[move])
        self.theirs.apply_action(theirs[move])

    def shuffled(self, deck):
        return self.random.sample(deck, len(deck))

    def choose(self, moves):
        return self.random.choice(moves)

    def winners(self):
        return [seat for seat in self.seats if self.totals[seat] == max(self.totals)]

    def our_moves(self, seat):
        menus = self.ours.menus
        return {self.word(menus[one.offer], *one.picks): one for one in self.ours.legal(seat)}

    def their_moves(self):
        return {self.theirs.action_to_string(one): one for one in self.theirs.legal_actions()}

    def tell(self, *outcomes):
        """Makes these moves or draws in OpenSpiel, by their names."""
        for outcome in outcomes:
            self.theirs.apply_action(self.theirs.string_to_action(outcome))

    def zone(self, name):
        pieces = self.table.program.wording.contents(self.ours.state, self.places[name])
        return [self.cards[piece.variety] for piece in pieces]

    def dealt(self, first=0):
        """The hands as if dealt one card at a time, from this seat on."""
        hands = [self.zone(f"{(first + n) % len(self.seats) + 1}.hand") for n in self.seats]
        return [card for cards in zip(*hands, strict=True) for card in cards]

    def score(self, seat):
        return self.ours.state[self.places[f"{seat + 1}.score"].at]


class Hearts(Referee):
    def __init__(self, rules, directions=("Left", "Right", "Across", "No Pass"), **more):
        super().__init__(rules, **more)
        self.directions, self.limit = directions, rules.options.get("limit", 0)

    def deal(self):
        direction = self.directions[self.number % len(self.directions)]
        self.theirs = their_game("hearts", **self.parameters).new_initial_state()
        self.tell(direction, *self.dealt())
        self.seen[direction] += 1
        if direction != "No Pass":
            for seat in self.seats:
                self.pass_three(seat)

    def pass_three(self, seat):
        """Ours is one move, which all make at once. Theirs are three, and go round the table."""
        agree("who has yet to pass", self.ours.deciders, list(self.seats[seat:]))
        agree("who passes", seat, self.theirs.current_player())
        ours = {
            tuple(sorted(self.cards[card] for card in choice.picks[0])): choice
            for choice in self.ours.legal(seat)
        }
        hand = sorted(self.their_moves())
        agree("passes", sorted(ours), list(combinations(hand, 3)))
        cards = self.choose(sorted(ours))
        self.ours.decide(seat, ours[cards])
        for card in cards:
            agree("cards left to pass", hand, sorted(self.their_moves()))
            self.tell(card)
            hand.remove(card)

    def word(self, menu, card):
        return self.cards[card]

    def points(self):
        """OpenSpiel's reward is 26 less the points."""
        points = [26 - int(reward) for reward in self.theirs.returns()]
        self.seen["moon"] += sum(points) > 26
        return points

    def is_over(self):
        return max(self.totals) >= self.limit

    def winners(self):
        return [seat for seat in self.seats if self.totals[seat] == min(self.totals)]


class FreakHearts(Hearts):
    """Hands of nearly one suit, which fair deals never give: some hold nothing but points."""

    def shuffled(self, deck):
        deck = sorted(deck, key=lambda card: self.cards[card][1])
        queen = deck.index(self.cards.index("QS"))
        for one in [queen, *self.random.sample(range(52), 2)][: self.random.randrange(4)]:
            other = self.random.randrange(52)
            deck[one], deck[other] = deck[other], deck[one]
        return deck

    def deal(self):
        super().deal()
        for seat in self.seats:
            others = {card for card in self.zone(f"{seat + 1}.hand") if card[1] != "H"}
            self.seen["only hearts"] += not others
            self.seen["only hearts and the queen"] += others == {"QS"}


class OhHell(Referee):
    def __init__(self, rules, players=3, **more):
        super().__init__(rules, players, **more)
        self.cards = [card[::-1] for card in self.cards]
        game = their_game("oh_hell", players=players, **self.parameters)
        self.start, self.is_single = game.new_initial_state(), "one-deal" in rules.variants
        self.first_size = min(rules.options["tricks"], max(self.start.legal_actions()))

    def deal(self):
        size, dealer = self.first_size - self.number, self.number % len(self.seats)
        self.theirs = self.start.clone()
        self.tell(str(size), str(dealer), *self.dealt(), *self.zone("upcard"))
        self.seen[size] += 1

    def word(self, menu, pick):
        return str(pick) if menu.move == "bid" else self.cards[pick]

    def points(self):
        return [int(reward) for reward in self.theirs.returns()]

    def is_over(self):
        return self.is_single or self.number == self.first_size


class Euchre(Referee):
    def __init__(self, rules, **more):
        super().__init__(rules, **more)
        self.cards, self.goal = [card[::-1] for card in self.cards], rules.options["goal"]

    def deal(self):
        dealer = self.number % 4
        self.theirs = their_game("euchre", **self.parameters).new_initial_state()
        [self.upcard] = self.zone("upcard")
        self.tell("NESW"[dealer], *self.dealt(dealer), self.upcard)
        # Left to an even chance, bidding would hardly ever get back to the dealer.
        self.shyness, self.made = self.random.choice([0, 0.8]), Counter()

    def word(self, menu, pick=None):
        match menu.move:
            case "play" | "discard":
                return self.cards[pick]
            case "name":
                return menu.labels((pick,))[0][0].title()
            case "order_up":
                return {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}[self.upcard[0]]
        return {"pass": "Pass", "go_alone": "Alone", "play_together": "Partner"}[menu.move]

    def choose(self, moves):
        shy = "Pass" in moves and self.random.random() < self.shyness
        move = "Pass" if shy else super().choose(moves)
        self.made[move] += 1
        return move

    def points(self):
        """OpenSpiel takes from one team what it gives to the other."""
        points = [max(0, int(reward)) for reward in self.theirs.returns()]
        self.seen["alone" if self.made["Alone"] else "together", max(points)] += 1
        self.seen["passes", self.made["Pass"]] += 1
        return points

    def score(self, seat):
        return self.ours.state[self.places[f"score[team{seat % 2 + 1}]"].at]

    def is_over(self):
        return max(self.totals) >= self.goal


class Leduc(Referee):
    name, pack = "leduc_poker", ("JH", "JS", "QH", "QS", "KH", "KS")

    def deal(self):
        self.theirs = their_game(self.name).new_initial_state()
        self.draw(self.dealt())

    def draw(self, cards):
        for card in cards:
            self.theirs.apply_action(self.pack.index(card))

    def step(self):
        if self.theirs.is_chance_node():
            self.draw(self.zone("board"))
        super().step()

    def word(self, menu):
        return "Call" if menu.move == "check" else menu.move.title()

    def points(self):
        points = [int(reward) for reward in self.theirs.returns()]
        self.seen["won", abs(points[0])] += 1
        return points

    def is_over(self):
        return True


class Kuhn(Leduc):
    name, pack = "kuhn_poker", ("JS", "QS", "KS")

    def word(self, menu):
        return "Pass" if menu.move in ("check", "fold") else "Bet"
