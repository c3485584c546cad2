"""Small files for tests, drawn as text."""

import csv
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl

from tests.conftest import missing
from workbooks.coded.answers import KetaAnswer
from workbooks.coded.copy import write_coded
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_items

CASES = Path(__file__).with_name("cases")


def grid(drawing):
    """Rows of cells parted by `|`. A lone `.` is an empty row, and plain numbers become numbers."""

    def cell(text):
        return float(text) if re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d?[1-9])?", text) else text

    lines = [line.strip() for line in drawing.strip().splitlines()]
    return [[] if line == "." else [cell(text.strip()) for text in line.split("|")] for line in lines]


def save_xlsx(path, rows=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, lines in (sheets or {"Лист1": rows}).items():
        sheet = workbook.create_sheet(name)
        for line in lines:
            sheet.append([None if cell == "" else cell for cell in line])
    workbook.save(path)
    return path


def save_csv(path, rows, delimiter=",", encoding="utf-8"):
    """As Excel does: rows of one width, and decimal commas where the delimiter is a semicolon."""

    def spelled(cell):
        number = (
            f"{cell:.2f}".removesuffix(".00").removesuffix("0" * (cell % 1 > 0))
            if type(cell) is float
            else ""
        )
        return number.replace(".", "," if delimiter == ";" else ".") or cell

    width = max(map(len, rows))
    with path.open("w", encoding=encoding, newline="") as file:
        padded = ([*map(spelled, row), *[""] * (width - len(row))] if width > 1 else row for row in rows)
        csv.writer(file, delimiter=delimiter).writerows(padded)
    return path


def save_text(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def save_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def items_of(path, **options):
    with open_book(path) as book:
        return list(read_items(book, guess_layouts(book, **options)))


def texts_of(path):
    return [item.text for item in items_of(path)]


def by_row(items):
    """Answers that show which row they were meant for."""
    return [KetaAnswer(f"0{item.row}.10", item.text, 0.5, "review", ["01.1", "02"]) for item in items]


def code(source, out, format="xlsx", answer=by_row, extras=()):
    with open_book(source) as book, out.open("wb") as file:
        write_coded(book, guess_layouts(book), answer, file, format, extras)
    return out


def csv_rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def convert(paths, format, folder):
    """Open the files in LibreOffice and save them in another format."""
    office = shutil.which("soffice") or missing("needs LibreOffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", format, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return [folder / f"{path.stem}.{format}" for path in paths]
