"""Every limit of the language, with its reason. docs/limits.md lists them for authors."""

import sys

FORMAT = 1  # The newest language version that this release reads.

MAX_FILE_BYTES = 1024 * 1024
MAX_NESTING = 64
MAX_YAML_NODES = 200_000  # Counted with aliases expanded, which is what stops an alias bomb.
MAX_YAML_TEXT = 8_000_000  # Characters, likewise: a few aliases can repeat one long text.
MAX_CELLS = 200_000  # Of all card lists. Short rows are filled up, so a small file can have many.
MAX_COLUMNS = 1_000  # Of a card list. Each becomes an attribute with a type of its own.
MAX_WORKBOOK_BYTES = 20 * 2**20  # More than a card list's, since designers paste their art in.
MAX_UNPACKED_BYTES = 32 * 2**20  # Of a workbook without its pictures. MAX_CELLS take about 10 MB.
MAX_SHEET_AREA = 2_000_000  # From A1 to the last row and column in use. Empty cells take room too.
MAX_WORKBOOK_MEMORY = 200 * 2**20  # These two stop whatever else a small workbook may expand to.
MAX_WORKBOOK_SECONDS = 1.5  # Of processor time, so a busy machine refuses no more than an idle one.
MOST_COMPLAINTS = 10  # Of one sort in a list. A slip in every row needs no thousand messages.
MAX_WORDS = 50_000  # In one statement or expression, whose tree takes a kilobyte a word.
MAX_ALL_WORDS = 100_000  # In all of them, since each copy that an alias makes is checked afresh.
MAX_TEXT = 2_000  # Characters in one text of the author's words, which is read at a table.
MAX_LINES = 2_000  # Places where a line hangs. Each is checked there, and may be on many steps.
MAX_EXTENDS = 16
MAX_PLAYERS = 100
MAX_PIECES = 10_000

# Numbers take 32 bits, so a product fits a 64-bit slot and words can be coded above them.
MAX_NUMBER = 2**31 - 1
MIN_NUMBER = -(2**31)

MAX_RANGE = 10_000  # Numbers in one `a..b`, which may become faces, zones or legal moves.
MAX_FACES = 1_000  # A heap keeps a count for each face.
MAX_WEIGHT = 1_000_000  # Of all the faces of a die, so that several dice fit one random word.
MAX_CALL_DEPTH = 16  # Definitions within definitions, and moves within moves.
MAX_ACTION_DEPTH = 32  # Actions and effects that come back to themselves. Each level takes state.
MAX_NAMED_CARDS = 64  # With a state, by all the steps that are under way at one moment.
MAX_POOL = 62  # Pieces among which a question looks for sets. A set is one number, a bit for each.
RANKING_BITS = 62  # A ranking by several things is one number too.
MAX_MACHINE = 200_000  # Nodes and terms, once definitions and moves are written out at each use.
MAX_STATE = 1_000_000  # Integers in a game's state.
MAX_MOVES = 100_000  # Candidates tried for one move at one decision.
MAX_FIGURES = 1_000  # Of all measures per player, key or card. Each is a piece of native code.
MAX_EFFORT = 1_000_000  # Playouts for one decision of the `smart` bot: several seconds at least.
MAX_WAYS = 2**44  # To take one set blind. So many for each candidate still add up within 63 bits.

# Work within one phase. A pass of a loop runs whole steps, so it costs more than a look at a piece.
MAX_WORK = 2_000_000
LOOP_WORK = 20


def make_room_to_recurse() -> None:
    """Let Python follow the deepest rules that the limits allow; its default stops far sooner."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 50_000))
