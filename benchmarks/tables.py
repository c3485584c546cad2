"""How long reading a table and writing its coded copy take, and in how much memory, without a model."""

import csv
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import xlsxwriter

from workbooks.coded.answers import KetaAnswer
from workbooks.coded.copy import write_coded
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts

SIZES = {"csv": (200_000, 2_000_000), "xlsx": (20_000, 200_000)}
HEADER = ["№", "Наименование", "Инвентарный номер", "ОКОФ", "Отдел", "Ед. изм.", "Количество", "Сумма"]
ANSWER = KetaAnswer("330.31.01.12", "Мебель деревянная для офисов", 0.9, "auto", ["330.31.01.11"] * 4)


def run(arguments: list[str]) -> dict[str, Any]:
    """Arguments choose the formats."""
    figures: dict[str, Any] = {}
    for format in arguments or SIZES:
        for rows in SIZES[format]:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"register.{format}")
                _save_register(path, rows)
                # A new process for each file, since peak memory is counted by the process.
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    figures.setdefault(format, {})[rows] = fresh.submit(_code, path).result()
    return figures


def show(figures: dict[str, Any]) -> str:
    return "\n".join(
        f"{format:<5}{rows:>10,} rows {found['cpu_seconds']:>6.1f} s {found['peak_mb']:>5} MB"
        for format, sizes in figures.items()
        for rows, found in sizes.items()
    )


def _save_register(path: Path, count: int) -> None:
    rows = (
        [n, f"Стол офисный, тип {n}", f"{n:09}", "330.31.01.12", "Цех 2", "шт", 1 + n % 5, 100.5 + n % 997]
        for n in range(1, count + 1)
    )
    if path.suffix == ".csv":
        with path.open("w", encoding="cp1251", newline="") as file:
            writer = csv.writer(file, delimiter=";")
            writer.writerow(HEADER)
            writer.writerows(rows)
        return
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, row)


def _code(path: Path) -> dict[str, float]:
    start = time.process_time()
    with open_book(path) as book, path.with_stem("coded").open("wb") as out:
        write_coded(book, guess_layouts(book), lambda items: [ANSWER] * len(items), out, book.format)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return {"cpu_seconds": round(time.process_time() - start, 1), "peak_mb": peak}
