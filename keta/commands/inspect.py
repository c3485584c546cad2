"""keta inspect"""

import json
from importlib import import_module
from pathlib import Path

import click

from keta.commands.list_options import ListOptions, list_options
from keta.commands.options import FILE, TableOptions, table_options

LISTS = ["rubricator", "key"]
KINDS = ["names", *LISTS, "dictionary"]


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--as", "kind", type=click.Choice(KINDS), default="names", show_default=True, help="What the file holds."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON; for names, one object a sheet with items.")
@table_options
@list_options
def command(file: Path, kind: str, as_json: bool, table: TableOptions, listing: ListOptions) -> None:
    """Show how FILE is read: its header, its columns and what they yield."""
    if kind not in LISTS and listing != ListOptions():
        raise click.UsageError("These options need --as rubricator or --as key.")
    inspect = import_module(f"keta.commands.inspections.{kind}").inspect
    found = inspect(file, table, listing) if kind in LISTS else inspect(file, table)
    click.echo(json.dumps(found.data, ensure_ascii=False, indent=2).encode() if as_json else found.text)
