"""What `train` and `evaluate` learn from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from classifier.dictionary import Dictionary
from classifier.examples import Example
from classifier.hierarchy import Hierarchy
from classifier.rules.rule import Rule
from keta.commands.list_options import ListOptions, asked, choices_of
from keta.commands.options import TableOptions
from keta.commands.tables import open_table, place_in, refuse_long_text, refuse_to_guess
from workbooks.codes import CodeMatcher
from workbooks.dictionaries.reader import COMMENT, scan_dictionary
from workbooks.examples import Examples, read_examples
from workbooks.formats.opener import open_book
from workbooks.limits import check_code_count
from workbooks.rubricators import draft_rubricator
from workbooks.rules import read_rules

SHOWN_CODES = 10


def load_rubricator(
    path: Path | None, listing: ListOptions, table: TableOptions | None = None, language: str | None = None
) -> Hierarchy | None:
    """Nobody is there to answer a question, so it is a failure. The names' `language` may answer one."""
    if path is None:
        return None
    draft = draft_rubricator(path, choices=choices_of(path, table or TableOptions(), listing))
    for option in draft.question.options if draft.question and language else ():
        if option.choices.language == language != listing.title_language:
            draft = draft_rubricator(path, choices=option.choices)
    if draft.question:
        raise click.ClickException(f"{path.name}: " + "\n".join(asked(draft.question)))
    return draft.hierarchy()


def load_rules(path: Path, hierarchy: Hierarchy | None, examples: Iterable[Example]) -> list[Rule]:
    with open_book(path) as book:
        if book.encoding_options:
            raise click.ClickException(f"The encoding of {book.name} is in doubt. Save it as UTF-8 or xlsx.")
        return read_rules(book, hierarchy or Hierarchy.flat(example.code for example in examples))


def load_dictionaries(paths: Iterable[Path]) -> list[Dictionary]:
    """Lines that give no entry are told of on the standard error."""
    dictionaries = []
    for path in paths:
        scanned = scan_dictionary(path)
        dictionaries.append(scanned.dictionary())
        if unread := [line for line in scanned.unread if line.reason != COMMENT]:
            click.echo(
                f"{path.name}: lines that give no entry: {len(unread):,}. The first is row {unread[0].row}. "
                f"{unread[0].reason} `keta inspect --as dictionary` lists them.",
                err=True,
            )
    return dictionaries


def load_examples(
    path: Path, table: TableOptions, hierarchy: Hierarchy | None, group_column: str | None = None
) -> list[Example]:
    """One a row. A code that the rubricator lacks is a failure."""
    found = gather_examples(path, table, hierarchy, group_column)
    if found.unlisted:
        raise click.ClickException(describe_unlisted(path, found.unlisted, found.first_unlisted))
    return found.usable


def gather_examples(
    path: Path,
    table: TableOptions,
    hierarchy: Hierarchy | None,
    group_column: str | None = None,
    context_columns: Sequence[str] | None = None,
) -> Examples:
    """Given `context_columns`, even none, the examples have their rows' other cells."""
    codes = CodeMatcher(hierarchy) if hierarchy else None
    with open_table(path, table, codes, context_columns or ()) as (book, layouts):
        refuse_to_guess(book, [layout for layout in layouts if layout.code_column], "text", "code")
        found = read_examples(book, layouts, codes, group_column, context=context_columns is not None)
    for row in found.too_long:
        refuse_long_text(book, row)
    for item, fits in found.ambiguous:
        raise click.ClickException(
            f"{place_in(book, item.sheet)}, row {item.row}: column {item.layout.code_column} "
            f"holds {item.code}, which fits both {' and '.join(fits[:4])}. "
            f"Format the column as text and retype the code. Rows like this: {len(found.ambiguous):,}."
        )
    if not found.usable and not found.unlisted:
        raise click.ClickException(f"No row of {book.name} has both a name and a code.")
    check_code_count(book.name, len({example.code for example in found.usable}))
    return found


def describe_unlisted(path: Path, examples: Iterable[Example], first_rows: Mapping[str, int]) -> str:
    counts = Counter(example.code for example in examples)
    shown = [
        f"{code[:60]} (row {first_rows[code]}{f' and {count - 1:,} more' if count > 1 else ''})"
        for code, count in counts.most_common(SHOWN_CODES)
    ]
    rest = f" and {len(counts) - SHOWN_CODES:,} other codes" if len(counts) > SHOWN_CODES else ""
    return f"{path.name} has codes that are not in the rubricator: {', '.join(shown)}{rest}."
