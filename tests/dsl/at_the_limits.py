"""For each limit, a way to write a game of any size. Tests and benchmarks/limits.py share these."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.dsl.reading.cards import workbooks


class Limit(NamedTuple):
    """`most` is the largest size that plays, and `refused` the next, unless it is given."""

    most: int
    said: str
    files: Callable[[int], str | dict[str, str | bytes]]
    refused: int = 0

    def write(self, folder, size):
        made = self.files(size)
        for name, text in ({"game.yaml": made} if isinstance(made, str) else made).items():
            Path(folder, name).write_bytes(text if isinstance(text, bytes) else text.encode())

    @property
    def past(self):
        return self.refused or self.most + 1


def game(more="", do="[]", players=1):
    return (
        f"game: Edge\nplayers: {players}\nend: {{winner: you}}\n"
        f"phases:\n  only:\n    next: end\n    do: {do}\n{more}\n"
    )


def listed(text):
    return {"game.yaml": game("cards: {card: {file: cards.csv}}"), "cards.csv": text}


def booked(data):
    return {"game.yaml": game("cards: {card: {file: cards.xlsx}}"), "cards.xlsx": data}


def joined(pattern, count, between=", "):
    return between.join(pattern.format(n=n, next=n + 1) for n in range(count))


def in_a_variant(yaml):
    """A variant that is not applied is read and no more. With it, a game has 23 other nodes."""
    return game(f"variants: {{unused: {{define: {yaml}}}}}")


def aliased(nodes):
    rows, rest = divmod(nodes - 23, 1000)
    return in_a_variant(f"[&row [{joined('0', 999)}]{', *row' * (rows - 1)}{', 0' * rest}]")


def long_aliases(letters):
    rows, rest = divmod(letters - 67, 100_000)
    return in_a_variant(f"[&long {'x' * 100_000}{', *long' * (rows - 1)}, '{'x' * rest}']")


def chain(links):
    files = {f"{n}.yaml": f"extends: {n + 1}.yaml" for n in range(1, links)}
    return {"game.yaml": "extends: 1.yaml", **files, f"{links}.yaml": game()}


def definitions(depth, body="d{next} + 1"):
    return f"define: {{{joined('d{n}: ' + body, depth - 1)}, d{depth - 1}: v}}\nvalues: {{v: 0}}"


def moves(depth):
    within = joined("m{n}: {{do: choose m{next}}}", depth - 1)
    return game(f"moves: {{{within}, m{depth - 1}: {{}}}}", "choose m0")


def chips(count):
    zone = "tokens: {chip: {}}\nzones: {pot: {holds: chip}}"
    return game(f"{zone}\nsetup: put {count} chip in pot")


def picks(count):
    """The first pick's candidates count too, so each of them brings `9999 + 1`."""
    second = f"b in 1..(if a <= 9 then 9999 else {count - 90_001})"
    return game(f"moves: {{m: {{pick: [a in 1..10, {second}]}}}}", "choose m")


def valued(expression):
    return game("values: {v: 0}", f"set v to {expression}")


LIMITS = {
    "rule file": Limit(2**20, "limit of 1 MB", lambda n: game().ljust(n, "#")),
    "card list": Limit(2**20, "limit of 1 MB", lambda n: listed("name\nAce".ljust(n, "\n"))),
    "YAML nesting": Limit(64, "64 levels", lambda n: in_a_variant("[" * (n - 3) + "]" * (n - 3))),
    "nesting by alias": Limit(
        64, "64 levels", lambda n: in_a_variant(f"[&deep {'[' * (n - 5)}{']' * (n - 5)}, [*deep]]")
    ),
    "brackets": Limit(64, "64 levels", lambda n: valued("(" * n + "v" + ")" * n)),
    "minus signs": Limit(64, "64 levels", lambda n: valued("- " * n + "v")),
    "YAML nodes": Limit(200_000, "200,000 YAML nodes", aliased),
    "YAML text": Limit(8_000_000, "8,000,000 characters", long_aliases),
    "flat sum": Limit(
        50_000, "50,000", lambda n: valued("- " * (n % 2) + "v" + " + v" * (n // 2 - 2))
    ),
    "all words": Limit(
        100_000,
        "100,000 words",
        # Lines of help count too, and are quicker to play than steps. `game` has two more words.
        lambda n: game(
            f"moves: {{a: {{help: {'x ' * 50_000}}}, b: {{help: {'x ' * (n - 50_002)}}}}}"
        ),
    ),
    "columns": Limit(
        1000, "limit of 1,000", lambda n: listed(f"{joined('c{n}', n)}\n{joined('1', n)}")
    ),
    "workbook": Limit(20 * 2**20, "limit of 20 MB", lambda n: booked(workbooks.of_size(n))),
    "unpacked workbook": Limit(
        32 * 2**20, "limit of 32 MB", lambda n: booked(workbooks.unpacking_to(n))
    ),
    "area of a sheet": Limit(
        20_000, "2,000,000 cells", lambda n: booked(workbooks.with_a_cell_at(f"CV{n}"))
    ),
    "extends": Limit(16, "limit of 16", chain),
    "players": Limit(100, "100 players", lambda n: game(players=n)),
    "pieces": Limit(10_000, "limit of 10,000", chips),
    "cards in a list": Limit(
        10_000, "10,000 pieces", lambda n: listed("name,n\n" + joined("c{n},{n}", n, "\n"))
    ),
    "cards inline": Limit(
        10_000, "10,000 pieces", lambda n: game(f"cards: {{c: {{list: [{{n: 1, copies: {n}}}]}}}}")
    ),
    "cards by product": Limit(
        100, "10,000 pieces", lambda n: game(f"cards: {{c: {{each: {{a: 1..100, b: 1..{n}}}}}}}")
    ),
    "cells": Limit(2000, "200,000", lambda n: listed(joined("c{n}", 100) + "\nx,y" * n)),
    "greatest number": Limit(2**31 - 1, "2,147,483,647", valued),
    "greatest sum": Limit(2**31 - 1, "2,147,483,647", lambda n: valued(f"v + {n - 5} + 5")),
    "least number": Limit(2**31, "2,147,483,648", lambda n: game(f"dice: {{d: [-{n}]}}")),
    "range": Limit(10_000, "10,000 numbers", lambda n: valued(f"count(1..{n})")),
    "faces": Limit(1000, "1,000 different faces", lambda n: game(f"dice: {{d: 1..{n}}}")),
    "weights": Limit(
        10**6, "1,000,000", lambda n: game(f"dice: {{d: {{faces: 1..2, weights: [1, {n - 1}]}}}}")
    ),
    "definitions": Limit(16, "limit of 16", lambda n: game(definitions(n), "set v to d0")),
    "moves within moves": Limit(16, "limit of 16", moves),
    "legal moves": Limit(100_000, "limit of 100,000", picks),
    # These three count the compiler's own cells and parts too, so they are not met to the unit.
    "state": Limit(
        9990,
        "1,000,000 numbers",
        lambda n: game(f"values: {{v: {{per: player, index: 1..{n}}}}}", players=100),
        refused=10_000,
    ),
    "work": Limit(
        99_000,
        "limit on work",
        lambda n: game("values: {v: 0}", f"[{{while: v < {n}, do: add 1 to v}}]"),
        refused=100_001,
    ),
    "parts": Limit(
        150,
        "200,000 parts",
        lambda n: game(
            f"define: {{d: {joined('v', 1000, ' + ')}}}\nvalues: {{v: 0}}",
            f"set v to {joined('d', n, ' + ')}",
        ),
        refused=200,
    ),
}

_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
FAR_PAST = {
    "alias bomb": Limit(
        30,
        "200,000 YAML nodes",
        lambda n: _BOMB + joined("a{next}: &a{next} [" + "*a{n}, " * 9 + "]", n, "\n"),
    ),
    "merge bomb": Limit(
        30,
        "200,000 YAML nodes",
        lambda n: "a0: &a0 {x: 1}\n" + joined("a{next}: &a{next} {{<<: [*a{n}, *a{n}]}}", n, "\n"),
    ),
    "nodes without aliases": Limit(500_000, "200,000 YAML nodes", lambda n: f"a: [{'1,' * n}]"),
    "aliased steps": Limit(
        400,
        "100,000 words",
        lambda n: game(do=f"[&a {{do: [{joined('reverse', n)}]}}{', *a' * n}]"),
    ),
    "large parents": Limit(
        150_000,
        "200,000 YAML nodes",
        lambda n: {"game.yaml": "extends: base\n" + aliased(n), "base.yaml": aliased(n)},
    ),
    "one list many times": Limit(
        300,
        "200,000 cells",
        lambda n: {
            "game.yaml": game(f"cards: {{{joined('c{n}: {{file: cards.csv}}', n)}}}"),
            "cards.csv": "name,n\n" + joined("c{n},{n}", 1000, "\n"),
        },
    ),
    "zip bomb": Limit(2**27, "limit of 32 MB", lambda n: booked(workbooks.unpacking_to(n))),
    "zip bomb that lies": Limit(2**26, "damaged", lambda n: booked(workbooks.understating(n))),
    "last cell of a sheet": Limit(
        2**20 - 1, "limit", lambda n: booked(workbooks.with_a_cell_at(f"XFD{n}"))
    ),
    "sparse sheet": Limit(
        900_000, "limit of 200 MB", lambda n: booked(workbooks.with_a_cell_at(f"CV{n}"))
    ),
    "sparse .xls": Limit(65_000, "limit of 200 MB", lambda n: booked(workbooks.sparse_xls(n))),
    "repeats in an .ods": Limit(10**6, "limit", lambda n: booked(workbooks.repeating_ods(n))),
    "one text many times": Limit(5000, "limit", lambda n: booked(workbooks.sharing_a_text(n))),
    "long sheet": Limit(200_000, "10,000 pieces", lambda n: booked(workbooks.repeating_ods(n, 1))),
    "full sheet": Limit(2300, "200,000 cells", lambda n: booked(workbooks.repeating_ods(n))),
    "open brackets": Limit(10**6, "64 levels", lambda n: "a: " + "[" * n),
    "round brackets": Limit(500_000, "limit", lambda n: valued("(" * n + ")" * n)),
    "endless sum": Limit(500_000, "50,000", lambda n: valued("v" + "+v" * n)),
    "short rows": Limit(500_000, "10,000 pieces", lambda n: listed("name\n" + "x\n" * n)),
    "wide rows": Limit(500_000, "1,000", lambda n: listed("a," * n + "\nx" * 100)),
    "cards one by one": Limit(
        10_000,
        "10,000 pieces",
        lambda n: game(f"cards: {{c: {{list: [{joined('{{n: {n}}}', n)}]}}}}"),
    ),
    "huge product": Limit(
        9,
        "10,000 pieces",
        lambda n: game(f"cards: {{c: {{each: {{{joined('a{n}: 1..9999', n)}}}}}}}"),
    ),
    "a billion chips": Limit(10**9, "limit of 10,000", chips),
    "endless loop": Limit(0, "limit on work", lambda n: game(do="[{while: true, do: reverse}]")),
    "subsets": Limit(
        40,
        "limit of 100,000",
        lambda n: game(
            f"cards: {{c: {{each: {{n: 1..{n}}}}}}}\nzones: {{z: {{holds: c}}}}\n"
            "setup: put c in z\nmoves: {m: {pick: some cards in z}}",
            "choose m",
        ),
    ),
    "definition bomb": Limit(
        15,
        "200,000 parts",
        lambda n: game(definitions(n, " + ".join(["d{next}"] * 9)), "set v to d0"),
    ),
}
