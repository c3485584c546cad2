"""The coded copy of a file: the user's rows and columns, and Keta's beside them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO, Any

from classifier.messages import InputError, gettext_noop
from classifier.text.amounts import CURRENCY, parse_amount
from workbooks.cells import Cell, cell_at, index_of, letter_of, position
from workbooks.coded.answers import KETA_COLUMNS, NO_TEXT, Added, KetaAnswer
from workbooks.coded.wording import header_in
from workbooks.formats.book import Book
from workbooks.formats.json_lines import objects
from workbooks.formats.text import TextFile
from workbooks.layouts.layout import READER_VERSION, Layout
from workbooks.rows.items import ItemRow, Skipped, count_rows, included, read_rows
from workbooks.tables import (
    as_csv_cells,
    write_csv,
    write_json_lines,
)
from workbooks.xlsx.copy import Addition, patch_workbook
from workbooks.xlsx.writer import EXCEL_ROWS, too_large_for_xlsx, write_xlsx

BATCH, BATCHES_AHEAD = 5000, 2

Answering = Callable[[list[ItemRow]], Iterable[KetaAnswer | None]]


def natural_format(book: Book) -> str:
    return {"csv": "csv", "zip": "csv", "jsonl": "jsonl"}.get(book.format, "xlsx")


def extension_for(book: Book, format: str) -> str:
    return ".xlsm" if (book.format, format) == ("xlsm", "xlsx") else f".{format}"


def write_coded(
    book: Book,
    layouts: Sequence[Layout],
    answer: Answering,
    out: IO[bytes],
    format: str = "xlsx",
    extras: Sequence[str] = (),
    progress: Callable[[float], None] = lambda share: None,
    on_error: Callable[[Skipped], None] = lambda skipped: None,
    language: str = "",
) -> None:
    """`answer` is asked for a batch of items at a time. `extras` name the cells of `KetaAnswer.extras`.

    `on_error` is told of each row that was meant as an item and cannot be one. With a `language`, headers and
    statuses are words of that language.
    """
    layouts = included(layouts)
    names = [*KETA_COLUMNS, *(name if name.startswith("keta_") else f"keta_{name}" for name in extras)]
    names = [header_in(language, name) for name in names]
    coded_rows = CodedRows(book, names, language, answer, progress, on_error, total=count_rows(book, layouts))
    if format == "xlsx" and book.format in ("xlsx", "xlsm"):
        patch_workbook(book, [Addition(layout, names, coded_rows.added(layout)) for layout in layouts], out)
    elif format == "xlsx":
        _write_new_workbook(coded_rows, layouts, out)
    elif len(layouts) > 1:
        raise InputError(
            gettext_noop(
                "%(name)s has names on several sheets (%(sheets)s). Write it as xlsx, or choose one sheet."
            ),
            name=book.name,
            sheets=", ".join(layout.sheet for layout in layouts),
        )
    elif format == "jsonl":
        write_json_lines(out, coded_rows.records(layouts[0]))
    else:
        delimiter = "\t" if format == "tsv" else book.delimiter or ","
        # A CSV's own cells go back as they came; any other source's text must not become a formula.
        rows = coded_rows.widened(layouts[0], list if book.format == "csv" else as_csv_cells, as_csv_cells)
        write_csv(out, rows, delimiter)


@dataclass
class CodedRows:
    book: Book
    names: list[str]
    language: str
    answer: Answering
    progress: Callable[[float], None]
    on_error: Callable[[Skipped], None]
    total: int
    done: int = 0

    def added(self, layout: Layout) -> Iterator[tuple[int, Added]]:
        """The new cells of each row that gets any, by rising row number."""
        rows = read_rows(self.book, [layout])
        if layout.version < READER_VERSION:
            # What an older reader took for items has its answers stored, so every named row is asked about.
            rows = ((isinstance(row, Skipped) and row.as_item(layout)) or row for row in rows)
        for batch, answers in self._answered(rows):
            for row in batch:
                if isinstance(row, ItemRow):
                    if found := next(answers):
                        yield row.row, found.cells(self.language)
                elif row.is_error:
                    self.on_error(row)
                    if row.kind == "no_text":
                        yield row.row, NO_TEXT.cells(self.language)
            self.done += len(batch)
            self.progress(min(self.done / max(self.total, 1), 1))

    def _answered(
        self, rows: Iterator[ItemRow | Skipped]
    ) -> Iterator[tuple[list[ItemRow | Skipped], Iterator[KetaAnswer | None]]]:
        """Later batches are asked about first, so that their answers can be worked out meanwhile."""
        asked: deque[Any] = deque()
        while batch := list(islice(rows, BATCH)):
            items = [row for row in batch if isinstance(row, ItemRow)]
            asked.append((batch, iter(self.answer(items) if items else ())))
            if len(asked) > BATCHES_AHEAD:
                yield asked.popleft()
        yield from asked

    def paired(self, layout: Layout) -> Iterator[tuple[int, list[Cell], Added]]:
        """Every row of the sheet with its new cells, which may be none."""
        additions = self.added(layout)
        next_row, added = next(additions, (0, ()))
        for number, cells in self.book.sheet(layout.sheet).rows():
            if number == next_row:
                yield number, cells, added
                next_row, added = next(additions, (0, ()))
            else:
                yield number, cells, ()

    def widened(
        self,
        layout: Layout,
        own: Callable[[Sequence[Any]], list[Any]] = list,
        new: Callable[[Sequence[Any]], list[Any]] = list,
    ) -> Iterator[list[Any]]:
        """Whole rows. Keta's earlier columns are dropped, and a table without a header gets one."""
        width = self.book.sheet(layout.sheet).size.width
        stale = sorted(map(index_of, layout.keta_columns.values()), reverse=True)
        is_text_file = self.book.format in ("csv", "jsonl", "zip")
        if not layout.header_row:
            yield [
                name for index, name in enumerate(_names_of(layout, width)) if index not in stale
            ] + self.names
        for number, cells, added in self.paired(layout):
            if number == layout.header_row:
                added = self.names
            elif (
                not added
                and number >= layout.first_row
                and is_text_file
                and not "".join(map(str, cells)).strip()
            ):
                if not cells and width > 1:
                    yield []
                    continue
                added = NO_TEXT.cells(self.language)
            row = own(cells) + [""] * (width - len(cells))
            for index in stale:
                del row[index]
            yield row + new(added) + [""] * (len(self.names) - len(added))

    def records(self, layout: Layout) -> Iterator[dict[str, Any]]:
        rows = (row for row in self.paired(layout) if row[0] >= layout.first_row)
        if self.book.format == "jsonl":
            originals = objects(TextFile(self.book.path, self.book.name, self.book.encoding or "utf-8"))
            pairs = ((record, added) for record, (_, _, added) in zip(originals, rows, strict=False))
        else:
            names = _names_of(layout, self.book.sheet(layout.sheet).size.width)
            pairs = ((dict(zip(names, cells, strict=False)), added) for _, cells, added in rows if added)
        for record, added in pairs:
            own = {name: value for name, value in record.items() if not name.startswith("keta_")}
            coded: dict[str, Any] = dict(zip(self.names, added or NO_TEXT.cells(), strict=False))
            yield (
                own
                | coded
                | {"keta_confidence": None if coded["keta_confidence"] == "" else coded["keta_confidence"]}
            )


def _write_new_workbook(coded_rows: CodedRows, layouts: list[Layout], out: IO[bytes]) -> None:
    if coded_rows.total >= EXCEL_ROWS and len(layouts) == 1:
        raise too_large_for_xlsx()
    coded = {coded_rows.book.sheet(layout.sheet).name: layout for layout in layouts}
    write_xlsx(
        out,
        (
            (sheet.name, coded_rows.widened(layout, partial(_with_amount, layout)), layout.header_rows or [1])
            if (layout := coded.get(sheet.name))
            else (sheet.name, sheet.read(), [])
            for sheet in coded_rows.book.sheets
        ),
    )


def _with_amount(layout: Layout, cells: Sequence[Cell]) -> list[Cell]:
    """A text file's amount becomes a number, or a spreadsheet would leave it out of every sum."""
    row, place = list(cells), position(layout.amount_column)
    cell = cell_at(row, place)
    # One with a currency stays as it was written.
    amount = None if CURRENCY.search(str(cell)) else parse_amount(cell, layout.decimal_mark)
    if place is not None and amount is not None and isinstance(cell, str):
        row[place] = amount
    return row


def _names_of(layout: Layout, width: int) -> list[str]:
    """A distinct name for every column: its own, else its role, else its letter."""
    known = {layout.code_column: "code", layout.text_columns[0]: "text"}
    known |= {letter: name for letter, name in layout.columns if name}
    known |= {letter: name for name, letter in layout.keta_columns.items()}
    names: list[str] = []
    for letter in map(letter_of, range(width)):
        name = known.get(letter, letter)
        names.append(f"{name} ({letter})" if name in names else name)
    return names
