"""keta train"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import classifier
from keta.commands.context import context_options, described, load_keys, suggested
from keta.commands.list_options import ListOptions, list_options
from keta.commands.options import (
    FILE,
    TableOptions,
    dictionary_option,
    language_option,
    pairs_option,
    rubricator_option,
    table_options,
)
from keta.commands.output import whole_file
from keta.commands.progress import progress_bar
from keta.home import home_folder

if TYPE_CHECKING:
    from classifier import Model

VECTORS = "vectors/commands.sqlite3"


@click.command()
@rubricator_option
@click.option("--examples", type=FILE, metavar="FILE", help="Names with their codes.")
@click.option(
    "--own-examples",
    type=FILE,
    metavar="FILE",
    help="Coded names from the source that you will classify. They count for more than --examples.",
)
@click.option("--out", type=FILE, metavar="MODEL", required=True, help="Where to save the model.")
@click.option("--method", default="default", metavar="NAME", help="Options follow a colon: kelm:kernel=rbf.")
@language_option
@dictionary_option
@click.option("--rules", type=FILE, metavar="FILE", help="Firm rules, which the model then carries.")
@click.option(
    "--encoder",
    metavar="auto|NAME|FOLDER",
    help="Compare meanings too, with an ONNX sentence encoder. One from the model hub is downloaded once.",
)
@click.option(
    "--precision",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.95,
    show_default=True,
    help="The share of 'auto' codes that must be right.",
)
@pairs_option("--map", "mapping", metavar="OLD=NEW", help="Read an unlisted code as a listed one.")
@click.option(
    "--unlisted",
    type=click.Choice(["fail", "add", "ignore"]),
    default="fail",
    show_default=True,
    help="What to do with other codes that the rubricator lacks.",
)
@context_options
@table_options
@list_options
def command(
    rubricator: Path | None,
    examples: Path | None,
    own_examples: Path | None,
    out: Path,
    method: str,
    language: str | None,
    dictionaries: tuple[Path, ...],
    rules: Path | None,
    encoder: str | None,
    precision: float,
    mapping: dict[str, str],
    unlisted: str,
    context_columns: tuple[str, ...],
    keys: dict[str, str],
    suggest_context: bool,
    table: TableOptions,
    listing: ListOptions,
) -> None:
    """Learn from coded examples, a rubricator's titles, or both, and save a model.

    The table options describe the examples, or the rubricator if there are none.
    """
    if rubricator is None and examples is None:
        raise click.UsageError("Give --examples, --rubricator, or both.")
    if examples is None and (context_columns or suggest_context):
        raise click.UsageError("Context is learned from --examples. Only --context-key needs none.")
    # These load NumPy, which `--help` should not wait for.
    from classifier import methods
    from keta.commands.inputs import gather_examples, load_dictionaries, load_rubricator, load_rules
    from keta.commands.unlisted import settle_unlisted

    methods.create(method)  # a misspelt method fails before the files are read
    inputs = (rubricator, examples, own_examples, rules, *dictionaries, *map(Path, keys.values()))
    with whole_file(out, keep=inputs) as file:
        hierarchy = load_rubricator(rubricator, listing, None if examples else table, language)
        labelled: list[classifier.Example] = []
        notes: list[str] = []
        columns: list[str] = []
        marked = context_columns if context_columns or keys or suggest_context else None
        for path, own in ((examples, False), (own_examples, True)):
            if path:
                found = gather_examples(path, table, hierarchy, context_columns=marked)
                columns = columns or [
                    layout.name_of(letter) for layout in found.layouts for letter in layout.context_columns
                ]
                listed, hierarchy, said = settle_unlisted(path, found, hierarchy, mapping, unlisted)
                labelled += [example._replace(own=True) for example in listed] if own else listed
                notes += said
        firm = load_rules(rules, hierarchy, labelled) if rules else []
        knowledge = load_dictionaries(dictionaries)
        train = partial(
            classifier.train, labelled, hierarchy, method=method, language=language, dictionaries=knowledge
        )
        meanings = classifier.Encoder(encoder, vectors=home_folder() / VECTORS) if encoder else None
        with progress_bar("Training") as progress:
            model = train(
                encoder=meanings,
                context_columns=columns,
                keys=load_keys(keys, hierarchy),
                precision=precision,
                progress=progress,
            )
        model.with_rules(firm).save(file)
    for note in notes:
        click.echo(note, err=True)
    click.echo(
        f"Saved {out}: {len(labelled):,} examples, {len(model.hierarchy):,} codes, language {model.language}."
    )
    if rules:
        click.echo(f"Rules: {len(firm):,}.")
    click.echo(_outlook(model))
    if "context" in model.report:
        click.echo("\n".join(described(model)))
    if suggest_context:
        with progress_bar("Trying the columns") as progress:
            tried = train(progress=progress)
        click.echo("\n".join(suggested(tried)))
    if encoder:
        click.echo(_encoder_outcome(model))


def _encoder_outcome(model: "Model") -> str:
    report = model.report["encoder"]
    if not report["name"]:
        return f"No encoder is used: Keta knows of none worth using for the language {model.language}."
    if "texts" not in report:
        return f"It uses the encoder {report['name']}. There are too few examples to measure its gain."
    gain = "{top1_with:.1%} right with it, {top1_without:.1%} without".format(**report)
    if report["used"]:
        return f"It uses the encoder {report['name']}: {gain}."
    return f"The encoder is switched off, since it gains nothing on the names held out: {gain}."


def _outlook(model: "Model") -> str:
    figures = model.evidence.figures(model.precision)
    if not figures["texts"]:
        return "There are too few examples to check it on, so nothing will be 'auto'."
    checked = f"Of {figures['texts']:,} names held out of training, {figures['top1']:.0%} got the right code"
    if model.threshold is None:
        return f"{checked}. Nothing will be 'auto': {model.precision:.0%} precision is not assured."
    return f"{checked}, and {figures['auto']:.0%} were sure enough to be 'auto'."
