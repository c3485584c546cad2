"""What `train` and `evaluate` learn from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import click

from classifier.dictionary import Dictionary
from classifier.examples import Example
from classifier.hierarchy import Hierarchy
from keta.commands.options import TableOptions
from keta.commands.tables import chosen_sheets, open_table, place_in, refuse_long_text, refuse_to_guess
from workbooks.codes import CodeMatcher
from workbooks.dictionaries import read_dictionary
from workbooks.examples import Examples, read_examples
from workbooks.formats.opener import open_book
from workbooks.limits import check_code_count
from workbooks.rubricators import read_rubricator

SHOWN_CODES = 10


def load_rubricator(path: Path | None, table: TableOptions | None = None) -> Hierarchy | None:
    if path is None:
        return None
    table = table or TableOptions()
    with open_book(path, encoding=table.encoding, delimiter=table.delimiter) as book:
        return read_rubricator(replace(book, sheets=chosen_sheets(book, table.sheet)), table.header_row)


def load_dictionaries(paths: Iterable[Path]) -> list[Dictionary]:
    return [read_dictionary(path) for path in paths]


def load_examples(
    path: Path, table: TableOptions, hierarchy: Hierarchy | None, group_column: str | None = None
) -> list[Example]:
    """One a row. A code that the rubricator lacks is a failure."""
    found = gather_examples(path, table, hierarchy, group_column)
    if found.unlisted:
        raise click.ClickException(describe_unlisted(path, found.unlisted, found.first_unlisted))
    return found.usable


def gather_examples(
    path: Path, table: TableOptions, hierarchy: Hierarchy | None, group_column: str | None = None
) -> Examples:
    codes = CodeMatcher(hierarchy) if hierarchy else None
    with open_table(path, table, codes) as (book, layouts):
        refuse_to_guess(book, [layout for layout in layouts if layout.code_column], "text", "code")
        found = read_examples(book, layouts, codes, group_column)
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
