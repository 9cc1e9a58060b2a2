"""Play on from thousands of given positions, as an example does from one."""

from interpreter.machine.nodes import Begin
from interpreter.machine.storage import Zone
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from interpreter.play.zones import Cells
from tablerules import load
from tablerules.playing.table import Table

RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def plain(attributes):
    """A die as its face, and a card as in `reckoning`."""
    if "suit" not in attributes:
        return attributes.get("face")
    return RANKS.get(attributes["rank"], attributes["rank"]), attributes["suit"]


class Positions:
    def __init__(self, rules, players=None):
        self.table = Table(rules, players)
        self.start = self.table.new_game(told=False)
        self.start.pause_after_setup = True
        self.start.advance()
        while not isinstance(self.start.node, Begin):
            take_chance(self.start, Stream(1))
        machine, wording = self.start.machine, self.start.program.wording
        out = (one for one in machine.variables if one.name == "out")
        seats = (wording.address(one, one.base + n) for one in out for n in range(machine.players))
        self.places = {place.name: place for place in (*wording.addresses, *seats)}
        self.pieces = [plain(variety.attributes) for variety in machine.varieties]
        self.varieties = {piece: variety for variety, piece in enumerate(self.pieces)}

    def enter(self, phase, given):
        """The game as far as it goes by itself. Zones that are not given stay as they are."""
        game = self.start.copy()
        for name, held in given.items():
            place = self.places[name]
            if isinstance(place.storage, Zone):
                cells = Cells(place.zone)
                cells.clear(game.state, place.at)
                cells.add(game.state, place.at, map(self.varieties.get, held))
            else:
                game.state[place.at] = int(held)
        game.advance(game.machine.phases[phase])
        return game

    def read(self, game, name):
        """A number, or a zone's pieces: a stack's from the top down."""
        place = self.places[name]
        if not isinstance(place.storage, Zone):
            return game.state[place.at]
        return [self.pieces[piece] for piece in Cells(place.zone).contents(game.state, place.at)]

    def moves(self, game):
        """Each legal move by its name, or with a pick by its name and what is picked."""
        found = {}
        for choice in game.legal(game.deciders[0]):
            menu = game.menus[choice.offer]
            found[(menu.move, *choice.picks) if choice.picks else menu.move] = choice
        return found


def extending(write, game, text):
    return load(write(f"extends: {game}\n{text}"))


def moves_of(positions, game):
    """With each pick as a card."""
    return {
        move if isinstance(move, str) else (move[0], positions.pieces[move[1]]): choice
        for move, choice in positions.moves(game).items()
    }
