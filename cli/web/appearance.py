"""What the page needs to draw a game, from its rules alone. Nothing here depends on a position."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from cli.prose.language import ENGLISH
from cli.web.figures import SHEET, TOTAL
from cli.web.voice import Voice
from dsl.model.expressions import Apply
from dsl.model.ruleset import Holder, Variety
from dsl.model.walk import find
from tablerules.playing import Piece, as_json
from tablerules.playing.gestures import MOST_OF_A_ROW, move_shapes, zones_picked_from
from tablerules.playing.tracks import tracks

Pictures = Sequence[list[str]]  # As a table's record has them.


# By the program that tables of the same rules and size share.
_known = WeakKeyDictionary[object, dict[object, dict[str, Any]]]()


def appearance(voice: Voice, pictures: Pictures) -> dict[str, Any]:
    known, key = _known.setdefault(voice.table.program, {}), (voice.lang, *map(tuple, pictures))
    if key not in known:
        known[key] = _appearance(voice, pictures)
    return known[key]


def _appearance(voice: Voice, pictures: Pictures) -> dict[str, Any]:
    table, words = voice.table, voice.words
    rules, machine = table.ruleset.checked.rules, table.machine
    picked = zones_picked_from(machine)
    return {
        "throws": next((tray.storage.name for tray in table.knowledge.trays), None),
        **vocabulary(voice),
        "pieces": pieces(voice, pictures),
        "zones": [
            _holder(zone, "zones", voice)
            | {"holds": zone.holds, "stack": zone.stack, "top": zone.shows_top}
            | {"picked": zone.name in picked}
            | {"row": MOST_OF_A_ROW * (zone.name in table.stacks_read_through)}
            for zone in rules.zones.values()
        ],
        "values": [
            _holder(value, "values", voice)
            | {"sort": value.type.sort.name.lower(), "empty": rules.words.empty.get(value.name)}
            for value in rules.values.values()
        ]
        + _figures(voice),
        "moves": {
            name: shape | _move(name, shape["picks"], voice)
            for name, shape in move_shapes(rules, machine).items()
        },
        "tracks": tracks(machine),
        "neighbours": any(one.name in ("left", "right") for one in find(Apply, rules)),
        "teams": [
            {"name": name, "label": words.word(name, of="teams"), "seats": seats}
            for name, seats in rules.teams.items()
        ],
    }


def vocabulary(voice: Voice) -> dict[str, Any]:
    """The family of each kind, and the labels for the words that pieces and values show."""
    rules, words = voice.words.rules, voice.words
    shown = {*voice.table.machine.words, *rules.teams}
    for kind in rules.kinds.values():
        shown.update(kind.attributes)
        for variety in kind.varieties:
            shown.update(one for one in variety.attributes.values() if isinstance(one, str))
    labels = {word: words.label(word) for word in sorted(shown)}
    labels |= {kind: words.label(kind, 1, "kinds") for kind in rules.kinds}
    if voice.lang is not ENGLISH:
        labels |= {kind: voice.narrator.labels.noun(kind) for kind in rules.kinds}
    return {
        "families": {name: kind.family for name, kind in rules.kinds.items()},
        "labels": {word: label for word, label in labels.items() if label},
    }


def pieces(voice: Voice, pictures: Pictures) -> list[dict[str, Any]]:
    """By variety."""
    table, naming, found = voice.table, voice.narrator.naming, []
    files = {(kind, label): f"/pictures/{file}" for kind, label, file in pictures}
    for piece, variety in zip(table.pieces, table.machine.varieties, strict=True):
        picture = files.get((variety.kind, variety.name))
        entry = {"piece": as_json(piece), "text": naming.described(piece, True), "picture": picture}
        is_card = voice.words.rules.kinds[variety.kind].family == "cards"
        found.append(entry | (_card(piece, variety, voice) if is_card else {}))
    return found


def _card(piece: Piece, variety: Variety, voice: Voice) -> dict[str, Any]:
    """What is printed on it. `parts` are what its name was made from, and `marks` its state."""
    naming, words = voice.narrator.naming, voice.words
    face, fixed = naming.face(piece), variety.attributes.items()
    named = variety.attributes.get("name", "") != ""
    facts = face.facts if named else {k: v for k, v in fixed if k not in ("name", *variety.state)}
    name = words.attribute(piece, "name")
    printed = {
        "name": name if named else None,
        "facts": list(facts.items()),
        "parts": list(face.parts.items()),
        "says": face.text,
        "marks": words.piece(piece).removeprefix(name).strip(),
    }
    return {"card": printed, "order": naming.order(piece)}


def _holder(holder: Holder, section: str, voice: Voice) -> dict[str, Any]:
    words = voice.words
    return {
        "name": holder.name,
        "label": voice.narrator.labels.stored(holder.name),
        "help": words.help(holder.name, section),
        "hidden": holder.name in words.rules.words.hidden,
        "per_player": holder.per_player,
        "per_team": holder.per_team,
        "keys": [str(key) for key in holder.keys],
        "key_labels": {str(key): words.word(key) for key in holder.keys},
        "seen_by": holder.seen_by,
    }


def _figures(voice: Voice) -> list[dict[str, Any]]:
    """Described as values are. A sheet may come to have further rows, which are numbered."""
    words, given = voice.words, voice.words.rules.words
    plain = {"help": "", "per_team": False, "seen_by": "everyone", "sort": "number", "empty": None}
    found = [
        plain
        | {"name": TOTAL + name, "label": words.word(name), "total": True, "keys": []}
        | {"per_player": player is not None, "sort": value.type.sort.name.lower()}
        for name, player, value in voice.table.machine.script.totals
    ]
    lines = (line for hanging in given.lines.values() for line in hanging)
    if any(line.role == "entry" for line in lines):
        rows = {str(row): words.word(row) for row in given.sheet_rows}
        sheet = {"name": SHEET, "label": voice.lang.text("score sheet"), "per_player": True}
        found.append(plain | sheet | {"keys": list(rows), "key_labels": rows})
    return found


def _move(name: str, picks: list[dict[str, Any]], voice: Voice) -> dict[str, Any]:
    words, label = voice.words, voice.words.label(name, of="moves")
    if name == "choose player":
        label = label or voice.lang.text("choose player")
    elif name.startswith("choose "):  # A choice within a step, which has no name of its own.
        what = _pick(name.removeprefix("choose "), voice)
        label = label or voice.lang.text("choose {what}", what=what)
    return {
        "label": label or words.word(name),
        "help": words.help(name, "moves"),
        "token": words.rules.words.tokens.get(name),
        "picks": [
            one
            | {"label": _pick(one["name"], voice), "prompt": words.pick_prompt(name, one["name"])}
            for one in picks
        ],
    }


def _pick(name: str, voice: Voice) -> str:
    if label := voice.words.label(name):
        return label
    if name in ("card", "die"):
        return voice.narrator.labels.noun(name)
    return voice.lang.text("player") if name == "player" else voice.words.word(name)
