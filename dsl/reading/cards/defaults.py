"""What a card gets from `defaults`: the one value, or its turn of a list of them."""

from dsl.reading.tree import Mapping, Scalar, as_list


def default_for(defaults: Mapping, name: str, place: int) -> Scalar | None:
    """It goes by the card's place, so giving one card a value of its own changes no other."""
    values = as_list(defaults.get(name))
    found = values[place % len(values)] if values else None
    return found if isinstance(found, Scalar) else None


def defaults_at(defaults: Mapping, place: int) -> Mapping:
    entries = {
        key.text: (key, default_for(defaults, key.text, place) or node) for key, node in defaults
    }
    return Mapping(defaults.span, entries)
