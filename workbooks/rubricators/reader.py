"""Read a rubricator and check that it is a tree."""

from collections.abc import Iterable

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, Message, gettext_noop
from workbooks.formats.book import Book, Sheet
from workbooks.layouts.lines import Line, Table
from workbooks.layouts.profiles import listed, profiles_of
from workbooks.limits import check_code_count
from workbooks.lists import body_of, tables_of
from workbooks.problems import Problem, RowProblems
from workbooks.rubricators.columns import Columns, find_columns
from workbooks.rubricators.indents import LEVEL_WIDTH, Indents, indentations
from workbooks.rubricators.levels import find_levels
from workbooks.rubricators.listed import listed_codes
from workbooks.rubricators.listings import Listing
from workbooks.rubricators.paths import codes_of_levels, codes_of_paths
from workbooks.rubricators.stairs import find_stairs


def read_rubricator(book: Book, header_row: int | None = None) -> Hierarchy:
    """From the first sheet that holds a table. Raises `RowProblems` with every faulty row."""
    sheet, table = next(tables_of(book, header_row))
    check_code_count(book.name, sheet.size.rows - table.body[0].number + 1)
    columns, lines, indents = _rows_of(sheet, table)
    problems: list[Problem] = []
    if columns.levels:
        listings = codes_of_levels(lines, columns)
    elif columns.path is not None:
        listings = codes_of_paths(lines, columns)
    elif columns.code is not None:
        listings = listed_codes(lines, columns, indents, problems)
    else:
        raise InputError(
            gettext_noop("%(name)s has no code column. Its columns are %(columns)s."),
            name=book.name,
            columns=listed([profile.column for profile in profiles_of(table)]),
        )
    check_code_count(book.name, len(listings))
    if problems := problems + _duplicates(listings) + _cycles(listings):
        raise RowProblems(book.name, problems)
    return Hierarchy(node for _, node in listings)


def _rows_of(sheet: Sheet, table: Table) -> tuple[Columns, Iterable[Line], Iterable[Indents]]:
    """Where no column names the parents or the levels, the rows' indentation may show them."""
    columns = find_columns(table)
    if columns.parent is not None or (columns.levels and len(find_levels(profiles_of(table))) > 1):
        return columns, body_of(sheet, table), ()
    lines = list(body_of(sheet, table))
    if stairs := find_stairs(table, lines):
        indents = {line.number: stairs.depth(line) * LEVEL_WIDTH for line in lines}
        return find_columns(stairs.levelled_table(table)), map(stairs.levelled, lines), [indents]
    return columns, lines, indentations(sheet, lines, columns)


def _duplicates(listings: list[Listing]) -> list[Problem]:
    first: dict[str, int] = {}
    problems = []
    for place, (row, node) in enumerate(listings):
        earlier = first.setdefault("".join(node.code.split()), place)
        if earlier != place:
            template = gettext_noop("The code %(code)s is a duplicate of the one in row %(row)s.")
            problems.append((row, Message(template, {"code": node.code, "row": listings[earlier].row})))
    return problems


def _cycles(listings: list[Listing]) -> list[Problem]:
    by_code = {listing.node.code: listing for listing in listings}
    problems = []
    seen: set[str] = set()
    for start in by_code:
        trail: list[str] = []
        code: str | None = start
        while code is not None and code not in seen:
            seen.add(code)
            trail.append(code)
            code = by_code[code].node.parent
        if code in trail:
            cycle = trail[trail.index(code) :]
            template = gettext_noop("The parents form a cycle: %(codes)s.")
            message = Message(template, {"codes": " → ".join([*cycle[:10], cycle[0]])})
            problems += [(by_code[member].row, message) for member in cycle]
    return problems
