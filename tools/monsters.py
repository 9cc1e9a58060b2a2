"""One monster card, or one face of the body-part die, as SVG.

Cards are counted in a hurry on a phone, so each part has one look throughout the deck: eyes are
white, arms leave the sides and end in yellow hands, legs go down into red boots, and donuts lie
on a shelf of their own. Nothing else sticks out of a body, and nothing else is round. Shape,
colour, markings and mouth follow from the name, so one edited row redraws one picture.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from typing import TypeVar
from xml.sax.saxutils import escape

Point = tuple[float, float]
Option = TypeVar("Option")

MOST = {"eyes": 6, "arms": 6, "legs": 6, "donuts": 4}  # More would not fit at a countable size.
SIGNATURE = "<!-- Drawn by tools/draw_monsters.py. -->"

INK, HAND, BOOT = "#2b2140", "#ffd21f", "#e5342b"
# Skin, markings and background. None is near the yellow of hands or the red of boots.
COLOURS = [
    ("#6cc84a", "#a9e58c", "#eefae6"),
    ("#2fbfae", "#8ce6da", "#e3f8f5"),
    ("#4aa8f5", "#a3d4fc", "#e7f3fe"),
    ("#8f8cf7", "#c4c2fd", "#eeeeff"),
    ("#b874e8", "#dcb5f7", "#f6edfd"),
    ("#f583c3", "#fcc0e1", "#feeef7"),
    ("#8fa7bd", "#c8d6e2", "#eff3f7"),
    ("#3fb877", "#93e0b6", "#e7f8ef"),
    ("#5fd0e8", "#b5edf8", "#e8f9fd"),
]
ICINGS = ["#ff6fae", "#7a4524", "#a566e0"]

MIDDLE = (50.0, 69.0)
# How square the body is, how much wider at the bottom, and the number and depth of its ripples.
SHAPES = [
    (2.3, 0.04, 0, 0.0),
    (4.2, 0.0, 0, 0.0),
    (2.7, 0.16, 0, 0.0),
    (2.8, -0.14, 0, 0.0),
    (2.6, 0.0, 11, 0.09),
    (2.7, 0.05, 22, -0.1),
    (3.4, 0.08, 16, 0.06),
]
# Each eye's offset from the middle of the face, and the radius of them all.
EYES: list[tuple[list[Point], float]] = [
    ([], 0),
    ([(0, 0)], 12),
    ([(-10.5, 0), (10.5, 0)], 9),
    ([(0, -7.5), (-10.5, 7), (10.5, 7)], 7.8),
    ([(-9, -8), (9, -8), (-9, 8.5), (9, 8.5)], 7.2),
    ([(-8.2, -7), (8.2, -7), (-15.6, 7.5), (0, 7.5), (15.6, 7.5)], 6.6),
    ([(x, y) for y in (-6.5, 8) for x in (-14.4, 0, 14.4)], 6.2),
]
# For one, two and three arms on a side: the heights of each shoulder and hand.
ARMS: list[list[list[Point]]] = [
    [[]],
    [[(72, 52)], [(70, 84)], [(72, 62)]],
    [[(63, 46), (79, 84)], [(64, 52), (80, 77)]],
    [[(57, 41), (71, 67), (84, 93)]],
]

OPEN_MOUTHS = [
    f'<path d="M-11-2Q0 0 11-2Q9 8 0 8T-11-2Z" fill="{INK}"/>'
    '<path d="M-4.5 5.2Q0 1.5 4.5 5.2Q0 8.5-4.5 5.2Z" fill="#ff8fa8" stroke="none"/>',
    f'<path d="M-13-2H13Q10 8 0 8T-13-2Z" fill="{INK}"/>'
    '<path d="M-9-1.5l3 4 3-4 3 4 3-4 3 4 3-4Z" fill="#fff" stroke="none"/>',
]
# On a monster without eyes, one of these would pass for a closed eye.
SMILES = [
    '<path d="M-11-1Q0 10 11-1" fill="none" stroke-width="2.4"/>',
    '<path d="M-4 3v5h8v-5M0 3v5" fill="#fff" stroke-width="1.2"/>'
    '<path d="M-11-1Q0 7 11-1" fill="none" stroke-width="2.2"/>',
    '<path d="M-8 1l2.5 6 3-4M8 1l-2.5 6-3-4" fill="#fff" stroke-width="1.2"/>'
    '<path d="M-12-2Q0 8 12-2" fill="none" stroke-width="2.2"/>',
    '<path d="M0 3v3a3.5 3.5 0 0 0 7 0v-5" fill="#ff8fa8" stroke-width="1.4"/>'
    '<path d="M-11 0Q0 7 11-2" fill="none" stroke-width="2.2"/>',
    '<path d="M-10 0Q-5 8 0 1Q5 8 10 0" fill="none" stroke-width="2.2"/>',
]
# Clipped to the body. No spots, which would pass for eyes.
MARKINGS = [
    "M15 105V86Q50 66 85 86V105Z",
    "M15 42H85v6H15ZM15 55H85v6H15ZM15 68H85v6H15ZM15 81H85v6H15ZM15 94H85v6H15Z",
    "M15 30V50l9 7 8-9 9 8 9-9 9 9 9-8 8 9 9-7V30Z",
    "M15 105V80q6-6 12 0t12 0 11 0 11 0 12 0 12 0V105Z",
    "M39 30H61Q68 69 61 105H39Q32 69 39 30Z",
    "M15 74l22 5-22 5ZM15 86l24 3-24 7ZM85 74l-22 5 22 5ZM85 86l-24 3 24 7ZM45 30l5 18 5-18Z",
]


def card(name: str, eyes: int, arms: int, legs: int, donuts: int) -> str:
    """5 wide by 7 high, like a playing card."""
    pick = _picker(name)
    skin, marking, background = pick("colour", COLOURS)
    outline, side = _outline(*pick("shape", SHAPES)), pick("side", [-1, 1])
    gaze: Point = pick("gaze", [(0, 0), (0.2, 0.1), (-0.2, 0.1), (0.12, -0.18), (-0.12, -0.18)])
    places, radius = EYES[eyes]
    mouth = pick("mouth", OPEN_MOUTHS + SMILES * bool(eyes))
    height, size = (87, 1) if eyes > 2 else (81, 1.3) if eyes else (70, 1.5)
    return _svg(
        (100, 140),
        f"{name}: eyes {eyes}, arms {arms}, legs {legs}, donuts {donuts}",
        f'<rect width="100" height="140" rx="8" fill="{background}" stroke="none"/>',
        '<path d="M0 28V8Q0 0 8 0H92Q100 0 100 8V28Z" fill="#fff3d6" stroke="none"/>',
        '<path d="M0 28H100" stroke="#d9b36c"/>',
        *(_donut(50 + 24 * step, pick("icing", ICINGS)) for step in _spread(donuts)),
        '<rect x="8" y="131" width="84" height="4" rx="2" opacity=".1" stroke="none"/>',
        f'<g transform="translate(0 {0 if legs else 14})">',
        *_legs(legs, skin, side),
        *_arms((arms + 1) // 2, side, skin, pick),
        *_arms(arms // 2, -side, skin, pick),
        f'<clipPath id="body"><path d="{outline}"/></clipPath>',
        f'<path d="{outline}" fill="{skin}" stroke="none"/>',
        f'<path d="{pick("markings", MARKINGS)}" fill="{marking}" stroke="none" '
        'clip-path="url(#body)"/>',
        f'<path d="{outline}" fill="none" stroke-width="2"/>',
        *(_eye(50 + x, 62 + y, radius, gaze) for x, y in places),
        f'<g transform="translate(50 {height}) scale({size})">{mouth}</g></g>',
    )


def die_faces() -> dict[str, str]:
    """One eye, arm or leg, as the cards draw it."""
    skin = COLOURS[0][0]
    parts = {
        "eyes": _eye(20, 20, 14, (0, 0)),
        "arms": _arm((8, 33), (20, 32), (23, 16), skin, size=1.35),
        "legs": _leg((17, 6), (17, 27), 1, skin, size=1.45),
    }
    return {name: _svg((40, 40), name, part) for name, part in parts.items()}


def _picker(name: str) -> Callable[[str, Sequence[Option]], Option]:
    def pick(what: str, options: Sequence[Option]) -> Option:
        digest = hashlib.sha256(f"{what} of {name}".encode()).digest()
        return options[int.from_bytes(digest) % len(options)]

    return pick


def _svg(size: tuple[int, int], title: str, *parts: str) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" '
        f'stroke="{INK}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([opening, SIGNATURE, f"<title>{escape(title)}</title>", *parts, "</svg>\n"])


def _at(*numbers: float) -> str:
    return " ".join(f"{round(number, 1) + 0.0:g}" for number in numbers)


def _spread(count: int) -> list[float]:
    """Steps of one, centred on zero."""
    return [number - (count - 1) / 2 for number in range(count)]


def _outline(squareness: float, flare: float, ripples: int, depth: float) -> str:
    """A superellipse in curved pieces, which bulge out for a cloud and sag in for fur."""

    def point(turn: float, reach: float) -> str:
        across, down = math.sin(turn * math.tau), -math.cos(turn * math.tau)
        reach /= (abs(across / 25.5) ** squareness + abs(down / 31) ** squareness) ** (
            1 / squareness
        )
        x, y = across * reach, down * reach
        return _at(MIDDLE[0] + x * (1 + flare * y / 31), MIDDLE[1] + y)

    count = ripples or 32
    corner, control = 1 - depth / 2, (1 + depth * 1.3) / math.cos(math.pi / count)
    curves = (
        f"Q{point((n + 0.5) / count, control)} {point((n + 1) / count, corner)}"
        for n in range(count)
    )
    return f"M{point(0, corner)}{''.join(curves)}Z"


def _eye(x: float, y: float, radius: float, gaze: Point) -> str:
    return (
        f'<g class="eye" transform="translate({_at(x, y)}) scale({radius / 10:g})">'
        f'<circle r="10" fill="#fff" stroke-width="{_at(16 / radius)}"/>'
        f'<g transform="translate({_at(gaze[0] * 10, gaze[1] * 10)})" stroke="none">'
        f'<circle r="4.8" fill="{INK}"/><circle cx="1.7" cy="-1.7" r="1.4" fill="#fff"/></g></g>'
    )


def _limb(path: str, skin: str, size: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke-width="{_at(6.4 * size)}"/>'
        f'<path d="{path}" fill="none" stroke="{skin}" stroke-width="{_at(3.4 * size)}"/>'
    )


def _arms(
    count: int, side: int, skin: str, pick: Callable[[str, list[list[Point]]], list[Point]]
) -> list[str]:
    return [
        _arm((50 + side * 18, shoulder), (50 + side * 35, shoulder), (50 + side * 39, hand), skin)
        for shoulder, hand in pick(f"pose {side}", ARMS[count])
    ]


def _arm(shoulder: Point, elbow: Point, hand: Point, skin: str, size: float = 1) -> str:
    angle = math.degrees(math.atan2(hand[1] - elbow[1], hand[0] - elbow[0]))
    fingers = "M0 0L6.3 0M0 0L4.3 4.7M0 0L4.3-4.7M0 0L-.5-5.8"
    return (
        f'<g class="arm">{_limb(f"M{_at(*shoulder)}Q{_at(*elbow, *hand)}", skin, size)}'
        f'<g transform="translate({_at(*hand)}) rotate({_at(angle)}) scale({size:g})">'
        f'<path d="{fingers}" stroke-width="6"/><circle r="5.7" fill="{INK}" stroke="none"/>'
        f'<path d="{fingers}" stroke="{HAND}" stroke-width="3.4"/>'
        f'<circle r="4.4" fill="{HAND}" stroke="none"/></g></g>'
    )


def _legs(count: int, skin: str, side: int) -> list[str]:
    gap = min(22, 84 / max(count, 1))
    return [
        _leg(
            (50 + step * gap * 0.45, 90),
            (50 + step * gap, 128),
            (step > 0) - (step < 0) or side,
            skin,
            size=1 if count < 6 else 0.85,
        )
        for step in _spread(count)
    ]


def _leg(hip: Point, foot: Point, facing: int, skin: str, size: float = 1) -> str:
    ankle = foot[0] - facing * 2 * size
    path = f"M{_at(*hip)}Q{_at(ankle, (hip[1] + foot[1]) / 2, ankle, foot[1] - 4)}"
    return (
        f'<g class="leg">{_limb(path, skin, size)}'
        f'<path transform="translate({_at(*foot)}) scale({facing * size:g} {size:g})" '
        f'd="M-6-8H2V-2Q7-2 7 3V5H-6Z" fill="{BOOT}"/></g>'
    )


def _donut(x: float, icing: str) -> str:
    return (
        f'<g class="donut" transform="translate({_at(x)} 14)" fill="none">'
        '<circle r="6.9" stroke="#8a5420" stroke-width="8.4"/>'
        '<circle r="6.9" stroke="#eeb463" stroke-width="6.6"/>'
        f'<circle r="6.1" stroke="{icing}" stroke-width="4.8"/>'
        '<path d="M-1-6.5l1.8.6M5-3.5l.8 1.6M5 3.5l-1.4 1M-2 6l-1.5-.8M-6.3 0l.6-1.7" '
        'stroke="#fff" stroke-width="1.1"/></g>'
    )
