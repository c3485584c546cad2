"""keta inspect"""

import json
from importlib import import_module
from pathlib import Path

import click

from keta.commands.options import FILE, TableOptions, table_options

KINDS = [
    "names",
    "dictionary",
]


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--as", "kind", type=click.Choice(KINDS), default="names", show_default=True, help="What the file holds."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON; for names, one object a sheet with items.")
@table_options
def command(file: Path, kind: str, as_json: bool, table: TableOptions) -> None:
    """Show how FILE is read: its header, its columns and what they yield."""
    found = import_module(f"keta.commands.inspections.{kind}").inspect(file, table)
    click.echo(json.dumps(found.data, ensure_ascii=False, indent=2).encode() if as_json else found.text)
