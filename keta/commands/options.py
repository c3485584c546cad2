"""Options that the file commands share."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from classifier.text import LANGUAGES

FILE = click.Path(path_type=Path, readable=False)
"""A file that cannot be read is a failure like any other, not wrong usage, so click does not check it."""
Command = Callable[..., None]


@dataclass(frozen=True)
class TableOptions:
    sheet: str | None = None
    header_row: int | None = None
    text_columns: tuple[str, ...] = ()
    code_column: str | None = None
    keep_all: bool = False
    item_level: int | None = None
    kept_rows: tuple[int, ...] = ()
    left_out_rows: tuple[int, ...] = ()
    decimal_mark: str | None = None
    encoding: str | None = None
    delimiter: str | None = None


def _delimiter(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    return {"tab": "\t", "\\t": "\t", "none": ""}.get(value or "", value)


TABLE_OPTIONS = [
    click.option("--sheet", metavar="NAME", help="Read only this sheet, by name or number."),
    click.option(
        "--header-row", type=click.IntRange(0), metavar="N", help="From 1; 0 if there is no header."
    ),
    click.option(
        "--text-column",
        "text_columns",
        multiple=True,
        metavar="COLUMN",
        help="The column of names, by name or letter. Repeat it to join several.",
    ),
    click.option("--code-column", metavar="COLUMN", help="The column of codes, by name or letter."),
    click.option("--keep-all", is_flag=True, help="Take totals, groups and headings as items too."),
    click.option(
        "--item-level",
        type=click.IntRange(0),
        metavar="N",
        help="The items' level in a nested report, from 1.",
    ),
    click.option(
        "--keep-row",
        "kept_rows",
        type=click.IntRange(1),
        multiple=True,
        metavar="N",
        help="Take this row as an item. May be repeated.",
    ),
    click.option(
        "--skip-row",
        "left_out_rows",
        type=click.IntRange(1),
        multiple=True,
        metavar="N",
        help="Leave this row out. May be repeated.",
    ),
    click.option("--decimal-mark", type=click.Choice([".", ","]), help="Settles amounts such as 1,234."),
    click.option("--encoding", metavar="NAME", help="Of a text file or an old xls, such as cp1251."),
    click.option(
        "--delimiter", metavar="CHAR", callback=_delimiter, help="Of a text file; also 'tab' or 'none'."
    ),
]


def option_group(keyword: str, kind: Any, options: list[Any]) -> Callable[[Command], Command]:
    """The command receives the options together, as one dataclass of this kind."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_group(**arguments: Any) -> None:
            group = kind(**{option.name: arguments.pop(option.name) for option in fields(kind)})
            command(**{keyword: group}, **arguments)

        for option in reversed(options):
            option(with_group)
        return with_group

    return decorate


def pairs_option(*names: str, metavar: str, help: str, split: Any = str.partition) -> Any:
    """It takes `A=B` any number of times, and gives the command a dict."""

    def parsed(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
        pairs = [split(value, "=")[::2] for value in values]
        if not all(map(all, pairs)):
            raise click.BadParameter(f"write it as {metavar}.")
        return dict(pairs)

    return click.option(
        *names, multiple=True, metavar=metavar, callback=parsed, help=f"{help} May be repeated."
    )


table_options = option_group("table", TableOptions, TABLE_OPTIONS)


rubricator_option = click.option(
    "--rubricator",
    type=FILE,
    metavar="FILE",
    help="Codes and titles. Without it, the examples' codes are used.",
)
dictionary_option = click.option(
    "--dictionary", "dictionaries", type=FILE, metavar="FILE", multiple=True, help="May be repeated."
)
language_option = click.option(
    "--language",
    type=click.Choice(list(LANGUAGES)),
    metavar="CODE",
    help="Such as en, ru or de. Guessed if not given.",
)
