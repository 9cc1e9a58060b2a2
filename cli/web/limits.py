"""The web table's limits, and the error that names one. docs/serve.md lists them."""

from cli.prose.language import ENGLISH, Language

MAX_TABLES = 500  # Open at once. The others wait on disk.
MAX_ONLOOKERS = 50  # Connections to one table without a seat.
MAX_ABSENT = 200  # People on one table's list who have no page open.
MAX_DEVICES = 4  # Connections to one seat. A further one ends the oldest, which may well be dead.
MAX_NAME = 24  # Characters.
MAX_MESSAGE = 16 * 1024  # Bytes.
MAX_BRACKETS = 600  # In one message, which also bounds its nesting.
MESSAGES_A_SECOND = 20
BURST = 40  # Messages at once, before the rate counts.
MAX_REFUSED = 100  # Messages past the rate, before the connection is closed.
MAX_UNSENT = 500  # Messages that wait for a client which has stopped reading.
SECONDS_TO_GREET = 10
SECONDS_TO_CLOSE = 600  # A table that no one has been at for this long makes room for others.
ROUND_SECONDS = range(1, 601)
DEFAULT_ROUND_SECONDS = 15
SECONDS_IDLE = 20  # After these, any player can call in a bot for one whom all are waiting for.
SECONDS_TO_FOLLOW = 15  # For the others, once one player has gone on from a hold.
MAX_SEARCHES = 8  # At once. With more threads than cores, a short search passes a long one.
MAX_LEARNING = 2  # Games that are learnt at once.
MAX_EFFORT = 10_000  # That a host can ask of `smart`, unless the server was started with more.


class Refusal(Exception):
    """A request is turned down, in words for the person who made it. Nothing has changed.

    `reason` is a sentence of the catalogues if a player can meet it, and `values` fill it.
    """

    def __init__(self, reason: str, status: int = 400, /, **values: object) -> None:
        self.reason, self.status, self.values = reason, status, values
        super().__init__(self.worded(ENGLISH))

    def worded(self, lang: Language) -> str:
        return lang.text(self.reason, **self.values)


class Late(Refusal):
    """A tap was meant for a piece or a round that has gone. It costs nothing."""
