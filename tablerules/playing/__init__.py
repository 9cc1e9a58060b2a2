"""A table of players, a game in progress, and its log.

The fronts talk to `live_game.LiveGame`, and never to the interpreter. These are the types in which
it answers.
"""

from interpreter.play import events
from interpreter.play.captions import Caption, Refusal
from interpreter.play.errors import TooLate
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.play.halting import halted_when
from interpreter.play.knowledge import REFEREE, TableView, Viewer
from interpreter.play.log_format import Record, as_record, logged, numbered, offered_value
from interpreter.play.moves import Choice
from interpreter.play.offered import OfferedMove
from interpreter.play.replay import LogError
from interpreter.play.script import Rolls, spells, words
from interpreter.play.speaker import Total
from interpreter.play.values import Address, Named, Piece, Player, Value, as_json

__all__ = [
    "DEFAULT_MAX_STEPS",
    "REFEREE",
    "Address",
    "Caption",
    "Choice",
    "LogError",
    "Named",
    "OfferedMove",
    "Piece",
    "Player",
    "Record",
    "Refusal",
    "Rolls",
    "TableView",
    "TooLate",
    "Total",
    "Value",
    "Viewer",
    "as_json",
    "as_record",
    "events",
    "halted_when",
    "logged",
    "numbered",
    "offered_value",
    "spells",
    "words",
]
