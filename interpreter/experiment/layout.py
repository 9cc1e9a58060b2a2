"""The memory that the experiment's native code shares with Python."""

from itertools import accumulate

from interpreter.machine.machine import Machine

ENDED, PAUSED, UNFINISHED, FAILED, HALTED = range(5)  # Why play has stopped.

# A game's time is counted in ticks: one for each phase that begins, and each decision.
# After the machine's own state come the node, the ticks, the phases and the random stream.
AT, TICKS, PHASES, STREAM, TAIL = range(5)

# The record of a game or a playout. Each seat's share of the win follows, and then each score.
# `WORK` goes by the rules, and `LOOPS` by the native code.
# `SINGLE` counts the decisions with one legal move. People wait for `PAUSES`, and for the `GLANCES`
# that have one legal move; in a round in which all decide at once, that is one for all.
STATUS, DRAWN, WORK, LOOPS, LENGTH, DEALS, TURNS = range(7)
ROLLS, PAUSES, GLANCES, DECISIONS, SINGLE, SEATS = range(7, 13)

# A row of the log is about one option at one moment: about its move, or a thing that it picks.
GAME, TICK, MOVER, DRAW, OPTION, SUBJECT, ROW = range(7)
# A row with this subject has the option that was taken, and as its draw how many there were.
WHOLE_DECISION = -1
MOST_ROWS = 2**15  # Of one game. Later moments are passed over.

# A job plays a game again up to a tick, and on from there with its own luck. It starts with an
# option, or with the bot's own choice among all moves or within one. Or it only reads the scores.
JOB_GAME, JOB_TICK, JOB_START, JOB_LUCK, JOB = range(5)
OWN_CHOICE, SCORES_ONLY, WITHIN_MOVE = -1, -2, -3  # The last less the number of the move.

ALWAYS = 2**32  # As a rate, or a chance of slipping.


class Layout:
    """Where each field of the book lies, which holds one thread's settings and counts."""

    def __init__(self, machine: Machine, subjects: int) -> None:
        self.record = SEATS + 2 * machine.players
        self.lengths = {
            "longest": 1,  # In phases.
            "watching": 1,
            "game": 1,
            "salt": 1,  # For the draws by which moments are logged.
            "rows": 1,
            "last_row": 1,
            "serial": 1,  # Of the decision, so that it counts once for each subject.
            "decision_rate": 1,
            "slip": machine.players,
            "by_policy": machine.players,
            "reached": len(machine.nodes),
            **dict.fromkeys(("rate", "offered", "taken", "made"), subjects),
            **dict.fromkeys(("offered_at", "taken_at"), subjects),
        }
        *starts, self.size = accumulate(self.lengths.values(), initial=0)
        self.starts = dict(zip(self.lengths, starts, strict=True))
