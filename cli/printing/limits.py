"""Every limit on printing, with its reason. docs/print.md lists them."""

MAX_CARDS = 2_000  # With their copies. That is over 200 sheets of poker cards.
MAX_FACES_AND_TOKENS = 2_000
MAX_CARD_TEXT = 3_000  # Characters. Half of that already needs a magnifying glass.
MAX_RULES_TEXT = 300_000  # Characters, or about a hundred pages.
SMALLEST_READABLE = 6  # Points. Smaller text is printed all the same, with a warning.

MAX_PICTURE_BYTES = 30 * 2**20
MAX_PIXELS = 50_000_000  # A small file can stand for billions.
PICTURE_DPI = 400  # No home printer shows more, and photographs would make the file huge.

# A small SVG can ask for any amount of work, so the typesetter is ended when it passes these.
MAX_PICTURE_SECONDS = 5  # Of processor time, so a busy machine refuses no more than an idle one.
MAX_PICTURE_MEMORY = 500 * 2**20
MAX_SECONDS = 300
MAX_MEMORY = 2 * 2**30
