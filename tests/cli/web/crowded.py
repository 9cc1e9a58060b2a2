"""The most crowded decisions of a game, found without a browser, and a screen's faults."""

from collections import defaultdict

PHONES = [(360, 640), (390, 664), (740, 360)]

# A thing is whole if it lies in the window, and nothing hides or clips it.
COMPLAINTS = """() => {
    const found = [];
    const all = (selector) => [...document.querySelectorAll(selector)];
    const drawn = (node) => node.offsetWidth > 0 || node instanceof SVGElement;
    const complain = (node, what) => found.push(`${node.ariaLabel ?? node.textContent} ${what}`);
    const taps = all(".felt :is([role=button], button.entry), .actions :is(button, select)");
    const needed = all(`.mine [data-large] .piece, .middle [data-large] .piece, .thrown .piece,
        [data-lie=row] .piece, .middle .value, .seat .values > .value, .plate, .prompt:not(:empty),
        .entry, .track`);
    const others = all(".felt .piece, .caption").filter(drawn);
    for (const node of new Set([...taps, ...needed, ...others])) {
        const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
        const frame = node.closest(".felt, .controls").getBoundingClientRect();
        if (!drawn(node)) complain(node, "is folded away");
        else if (left < Math.max(0, frame.left) || right > Math.min(innerWidth, frame.right) + 1 ||
            top < frame.top || bottom > Math.min(innerHeight, frame.bottom) + 1)
            complain(node, "is out of view");
        else if (taps.includes(node)) {
            const spots = [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];
            const hit = ([x, y]) => document.elementFromPoint(left + x * width, top + y * height);
            if (!spots.every((spot) => node.contains(hit(spot)))) complain(node, "is covered");
            // To roll, any die or the button will do.
            const least = document.querySelector(".play[data-for=roll]") ? 24 : 32;
            if (Math.min(width, height) < least) complain(node, `is only ${width} by ${height}`);
        }
    }
    for (const node of all("html, .stage, .felt, .controls"))
        if (node.scrollHeight > node.clientHeight + 1 || node.scrollTop)
            found.push(`${node.className || "the page"} scrolls`);
    const isOnCard = (part) => drawn(part) && getComputedStyle(part).visibility === "visible" &&
        part.offsetTop >= 0 &&
        part.offsetTop + part.offsetHeight <= part.closest(".card").clientHeight + 1;
    for (const text of all(".felt :is(.says, .terms):not(:empty)")) {
        const card = text.closest(".card");
        const hasSign = drawn(card.querySelector(".more"));
        if (drawn(card.querySelector(".facts")) && !isOnCard(text) && !hasSign)
            complain(card, "has its text cut off without a sign");
    }
    for (const part of all(":is([data-large], [data-needed]):not([hidden]) :is(.name, .fact > b)"))
        if (!isOnCard(part)) complain(part.closest(".card"), `has lost its ${part.textContent}`);
    if (!taps.length) found.push("nothing can be tapped");
    return found;
}"""


def _crowds(match):
    """How full the whole table is, and how full the hand and the middle are."""
    sizes = {
        zone.name: len(pieces) + 3 * len({piece.variety for piece in pieces if piece.attributes})
        for zone, pieces in match.game.view(0).zones.items()
    }
    moves = match.moves.get(0, ())
    picked = {pick.zone.name for move in moves for pick in move.picks if pick.zone}
    near = sum(size for name, size in sizes.items() if name in picked or "." not in name)
    return sum(sizes.values()) + len(moves), near + len(moves)


def crowded_decisions(match, steps):
    """Bots play on from `match`. For each set of moves that seat 1 meets, its fullest tables."""
    met = defaultdict(list)
    for _ in range(steps):
        if match.game.is_over:
            break
        if 0 in match.awaited:
            met[frozenset(move.name for move in match.moves.get(0, ()))].append(match)
        match = match.by_bot(match.awaited[-1]) if match.awaited else match.settled()
    crowds = {match: _crowds(match) for alike in met.values() for match in alike}
    fullest = {
        max(alike, key=lambda match, way=way: crowds[match][way]): None
        for alike in met.values()
        for way in (0, 1)
    }
    return sorted(fullest, key=lambda match: crowds[match][1], reverse=True)
