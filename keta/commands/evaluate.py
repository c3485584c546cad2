"""keta evaluate"""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Literal

import click

from keta.commands.list_options import ListOptions, list_options
from keta.commands.options import (
    FILE,
    TableOptions,
    dictionary_option,
    language_option,
    rubricator_option,
    table_options,
)
from keta.commands.output import whole_file
from keta.commands.progress import progress_bar

FOLDS = 5


@click.command()
@click.option("--examples", type=FILE, metavar="FILE", required=True, help="Names with their codes.")
@rubricator_option
@click.option(
    "--method",
    "methods",
    multiple=True,
    default=["default"],
    metavar="NAME",
    help="May be repeated. Options follow a colon: kelm:kernel=rbf,features=2000.",
)
@click.option(
    "--sweep",
    metavar="OPTION=A,B,…",
    help="Try each value in every method that has the option: features=50,500,4000.",
)
@click.option("--folds", type=click.IntRange(2), metavar="K", help=f"Cross-validate.  [default: {FOLDS}]")
@click.option("--repeats", type=click.IntRange(1), metavar="N", help="Test on N random halves instead.")
@click.option("--group-column", metavar="COLUMN", help="Keep rows with one value here on one side.")
@click.option("--level", type=click.IntRange(1), metavar="N", help="Use the codes' ancestors; 1 is the top.")
@click.option(
    "--scoring",
    type=click.Choice(["soft", "strict"]),
    default="soft",
    show_default=True,
    help="Of a text with several codes: any is right, or each counts by its share of the rows.",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Picks the splits.")
@language_option
@dictionary_option
@click.option("--json", "as_json", is_flag=True, help="Print a list with one object a method.")
@click.option("--out", type=FILE, metavar="FILE.xlsx", help="Also save the whole report as a workbook.")
@table_options
@list_options
def command(
    examples: Path,
    rubricator: Path | None,
    methods: tuple[str, ...],
    sweep: str | None,
    folds: int | None,
    repeats: int | None,
    group_column: str | None,
    level: int | None,
    scoring: Literal["soft", "strict"],
    seed: int,
    language: str | None,
    dictionaries: tuple[Path, ...],
    as_json: bool,
    out: Path | None,
    table: TableOptions,
    listing: ListOptions,
) -> None:
    """Measure methods on coded examples, and compare each with the best.

    Identical texts never fall on both sides, and a method selects and tunes within the training part only.
    """
    if folds and repeats:
        raise click.UsageError("Give --folds or --repeats, not both.")
    if out and out.suffix.lower() != ".xlsx":
        raise click.UsageError("The report is a workbook: end the name after --out with .xlsx.")
    # These load NumPy, which `--help` should not wait for.
    from classifier.evaluation import Experiment, Protocol, evaluate, report_sheets
    from keta.commands.evaluation_text import describe
    from keta.commands.inputs import load_dictionaries, load_examples, load_rubricator
    from workbooks.xlsx.writer import write_xlsx

    compared = _methods_to_compare(methods, sweep)
    protocol = Protocol(folds or FOLDS, repeats, bool(group_column), level, scoring, seed)
    with whole_file(out, keep=(rubricator, examples, *dictionaries)) if out else nullcontext() as file:
        hierarchy = load_rubricator(rubricator, listing, language=language)
        experiment = Experiment(
            load_examples(examples, table, hierarchy, group_column),
            hierarchy,
            protocol,
            language=language,
            dictionaries=load_dictionaries(dictionaries),
        )
        with progress_bar("Evaluating") as progress:
            report = evaluate(experiment, compared, progress)
        if file:
            write_xlsx(file, [(title, rows, [1]) for title, rows in report_sheets(report).items()])
    if as_json:  # as bytes, since JSON is UTF-8 whatever the console's code page
        click.echo(json.dumps(report["methods"], ensure_ascii=False, indent=2).encode())
    else:
        click.echo(describe(report))


def _methods_to_compare(methods: tuple[str, ...], swept: str | None) -> list[str]:
    """A misspelt method or option fails here, before the files are read."""
    from classifier.evaluation import sweep
    from classifier.methods import create

    options_of = {method: create(method).get_params() for method in methods}
    if swept is None:
        return list(methods)
    option, _, values = (part.strip() for part in swept.partition("="))
    if not values:
        raise click.UsageError("Write --sweep as OPTION=A,B,…, such as features=50,500.")
    if not any(option in options for options in options_of.values()):
        raise click.ClickException(f"None of the methods has the option {option} to sweep.")
    return [
        variant
        for method, options in options_of.items()
        for variant in (sweep(method, option, values.split(",")) if option in options else [method])
    ]
