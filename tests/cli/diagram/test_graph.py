"""`rules graph`: what is drawn, in which format, and with names that try to break out."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cli.diagram import dot, formulas, mermaid, nodes
from cli.diagram.graph import Graph
from cli.diagram.phases import by_phase
from interpreter.machine import nodes as machine_nodes
from interpreter.machine import terms
from tablerules import load
from tablerules.playing.table import Table
from tests.bundled import LAST_EDITIONS
from tests.contract import TEST_GAMES
from tests.programs import needs_dot

SAMPLES = sorted((Path(__file__).parents[1] / "prose/book").glob("every-*.yaml"))
CASES = [*LAST_EDITIONS, *((path, ()) for path in (*TEST_GAMES, *SAMPLES))]
HOSTILE = [
    '"]; a --> b',
    "</b><img src=x>",
    r"\N \G \l \ ",
    "`a` **b** _c_ [d](e)",
    "fa:fa-car $$x$$",
    "#35; &lt; &",
    '%%{init: {"a":1}}%%',
    "1. a|b",
    "style a:#f00;",
    "end",
    "هیالو",
]


def parts_after(machine, part):
    """Where play can go from a part. A routine returns only to calls that this part can make."""
    within = {n for n, node in enumerate(machine.nodes) if node.origin.part == part}
    while True:
        inside = [machine.nodes[n] for n in within]
        calls = {
            (node.cell.variable, node.value.value)
            for node in inside
            if isinstance(node, machine_nodes.Store) and isinstance(node.value, terms.Const)
        }
        following = {
            to
            for node in inside
            for number, to in enumerate(node.exits)
            if not isinstance(node, machine_nodes.Switch)
            or not isinstance(node.key, terms.Cell)
            or (node.key.variable, number) in calls
        }
        called = {to for to in following if machine.nodes[to].origin.part.startswith("do ")}
        if called <= within:
            leaving = (following - within) | (following & set(machine.phases.values()))
            return {machine.nodes[to].origin.part for to in leaving}
        within |= called


@pytest.mark.parametrize(
    ("game", "variants"), CASES, ids=["+".join((Path(game).stem, *more)) for game, more in CASES]
)
def test_both_views_show_the_machine(game, variants):
    table = Table(load(game, variants))
    rules, machine = table.ruleset.checked.rules, table.machine
    full = nodes.in_full(rules, machine)
    exits = [(f"n{n}", f"n{to}") for n, node in enumerate(machine.nodes) for to in node.exits]
    assert len(full.boxes) == len(machine.nodes)
    assert [(arrow.source, arrow.target) for arrow in full.arrows] == exits

    graph = by_phase(rules, machine, machine.players)
    drawn = {box.id: " ".join(box.title).lower().replace(" ", "_") for box in graph.boxes}
    parts = {box.id for box in graph.boxes if box.look in ("start", "phase", "end")}

    def reached(source, seen):
        for arrow in graph.arrows:
            if arrow.source == source and arrow.target not in seen:
                seen.add(arrow.target)
                yield from [arrow.target] if arrow.target in parts else reached(arrow.target, seen)

    compiled = {
        (part, to) for part in ("setup", *machine.phases) for to in parts_after(machine, part)
    }
    if rules.match:
        endings = {to for _, to in compiled if to in rules.endings}
        compiled |= {(end, to) for end in endings for to in parts_after(machine, "match_over")}
        compiled |= {(end, "match_over") for end in endings}
    assert {(drawn[part], drawn[to]) for part in parts for to in reached(part, set())} == compiled


def test_each_kind_of_node_and_term_has_a_label():
    source = Path(nodes.__file__).read_text() + Path(formulas.__file__).read_text()

    def leaves(base):
        # A back end's own nodes, which exist once another test has loaded it, are never drawn.
        kinds = [kind for kind in base.__subclasses__() if kind.__module__ == base.__module__]
        return [leaf for kind in kinds for leaf in leaves(kind)] or [base]

    kinds = [kind.__name__ for base in (machine_nodes.Node, terms.Term) for kind in leaves(base)]
    kinds += [kind.__name__ for kind in terms.Domain.__args__]
    assert [name for name in kinds if not re.search(rf"case [nt]\.{name}\(", source)] == []


@pytest.mark.parametrize(
    ("line", "name"),
    [("hiyaloo", "hiyaloo.mmd"), ("aces --format dot", "aces.dot"), ("pig", "pig.mmd")],
)
def test_by_phase(line, name, rules, snapshot):
    snapshot(rules(f"graph {line}").out, name)


def test_in_full(rules):
    text = rules("graph aces --full -p 3 --format dot").out
    for label in ("Aces, 3 players", "roll hand", "move each die 2 from hand to left.hand"):
        assert label in text
    assert re.search(r"count\(centre\) == 15\?</b>.*line \d+: count\(centre\)", text)


SHARED = """
game: Shared
players: 2
values: {total: 0}
match: {games: 2}
actions: {grow(n): add n to total}
phases:
  early: {do: grow 1, next: middle}
  middle: {next: late}
  late: {do: grow 2, next: end}
end: {winner: you}
"""


def test_an_action_joins_no_phases_and_a_match_goes_back_to_the_setup(write, folder):
    write(SHARED)
    table = Table(load(folder / "game.yaml"))
    graph = by_phase(table.ruleset.checked.rules, table.machine)
    names = {box.id: " ".join(box.title) for box in graph.boxes}
    assert {(names[one.source], names[one.target], one.returns) for one in graph.arrows} == {
        ("Setup", "Early", False),
        ("Early", "Grow N", True),
        ("Early", "Middle", False),
        ("Middle", "Late", False),
        ("Late", "Grow N", True),
        ("Late", "End", False),
        ("End", "Is the match over?", False),
        ("Is the match over?", "Setup", False),
        ("Is the match over?", "Match over", False),
    }


def hostile_graph(text):
    graph = Graph(text)
    graph.box("a", "phase", text, text, group=text)
    graph.arrow("a", "a", text)
    return graph


@pytest.mark.parametrize("text", HOSTILE)
def test_names_stay_text_in_mermaid(text):
    labels = re.findall(r'"([^"]*)"', mermaid.mermaid(hostile_graph(text)))
    assert not any("#36;#36;" in label or "#58;fa-" in label for label in labels)
    labels = [label.replace("\u2060", "") for label in labels]
    runs = [run for label in labels for run in re.split("</?b>|<br/>", label) if run]
    assert [re.sub(r"#(\d+);", lambda m: chr(int(m[1])), run) for run in runs] == [text.strip()] * 4
    assert not any(
        re.search(r"[<>`*\[\]$%&#|\\]|:\S|\b_", re.sub(r"#\d+;", "x", run)) for run in runs
    )


@needs_dot
@pytest.mark.parametrize("text", HOSTILE)
def test_names_stay_text_in_a_picture(text):
    svg = ElementTree.fromstring(dot.picture(hostile_graph(text), "svg"))
    shown = [found.text.strip() for found in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert shown == [text.strip()] * 5


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.mmd", b"---\n"),
        ("a.md", b"```mermaid\n"),
        ("a.DOT", b"digraph"),
        pytest.param("a.svg", b"<?xml", marks=needs_dot),
        pytest.param("a.png", b"\x89PNG", marks=needs_dot),
    ],
)
def test_the_ending_picks_the_format(name, start, rules, folder):
    assert rules(f"graph pig --full -o {name}") == (0, "", f"Wrote {name}.\n")
    assert (folder / name).read_bytes().startswith(start)


@pytest.mark.parametrize("flags", ["-o game.yaml", "-o game", "-o a.svg --format dot"])
def test_a_name_that_does_not_fit_is_refused(flags, rules, folder):
    assert rules(f"graph pig {flags}").status == 2
    assert list(folder.iterdir()) == []


def test_without_graphviz_only_pictures_fail(rules, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    (folder / "a.svg").write_text("earlier")
    outcome = rules("graph pig -o a.svg --force")
    assert (outcome.status, (folder / "a.svg").read_text()) == (3, "earlier")
    assert "needs Graphviz" in outcome.err
    assert rules("graph pig --format dot").status == rules("graph pig").status == 0


@needs_dot
def test_a_layout_that_takes_too_long_is_given_up(rules, monkeypatch):
    monkeypatch.setattr(dot, "MAX_SECONDS", 0)
    outcome = rules("graph farkle --full -o a.svg")
    assert outcome.status == 3
    assert "within the limit" in outcome.err


def test_a_diagram_too_large_for_mermaid_gets_a_warning(rules, write):
    write("extends: pig\nsetup:\n" + "  - add 1 to total\n" * mermaid.MAX_ARROWS)
    assert "--format dot" in rules("graph game.yaml --full").err
    assert rules("graph game.yaml").err == ""
