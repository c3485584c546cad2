"""Coded examples from a table."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from classifier.examples import Example
from classifier.messages import InputError, gettext_noop
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book
from workbooks.layouts.layout import Layout
from workbooks.layouts.profiles import find_column, listed
from workbooks.rows.items import ItemRow, Skipped, included, read_rows


@dataclass
class Examples:
    usable: list[Example] = field(default_factory=list)
    unlisted: list[Example] = field(default_factory=list)
    """Those whose code the rubricator lacks."""
    first_unlisted: dict[str, int] = field(default_factory=dict)
    """The first row of each such code."""
    ambiguous: list[tuple[ItemRow, tuple[str, ...]]] = field(default_factory=list)
    too_long: list[Skipped] = field(default_factory=list)
    uncoded: int = 0
    layouts: list[Layout] = field(default_factory=list)


def read_examples(
    book: Book,
    layouts: Iterable[Layout],
    codes: CodeMatcher | None = None,
    group_column: str | None = None,
    context: bool = False,
) -> Examples:
    """One example a row. Without `codes`, the first spelling of a code stands for the others.

    With `context`, each has its row's other cells.
    """
    layouts = included(layouts)
    if not any(layout.code_column for layout in layouts):
        raise InputError(
            gettext_noop("%(name)s has no code column. Choose one of %(columns)s."),
            name=book.name,
            columns=listed(layouts[0].columns),
        )
    layouts = [layout for layout in layouts if layout.code_column]
    groups = {layout.sheet: group_column and find_column(layout.columns, group_column) for layout in layouts}
    found = Examples(layouts=layouts)
    spellings: dict[str, str] = {}
    for row in read_rows(book, layouts):
        if isinstance(row, Skipped):
            if row.kind == "too_long":
                found.too_long.append(row)
            continue
        if not (code := row.code):
            found.uncoded += 1
            continue
        fits = codes.match(code, row.code_is_number) if codes else ()
        if len(fits) > 1:
            found.ambiguous.append((row, fits))
            continue
        code = fits[0] if fits else spellings.setdefault("".join(code.split()), code)
        example = Example(row.text, code, row.votes, row.text_in(groups[row.sheet]))
        if context:
            example = example._replace(context=row.others())
        if fits or not codes:
            found.usable.append(example)
        else:
            found.unlisted.append(example)
            found.first_unlisted.setdefault(code, row.row)
    return found
