"""`rules schema`: the shape of a rule file, for editors."""

import click

from dsl.reading.schema import schema_text


@click.command()
def command() -> None:
    """Print the JSON Schema of a rule file.

    An editor that reads it can complete and explain every key.

    \b
    Example:
      rules schema > tablerules.schema.json
    """
    click.echo(schema_text(), nl=False)
