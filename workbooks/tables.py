"""Write rows to a new xlsx, CSV or JSON Lines file, in which text never runs as a formula."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from workbooks.cells import SEPARATED_FORMULA, defused, written
from workbooks.xlsx.writer import write_xlsx

CSV_BATCH = 1000

Rows = Iterable[Sequence[Any]]


def write_table(out: IO[bytes], header: Sequence[str], rows: Rows, format: str = "xlsx") -> None:
    """An export: "xlsx" or "csv"."""
    table = chain([header], rows)
    if format == "xlsx":
        write_xlsx(out, [("", table, [1])])
    else:
        write_csv(out, map(as_csv_cells, table), ",")


def as_csv_cells(cells: Sequence[Any]) -> list[str]:
    # A text that begins with a letter or a digit needs no closer look, and nearly all do.
    return [cell if isinstance(cell, str) and cell[:1].isalnum() else _csv_cell(cell) for cell in cells]


def _csv_cell(cell: Any) -> str:
    return defused(cell) if isinstance(cell, str) else "" if cell is None else written(cell)


def write_csv(out: IO[bytes], rows: Rows, delimiter: str) -> None:
    """In UTF-8 with a mark, without which Excel misreads it.

    The cells are texts. Their starts are left as they are; see `defused`.
    """
    rows = iter(rows)
    with _as_text(out) as text:
        text.write("\ufeff")
        writer = csv.writer(text, delimiter=delimiter)
        while batch := list(islice(rows, CSV_BATCH)):
            texts = "\0".join(map("\0".join, batch))
            if any(sign in texts for sign in "=@+-") and SEPARATED_FORMULA.search(texts):
                batch = [[SEPARATED_FORMULA.sub(r"\1'", cell) for cell in cells] for cells in batch]
            writer.writerows(batch)


def write_json_lines(out: IO[bytes], records: Iterable[dict[str, Any]]) -> None:
    with _as_text(out) as text:
        text.writelines(json.dumps(record, ensure_ascii=False, default=written) + "\n" for record in records)


@contextmanager
def _as_text(out: IO[bytes]) -> Iterator[IO[str]]:
    text = io.TextIOWrapper(out, "utf-8", errors="replace", newline="")
    try:
        yield text
    finally:
        text.detach()
