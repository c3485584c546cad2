"""Write rows to a new xlsx, CSV or JSON Lines file, in which text never runs as a formula."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain, islice
from typing import IO, Any

from classifier.messages import InputError, gettext_noop
from workbooks.cells import SEPARATED_FORMULA, FormattedNumber, defused, written

CSV_BATCH = 1000
EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CELL_LENGTH = 32_767
DATE_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}

Rows = Iterable[Sequence[Any]]


def write_table(out: IO[bytes], header: Sequence[str], rows: Rows, format: str = "xlsx") -> None:
    """An export: "xlsx" or "csv"."""
    table = chain([header], rows)
    if format == "xlsx":
        write_xlsx(out, [("", table, [1])])
    else:
        write_csv(out, map(as_csv_cells, table), ",")


def as_csv_cells(cells: Sequence[Any]) -> list[str]:
    return [
        defused(cell) if isinstance(cell, str) else "" if cell is None else written(cell) for cell in cells
    ]


def write_csv(out: IO[bytes], rows: Rows, delimiter: str) -> None:
    """In UTF-8 with a mark, without which Excel misreads it.

    The cells are texts. Their starts are left as they are; see `defused`.
    """
    rows = iter(rows)
    with _as_text(out, "utf-8-sig") as text:
        writer = csv.writer(text, delimiter=delimiter)
        while batch := list(islice(rows, CSV_BATCH)):
            texts = "\0".join(map("\0".join, batch))
            if any(sign in texts for sign in "=@+-") and SEPARATED_FORMULA.search(texts):
                batch = [[SEPARATED_FORMULA.sub(r"\1'", cell) for cell in cells] for cells in batch]
            writer.writerows(batch)


def write_json_lines(out: IO[bytes], records: Iterable[dict[str, Any]]) -> None:
    with _as_text(out, "utf-8") as text:
        text.writelines(json.dumps(record, ensure_ascii=False, default=written) + "\n" for record in records)


def write_xlsx(out: IO[bytes], sheets: Iterable[tuple[str, Rows, Sequence[int]]]) -> None:
    """Each sheet is its name, its rows, and the numbers of its header rows."""
    import xlsxwriter  # slow to import, and most runs do not need it

    with xlsxwriter.Workbook(
        out, {"constant_memory": True, "nan_inf_to_errors": True, "use_zip64": True, "remove_timezone": True}
    ) as workbook:
        plain, bold = (workbook.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
        dates = {kind: workbook.add_format({"num_format": pattern}) for kind, pattern in DATE_FORMATS.items()}
        numbers = cache(lambda format: workbook.add_format({"num_format": format}))
        for name, rows, header_rows in sheets:
            sheet = workbook.add_worksheet(_sheet_name(name, workbook.sheetnames))
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                _check_fits(row, cells)
                style = bold if row + 1 in header_rows else plain
                for column, cell in enumerate(cells):
                    if cell == "" or cell is None:
                        continue
                    if isinstance(cell, str):
                        _write_string(sheet, row, column, cell, style)
                    elif isinstance(cell, FormattedNumber):
                        sheet.write_number(row, column, float(cell), numbers(cell.format))
                    elif type(cell) in dates:
                        sheet.write_datetime(row, column, cell, dates[type(cell)])
                    else:
                        sheet.write(row, column, cell)
                    if row < 200:
                        widths[column] = max(widths.get(column, 8), min(len(written(cell)), 60))
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)


def _write_string(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > EXCEL_CELL_LENGTH:
        raise InputError(
            gettext_noop(
                "Row %(row)s has more than the %(limit)s characters that fit in an xlsx cell. Use CSV."
            ),
            row=row + 1,
            limit=f"{EXCEL_CELL_LENGTH:,}",
        )
    # XlsxWriter takes "<r>…</r>" for ready rich-text XML and writes it unescaped.
    sheet.write_string(
        row, column, text + " " if text.startswith("<r>") and text.endswith("</r>") else text, style
    )


def _check_fits(row: int, cells: Sequence[Any]) -> None:
    if row >= EXCEL_ROWS or len(cells) > EXCEL_COLUMNS:
        raise too_large_for_xlsx()


def too_large_for_xlsx() -> InputError:
    return InputError(gettext_noop("An xlsx sheet holds at most 1,048,576 rows and 16,384 columns. Use CSV."))


def _sheet_name(name: str, taken: Iterable[str]) -> str | None:
    """An ods allows names that an xlsx does not. None gives the usual `Sheet2`."""
    allowed = "".join("_" if character in "[]:*?/\\" else character for character in name)[:31].strip("'")
    return allowed if allowed and allowed.lower() not in map(str.lower, taken) else None


@contextmanager
def _as_text(out: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    text = io.TextIOWrapper(out, encoding, errors="replace", newline="")
    try:
        yield text
    finally:
        text.detach()
