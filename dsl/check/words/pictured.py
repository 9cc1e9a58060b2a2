"""What curly brackets can hold in `how to play`: a piece, a move's token, or an option."""

from dsl.atoms import spelled
from dsl.model.ruleset import Option, Ruleset, Variety

Pictured = Variety | Option | str  # The last is the name of a move.


def pictured(rules: Ruleset, tokens: dict[str, str]) -> dict[str, Pictured]:
    """By what an author writes, in lower case: `blobbo`, `die 6`, `chip`, `zilch`, `goal`."""
    found: dict[str, Pictured] = {}
    for kind in rules.kinds.values():
        for variety in kind.varieties:
            names = [f"{kind.name} {variety.name}"]
            if kind.family != "dice":
                names.append(variety.name)
            if variety.named_by:
                names.append(" ".join(spelled(variety.attributes[one]) for one in variety.named_by))
            for name in names:
                found.setdefault(" ".join(name.casefold().split()), variety)
    found |= {name.casefold(): option for name, option in rules.options.items()}
    return found | {move.casefold(): move for move in tokens}
