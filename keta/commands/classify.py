"""keta classify"""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import classifier
from classifier.text.identity import fold
from keta.commands.advice import advised
from keta.commands.answers import ModelAnswers, tuned_interpreter
from keta.commands.context import missing_columns
from keta.commands.options import FILE, TableOptions, table_options
from keta.commands.output import rewritable, whole_file
from keta.commands.progress import progress_bar
from keta.commands.tables import open_table, refuse_long_text, refuse_to_guess
from workbooks.coded.copy import extension_for, natural_format, write_coded
from workbooks.formats.book import Book
from workbooks.layouts.layout import Layout
from workbooks.rows.items import read_items

if TYPE_CHECKING:
    from classifier import Model

FORMATS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".jsonl": "jsonl"}
UNWRITABLE = (".xls", ".xlsb", ".ods", ".zip", ".gz", ".json")


@click.command()
@click.argument("model", type=FILE)
@click.argument("file", type=FILE)
@click.option(
    "--out", type=FILE, metavar="FILE", required=True, help="The coded copy: xlsx, csv, tsv or jsonl."
)
@click.option(
    "--add",
    "extras",
    multiple=True,
    metavar="COLUMN",
    help="One more column: 'path', 'rule', or an attribute of the rubricator. May be repeated.",
)
@click.option(
    "--coarse",
    metavar="level:N|attribute:NAME",
    help="Where no code is sure, accept a group of this level, or a sure attribute, as 'partial'.",
)
@click.option(
    "--encoder", metavar="NAME|FOLDER", help="Where to get the model's encoder, if this machine lacks it."
)
@click.option(
    "--adviser",
    metavar="URL",
    help="Ask the language model at this chat endpoint about doubtful names. Its key is in KETA_ADVISER_KEY.",
)
@click.option("--adviser-model", metavar="NAME", default="", help="The language model's name.")
@click.option(
    "--advice",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where replies are kept; MODEL.advice unless given. Without --adviser, the requests are written "
    "there, and the status is 3 until DIR/replies.jsonl answers them.",
)
@table_options
def command(
    model: Path,
    file: Path,
    out: Path,
    extras: tuple[str, ...],
    coarse: str | None,
    encoder: str | None,
    adviser: str | None,
    adviser_model: str,
    advice: Path | None,
    table: TableOptions,
) -> None:
    """Give every name in FILE its code, and write the file again with five keta_ columns."""
    if adviser and not adviser_model:
        raise click.UsageError("--adviser needs --adviser-model, the name of the language model.")
    if adviser_model and not (adviser or advice):
        raise click.UsageError("--adviser-model needs --adviser or --advice.")
    with tuned_interpreter(), open_table(file, table) as (book, layouts):
        refuse_to_guess(book, layouts, "text")
        format = _format_of(out, book)
        with whole_file(out, keep=(model,)) as coded, progress_bar("Coding") as progress:
            coder = ModelAnswers(classifier.load(model, encoder), tuple(dict.fromkeys(extras)))
            _mention_missing_columns(coder.model, layouts)
            for note in missing_columns(coder.model, book.name, layouts):
                click.echo(note, err=True)
            if coarse is not None:
                coder.accept_coarse(coarse)
            if adviser or advice:
                texts = (item.text for item in read_items(book, layouts))
                folder = advice or Path(f"{model}.advice")
                coder.model = advised(coder.model, texts, adviser, adviser_model, folder)
            write = partial(write_coded, book, layouts, coder, format=format, extras=coder.extras)
            with rewritable(coded, out) as draft, closing(coder):
                write(draft, progress=progress, on_error=partial(refuse_long_text, book))
                if coder.survey.changed_its_mind:
                    coder.start_again()
                    draft.seek(0)
                    draft.truncate()
                    write(draft, progress=progress)
    if coder.survey.reason:
        click.echo(coder.survey.reason, err=True)
    if out.is_file():
        counts = ", ".join(f"{count:,} {status}" for status, count in coder.statuses.most_common())
        click.echo(f"Saved {out}: {coder.statuses.total():,} names ({counts or 'none coded'}).")


def _mention_missing_columns(model: "Model", layouts: list[Layout]) -> None:
    present = {fold(name or letter) for layout in layouts for letter, name in layout.columns}
    for column in model.rules.columns if model.rules else ():
        if fold(column) not in present:
            click.echo(f'Rules test a column "{column}", which the file lacks. It counts as empty.', err=True)


def _format_of(out: Path, book: Book) -> str:
    suffix = out.suffix.lower()
    format = FORMATS.get(suffix) or natural_format(book)
    # Excel refuses a workbook whose extension disagrees with it about macros.
    if suffix in UNWRITABLE or (
        format == "xlsx" and suffix in FORMATS and suffix != extension_for(book, format)
    ):
        proper = out.with_suffix(extension_for(book, natural_format(book)))
        raise click.ClickException(f"Keta cannot write {book.name} as {suffix}. Use --out {proper}.")
    return format
