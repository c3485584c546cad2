"""The summary as a workbook."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import IO, Any

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.ledgers.values import ValueFinding
from annotation.papers.headings import WAYS, attribute_title, rows_under, title_of
from annotation.papers.precision import precision_in_words
from annotation.papers.rows import dearest_first, listed_rows
from annotation.papers.statement import Statement
from annotation.papers.summary import Breakdown, Figure, breakdowns, levels_in
from workbooks.cells import FormattedNumber
from workbooks.tables import write_xlsx

Row = list[Any]


def write_summary(out: IO[bytes], statement: Statement, progress: Callable[[float], None]) -> None:
    ledger = statement.ledger
    tables = breakdowns(ledger)

    def sheet(name: str, *keys: str) -> list[tuple[str, list[Row], list[int]]]:
        chosen = [table for key, table in tables.items() if key.partition(":")[0] in keys and len(table)]
        return [(name, *_stacked(statement, chosen))] if chosen else []

    sheets: list[Any] = [(_("Summary"), *_stacked(statement, [tables["ways"]], list(_facts(statement))))]
    sheets += sheet(_("By code"), "codes")
    if levels_in(ledger) > 1:
        sheets.append((_("By level"), _levels(statement), [1]))
    sheets += sheet(_("By attribute"), "values", "findings", "differences")
    sheets += sheet(_("Old code against new"), "changes", "moves", "mappings") + sheet(_("Coders"), "coders")
    differing = [
        rows_under(ledger, {f"finding:{name}": ValueFinding.DIFFERS.value}) for name in ledger.about["links"]
    ]
    if any(map(len, differing)):
        places = dearest_first(ledger, np.unique(np.concatenate(differing)))
        sheets.append((_("Rows that differ"), _rows(statement, places, lambda share: progress(0)), [1]))
    write_xlsx(out, [*sheets, (_("All rows"), _rows(statement, np.arange(len(ledger)), progress), [1])])


def _facts(statement: Statement) -> Iterator[Row]:
    ledger, own = statement.ledger, statement.own_total
    yield [_("File"), statement.upload.name]
    yield [_("The file's SHA-256"), statement.upload.digest]
    yield [_("Project"), statement.project.name]
    yield [_("Rubricator"), ledger.about["rubricator"]]
    yield [_("Figures as of"), _time(statement.stored.created_at if statement.stored else None)]
    yield [_("Rows"), statement.total.rows]
    if statement.has_money:
        yield [_("Amount"), _money(statement.total.amount)]
    if own:
        yield [_("The file's own total"), _money(own.amount)]
        yield [_("Difference"), _money(own.difference)]
    if statement.unusable_rows:
        yield [_("Rows that could not be used"), statement.unusable_rows]
    for name, figure in statement.unchosen.items():
        yield [
            _("Rows where nobody has chosen “%(name)s”") % {"name": attribute_title(ledger, name)},
            figure.rows,
        ]
    for line in [" ".join(precision_in_words(each)) for each in statement.precision] or [_("Not measured")]:
        yield [_("Measured precision"), line]
    if statement.sign_off is None:
        yield [_("Signature"), _("Not signed off")]
    for each in statement.record:
        yield [
            _("Signed off"),
            " · ".join(filter(None, [each.author.username, _time(each.created_at), each.note])),
        ]
        if each.reopened_by:
            parts = [each.reopened_by.username, _time(each.reopened_at), each.reopened_because]
            yield [_("Reopened"), " · ".join(parts)]
        if each == statement.sign_off:
            break
    yield []


def _stacked(
    statement: Statement, tables: list[Breakdown], rows: list[Row] | None = None
) -> tuple[list[Row], list[int]]:
    """One table under another, and the numbers of the rows in bold."""
    rows, bold = rows or [], []
    for table in tables:
        with_codes = [name.partition(":")[0] in ("code", "old") for name in table.by]
        header = [
            cell
            for name, coded in zip(table.headers, with_codes, strict=True)
            for cell in (name, _("Title"))[: 1 + coded]
        ]
        bold += [len(rows) + 1, len(rows) + 2, len(rows) + len(table) + 3]
        rows += [[table.title], [*header, *_number_headers(statement)]]
        for figure in table:
            cells = [
                cell
                for pair, coded in zip(figure.cells, with_codes, strict=True)
                for cell in pair[1 - coded :]
            ]
            rows.append([*cells, *_numbers(statement, figure)])
        rows += [[_("Total"), *[""] * (len(header) - 1), *_numbers(statement, table.total)], []]
    return rows, bold


def _levels(statement: Statement) -> Iterator[Row]:
    """Each level adds up to the whole file."""
    yield [_("Level"), _("Code"), _("Title"), *_number_headers(statement)]
    for level in range(1, levels_in(statement.ledger)):
        for figure in sorted(
            breakdowns(statement.ledger, level)["codes"], key=lambda figure: figure.cells[0]
        ):
            yield [level, *figure.cells[0], *_numbers(statement, figure)]
        yield [level, _("Total"), "", *_numbers(statement, statement.total)]


def _number_headers(statement: Statement) -> Row:
    return [_("Rows"), _("Share of rows"), _("Amount"), _("Share of money")][
        : 4 if statement.has_money else 2
    ]


def _numbers(statement: Statement, figure: Figure) -> Row:
    total = statement.total
    numbers: Row = [figure.rows, _share(figure.rows / max(total.rows, 1))]
    if statement.has_money:
        numbers.append(_money(figure.amount))
        numbers.append(_share(figure.amount / total.amount) if total.amount else "")
    return numbers


def _rows(statement: Statement, places: np.ndarray, progress: Callable[[float], None]) -> Iterator[Row]:
    ledger = statement.ledger
    header = [_("Sheet"), _("Row"), _("Id"), _("Name"), _("Amount"), _("Old code"), _("Code"), _("Title")]
    header += [_("Settled"), _("Coder")]
    for name in ledger.about["links"]:
        header += [
            *(title_of(ledger, f"{kind}:{name}") for kind in ("written", "value", "finding")),
            _("Chosen by"),
        ]
    yield header
    words = {key: str(title) for key, title in (*WAYS.items(), *ValueFinding.choices)}
    for done, row in enumerate(listed_rows(ledger, statement.upload, places)):
        if not done % 1000:
            progress(done / len(places))
        line = row.line
        amount = "" if line.amount is None else _money(line.amount)
        cells = [row.sheet, line.answer.row, row.id, row.name, amount, line.old_code, row.code, row.title]
        cells += [words[row.way], line.answer.decided_by if row.way == "person" else ""]
        for own in line.values:
            cells += [own.written, own.value, words[own.finding], own.chosen_by]
        yield cells


def _time(time: datetime | None) -> str:
    return timezone.localtime(time).strftime("%Y-%m-%d %H:%M %Z")


def _money(amount: float) -> FormattedNumber:
    return FormattedNumber(amount, f"{amount:,.2f}", "#,##0.00")


def _share(share: float) -> FormattedNumber:
    return FormattedNumber(share, f"{share:.1%}", "0.0%")
