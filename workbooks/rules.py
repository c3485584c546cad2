"""A file of rules: a row for each condition, and rows with the same `rule` joined into one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop
from classifier.rules.rule import Condition, Rule, alternatives_in, check_count
from classifier.text.identity import fold
from workbooks.cells import FormattedNumber, cell_at, text_at, text_of
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book, Sheet
from workbooks.problems import Problem, RowProblems
from workbooks.tables import write_table

COLUMNS = ("rule", "column", "test", "value", "action", "code", "note")
NEEDED = ("test", "value", "action")


class RuleRow(NamedTuple):
    number: int
    code_is_number: bool
    rule: str
    column: str
    test: str
    value: str
    action: str
    code: str
    note: str


def read_rules(book: Book, hierarchy: Hierarchy) -> list[Rule]:
    """All of the file's rules, or `RowProblems` for every row that cannot be used."""
    joined: dict[str | int, list[RuleRow]] = {}
    for place, row in enumerate(_rows_in(book)):
        joined.setdefault(fold(row.rule) or place, []).append(row)
        check_count(len(joined))
    matcher, rules = CodeMatcher(hierarchy), []
    problems: list[Problem] = []
    for rows in joined.values():
        conditions, before = [], len(problems)
        for row in rows:
            if row.column or row.test or row.value:
                with _noted(problems, row):
                    conditions.append(Condition(fold(row.test), row.value, row.column))
        if len(problems) == before:
            with _noted(problems, rows[0]):
                rules.append(_rule(rows, tuple(conditions), matcher))
                rules[-1].check_codes(hierarchy.current_codes)
    if problems:
        raise RowProblems(book.name, problems)
    return rules


def write_rules(out: IO[bytes], rules: Iterable[Rule], format: str = "xlsx") -> None:
    rows = []
    for place, rule in enumerate(rules, 1):
        tests = [(each.column, each.test, each.value) for each in rule.conditions] or [("", "", "")]
        for at, test in enumerate(tests):
            note = "" if at else rule.note
            rows.append((rule.name or str(place), *test, rule.action, "|".join(rule.codes), note))
    write_table(out, COLUMNS, rows, format)


def _rows_in(book: Book) -> Iterator[RuleRow]:
    sheets = [(sheet, *header) for sheet in book.sheets if not sheet.hidden and (header := _header(sheet))]
    if not sheets:
        raise InputError(
            gettext_noop("%(name)s is not a file of rules. Its header must name the columns %(columns)s."),
            name=book.name,
            columns="column, test, value, action, code",
        )
    for sheet, header_row, index_of in sheets:
        for number, cells in sheet.rows():
            row = {name: text_at(cells, index_of.get(name)) for name in COLUMNS}
            if number > header_row and any(row.values()) and fold(row["action"]) != "action":
                is_number = not isinstance(cell_at(cells, index_of.get("code")), str | FormattedNumber)
                yield RuleRow(number, is_number, **row)


def _header(sheet: Sheet) -> tuple[int, dict[str, int]] | None:
    """Its row, and each column's index. The names are fixed, so the header is sought, not guessed."""
    for number, cells in sheet.rows():
        index_of = {fold(text_of(cell)): index for index, cell in reversed(list(enumerate(cells)))}
        if index_of.keys() >= set(NEEDED):
            return number, index_of
    return None


@contextmanager
def _noted(problems: list[Problem], row: RuleRow) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problems.append((row.number, error.message))


def _rule(rows: list[RuleRow], conditions: tuple[Condition, ...], matcher: CodeMatcher) -> Rule:
    action = _agreed((fold(row.action),) for row in rows if row.action) or ("",)
    codes = _agreed(
        tuple(_code(code, row.code_is_number, matcher) for code in alternatives_in(row.code)) for row in rows
    )
    note = " ".join(dict.fromkeys(row.note for row in rows if row.note))
    return Rule(action[0], codes, conditions, note, rows[0].rule)


def _agreed(values: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """A rule's action and code may stand in any of its rows, or in all."""
    distinct = set(filter(None, values))
    if len(distinct) > 1:
        raise InputError(gettext_noop("Rows with the same `rule` have different actions or codes."))
    return next(iter(distinct), ())


def _code(written: str, is_number: bool, matcher: CodeMatcher) -> str:
    fits = matcher.match(written, is_number)
    if len(fits) > 1:
        raise InputError(
            gettext_noop("%(code)s fits several codes: %(fits)s. Format the column as text and retype it."),
            code=written,
            fits=", ".join(fits[:4]),
        )
    return fits[0] if fits else written
