"""`rules schema`: the shape of a rule file, for editors."""

from pathlib import Path

import click

from cli import earlier_output, flags
from cli.terminal import remark
from dsl.reading.schema import schema_text
from tablerules.output_files import check_output


@click.command()
@flags.output("Write a file, in UTF-8, instead of printing.")
def command(output: Path | None, force: bool) -> None:
    """Print the JSON Schema of a rule file.

    An editor that reads it can complete and explain every key.

    \b
    Example:
      rules schema -o tablerules.schema.json
    """
    if output:
        check_output(output, "the schema", earlier_output.is_schema, force)
        output.write_bytes(schema_text().encode())
        remark(f"Wrote {output}.")
    else:
        click.echo(schema_text(), nl=False)
