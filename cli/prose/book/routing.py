"""A `route` step, as a table from a die's face to a place."""

from cli.prose.book import groups, statements, things
from cli.prose.book.document import Item, item, table
from cli.prose.book.vocabulary import atom
from cli.prose.book.voice import Voice
from cli.prose.english import capital
from dsl.model import expressions as e
from dsl.model.steps import Route
from dsl.model.walk import find


def route(step: Route, voice: Voice) -> Item:
    rules, piece = voice.names.rules, voice.names.noun(step.zone.type.member)
    routing, dice = rules.routing[step.table], step.dice or step.zone
    inside = voice.calling(routing.player, things.noun(step.player, voice))
    kinds = (rules.kinds[kind] for kind in sorted((dice.type.of or dice.type).kinds))
    faces = dict.fromkeys(one.attributes["face"] for kind in kinds for one in kind.varieties)
    rows = [
        (atom(face), f"To {_destination(routing.places[face], step, inside)}")
        for face in faces
        if face in routing.places
    ]
    if len(rows) < len(faces):
        rows.append(("Anything else", "It stays where it is"))
    zones = find(e.InZone, *routing.places.values(), within=False)
    owners = (place.owner for place in zones if place.owner)
    passed = any(not (isinstance(o, e.Bound) and o.binder is routing.player) for o in owners)
    verb = (
        f"{statements.does(step, 'pass', voice)} on"
        if passed
        else statements.does(step, "move", voice)
    )
    if step.dice is None:
        text = f"{verb} each {piece} {things.place(step.zone, voice)}, by the face that it shows"
    else:
        source = things.noun(step.zone, voice)
        die = voice.names.noun(dice.type.of or dice.type)
        text = f"{verb} one {piece} from {source}, by the face that the {die} shows"
        text = f"for {groups.some(dice, voice, 'each', False)}, {text}" if dice.type.of else text
    return item(f"{capital(text)}:", table(("Face", f"Where the {piece} goes"), rows))


def _destination(place: e.Expr, step: Route, voice: Voice) -> str:
    """From one hand to another, a piece simply goes to a player."""
    match place:
        case e.InZone(name=name, owner=e.Expr() as owner, key=None):
            if name == step.zone.type.member.zone:
                return str(things.noun(owner, voice))
    return str(things.noun(place, voice))
