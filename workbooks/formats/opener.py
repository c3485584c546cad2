"""Open a file by what it holds, since an extension often lies."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from classifier.messages import InputError, gettext_noop
from workbooks.formats.archives import open_archive
from workbooks.formats.book import Book
from workbooks.formats.delimited import open_delimited
from workbooks.formats.folders import open_folders
from workbooks.formats.json_lines import open_json_lines
from workbooks.formats.spreadsheets import open_spreadsheet
from workbooks.formats.text import TextFile, not_a_table
from workbooks.layouts.layout import READER_VERSION
from workbooks.limits import check_file_size
from workbooks.xlsx.package import part_named, workbook_part

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
OTHER_DOCUMENTS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"Rar!", b"7z\xbc")
MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta|head|body)\b", re.I)
JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def open_book(
    path: Path | str,
    name: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    version: int = READER_VERSION,
) -> Book:
    """`name` is what the user calls the file. `encoding` and `delimiter` overrule Keta's guess.

    `version` is that of the reader which numbered the rows, for a file that is opened again.
    """
    path = Path(path)
    name = name or path.name
    if path.exists() and not path.is_file():
        raise InputError(gettext_noop("%(name)s is a folder or a pipe, not a file."), name=name)
    check_file_size(name, path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(8)
    if not start:
        raise empty(name)
    if start.startswith(OTHER_DOCUMENTS):
        raise not_a_table(name)
    if start.startswith(COMPOUND_FILE):
        if name.lower().endswith((".doc", ".ppt", ".msg")):
            raise not_a_table(name)
        return open_spreadsheet(path, name, "xls", encoding)
    if start.startswith(ZIP):
        format = _zipped_format(path, name)
        return open_folders(path, name, encoding) if format == "zip" else open_spreadsheet(path, name, format)
    text = TextFile.open(path, name, encoding)
    return replace(_open_text(text, delimiter, version), encoding_options=text.encoding_options)


def empty(name: str) -> InputError:
    return InputError(gettext_noop("%(name)s is empty."), name=name)


def no_rows(name: str) -> InputError:
    return InputError(gettext_noop("%(name)s is empty: it has a header and no rows."), name=name)


def _zipped_format(path: Path, name: str) -> str:
    with open_archive(path, name) as archive:
        types = part_named(archive, "[Content_Types].xml")
        if workbook_part(archive):
            return "xlsm" if types and b"macroEnabled.main" in archive.read(types) else "xlsx"
        has_type = "mimetype" in archive.namelist()
        if has_type and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return "ods"
    if types or has_type:
        raise not_a_table(name)
    return "zip"


def _open_text(file: TextFile, delimiter: str | None, version: int) -> Book:
    start = "".join(line[:1000] for line in islice(file.lines(), 20))
    if len(CONTROL.findall(start)) > max(2, len(start) / 20):
        raise not_a_table(file.name)
    if MARKUP.match(start):
        raise InputError(
            gettext_noop(
                "%(name)s is a web page or XML, not a table. Open it in a spreadsheet and save it as xlsx."
            ),
            name=file.name,
        )
    if JSON.match(start) or file.name.lower().endswith((".jsonl", ".ndjson", ".json")):
        return open_json_lines(file)
    if file.name.lower().endswith((".xlsx", ".xlsm", ".ods")):
        raise not_a_table(file.name)
    return open_delimited(file, delimiter, version)
