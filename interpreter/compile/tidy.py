"""Drop what cannot matter from a freshly written machine, and number what is left."""

from dataclasses import replace

from dsl.graphs import reachable
from interpreter.machine.access import reads, writes
from interpreter.machine.nodes import Branch, Node
from interpreter.machine.storage import Variable


def needless_watches(nodes: dict[int, Node], start: int, you: Variable) -> dict[int, int]:
    """Looks at an ending's `when` that nothing can have changed since the last, and their exits."""
    watches = {n: node for n, node in nodes.items() if isinstance(node, Branch) and node.ending}
    tests = {node.ending: node.test for node in watches.values()}
    watched = {ending: reads(test) for ending, test in tests.items()}
    stale: dict[int, frozenset[str]] = {start: frozenset(watched)}
    waiting = [start]
    while waiting:
        number = waiting.pop()
        written = writes(nodes[number], you)
        after = stale[number] | {ending for ending, read in watched.items() if read & written}
        after -= {watches[number].ending} if number in watches else set()
        for following in nodes[number].exits:
            if following not in stale or not after <= stale[following]:
                stale[following] = after | stale.get(following, frozenset())
                waiting.append(following)
    return {
        n: node.exits[1]
        for n, node in watches.items()
        if n in stale and node.ending not in stale[n]
    }


def numbered(nodes: dict[int, Node], roots: list[int]) -> tuple[tuple[Node, ...], dict[int, int]]:
    """The nodes that can be reached, in the order written, and the new number of each."""
    reached = reachable(roots, lambda label: nodes[label].exits)
    numbers = {label: n for n, label in enumerate(label for label in nodes if label in reached)}
    kept = (replace(nodes[n], exits=tuple(numbers[e] for e in nodes[n].exits)) for n in numbers)
    return tuple(kept), numbers
