"""`rules graph`: the compiled state machine as a diagram."""

import sys
from pathlib import Path

import click

from cli import earlier_output, flags
from cli.terminal import FAILED, complain, remark
from dsl.diagnostics import UsageError
from tablerules.output_files import check_output

_ENDINGS = {
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".md": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".png": "png",
}


@click.command()
@flags.for_rules
@flags.players
@click.option("--full", is_flag=True, help="Draw every node, not just the phases and moves.")
@click.option(
    "--format",
    "given",
    type=click.Choice(["mermaid", "dot", "svg", "png"], case_sensitive=False),
    help="Default: by the ending of -o, or else mermaid. SVG and PNG need Graphviz.",
)
@flags.output("Write a .mmd, .md, .dot, .svg or .png file instead of printing.")
def command(
    file: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    players: str | None,
    full: bool,
    given: str | None,
    output: Path | None,
    force: bool,
) -> int:
    """Draw a game's state machine, by phase or in full.

    \b
    Examples:
      rules graph aces
      rules graph hiyaloo -v kids -o hiyaloo.svg
      rules graph pig --full --format dot
    """
    from cli.diagram import dot, mermaid, nodes, phases

    format = _format(given, output)
    if output:
        check_output(output, "a diagram from `rules graph`", earlier_output.is_diagram, force)
    table = flags.table(file, variants, settings, players)
    rules, machine = table.ruleset.checked.rules, table.machine
    if full:
        graph = nodes.in_full(rules, machine)
    else:
        graph = phases.by_phase(rules, machine, machine.players if players else None)
    if format == "mermaid":
        text = mermaid.mermaid(graph)
        if len(graph.arrows) > mermaid.MAX_ARROWS or len(text) > mermaid.MAX_LETTERS:
            remark("This is more than Mermaid draws by default. Try `--format dot`.", "warning")
        fenced = output and output.suffix.lower() == ".md"
        data = (f"```mermaid\n{text}```\n" if fenced else text).encode()
    else:
        try:
            data = dot.dot(graph).encode() if format == "dot" else dot.picture(graph, format)
        except dot.NoPicture as error:
            complain(str(error))
            return FAILED
    if output:
        output.write_bytes(data)
        remark(f"Wrote {output}.")
    else:
        click.echo(data if format == "png" else data.decode(), nl=False)
    return 0


def _format(given: str | None, output: Path | None) -> str:
    if output is None:
        if given == "png" and sys.stdout.isatty():
            raise UsageError("A terminal cannot show a PNG. Name a file with `-o graph.png`.")
        return given or "mermaid"
    by_ending = _ENDINGS.get(output.suffix.lower())
    if by_ending is None:
        known = ".mmd, .md, .dot, .svg or .png"
        raise UsageError(f"A diagram's file ends in {known}, and `{output.name}` does not.")
    if given not in (None, by_ending):
        raise UsageError(f"`{output.name}` is a name for {by_ending}, but `--format` is {given}.")
    return by_ending
