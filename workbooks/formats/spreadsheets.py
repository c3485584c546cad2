"""xlsx, xlsm, xls and ods, through calamine."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from workbooks.cells import Cell, index_of
from workbooks.formats import ods, xlsx
from workbooks.formats.archives import edited, open_archive, protected
from workbooks.formats.book import Book, Sheet
from workbooks.formats.display import NumberFormats, with_formats
from workbooks.formats.extents import Extent, check_extents, ods_extents, xlsx_extent
from workbooks.formats.strays import Gaps, compact_ods, compact_xlsx, with_gaps
from workbooks.formats.text import damaged, known_encoding
from workbooks.formats.xls import XlsDetails
from workbooks.limits import MEGABYTE
from workbooks.xlsx.package import pieces, related_parts, sheet_parts
from workbooks.xlsx.writer import EXCEL_ROWS

ODS_MANIFEST = "META-INF/manifest.xml"
ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


def open_spreadsheet(path: Path, name: str, format: str, encoding: str | None = None) -> Book:
    """`encoding` counts only for an xls older than Excel 97."""
    file, gaps = _for_the_parser(path, name, format)
    # From a stream, calamine goes by the content and not by the extension, which often lies.
    with file, _failures_of(name):
        workbook = CalamineWorkbook.from_filelike(file)

    @cache
    def grid(title: str) -> CalamineSheet:
        with _failures_of(name):
            return workbook.get_sheet_by_name(title, load_merged_cells=False)

    def parsed(title: str) -> Iterator[list[Any]]:
        if start := grid(title).start:
            margin = [""] * start[1]
            with _failures_of(name):
                for cells in grid(title).iter_rows():
                    yield margin + cells

    def read(title: str) -> Iterator[list[Any]]:
        return with_gaps(parsed(title), gaps[title]) if gaps.get(title) else parsed(title)

    def close() -> None:
        grid.cache_clear()
        workbook.close()

    sheets = [
        Sheet(sheet.name, name, partial(read, sheet.name), hidden=sheet.visible != SheetVisibleEnum.Visible)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    book = Book(path, name, format, sheets, close=close)
    if format == "xls":
        _add_xls_details(book, encoding)
    elif format == "ods":
        _add_ods_details(book)
    else:
        _add_xlsx_details(book)
    return book


def _add_xlsx_details(book: Book) -> None:
    details = xlsx.XlsxDetails(book.path, book.name)
    for sheet in book.sheets:
        sheet.outline = cache(partial(details.outline, sheet.name))
        sheet.styles = partial(details.styles, sheet.name)
        sheet.indents = cache(partial(details.indents, sheet.name))
        _show_formats(sheet, partial(details.number_formats, sheet.name))


def _add_ods_details(book: Book) -> None:
    with open_archive(book.path, book.name) as archive:
        found = ods.ods_details(archive)

    def add(sheet: Sheet, details: ods.OdsDetails) -> None:
        sheet.outline = lambda: details.outline
        sheet.indents = lambda letter: details.indents.get(index_of(letter), {})
        _show_formats(sheet, lambda: details.formats)

    for sheet in book.sheets:
        add(sheet, found[sheet.name])


def _add_xls_details(book: Book, chosen: str | None) -> None:
    details = XlsDetails(book.path.read_bytes())
    book.encoding = details.encoding and known_encoding(chosen or details.encoding)

    def recoded(cell: Any) -> Any:
        is_text = isinstance(cell, str) and not cell.isascii()
        return details.recoded(cell, book.encoding) if is_text and book.encoding else cell

    def read(number: int, parsed: Callable[[], Iterable[list[Cell]]]) -> Iterable[list[Cell]]:
        rows = details.without_marks(number, parsed())
        return rows if book.encoding == details.parsed_encoding else (list(map(recoded, row)) for row in rows)

    for number, sheet in enumerate(book.sheets):
        sheet.stored_name, sheet.name = sheet.name, recoded(sheet.name)
        sheet.read = partial(read, number, sheet.read)
        sheet.outline = cache(partial(details.outline, number))
        sheet.indents = cache(partial(details.indents, number))
        _show_formats(sheet, partial(details.number_formats, number))


def _show_formats(sheet: Sheet, find: Callable[[], NumberFormats]) -> None:
    stored, formats = sheet.read, cache(find)
    sheet.read = lambda: with_formats(stored(), formats()) if formats() else stored()


def _for_the_parser(path: Path, name: str, format: str) -> tuple[IO[bytes], dict[str, Gaps]]:
    """The file, or a copy without what is no part of a cell, and the gaps that were closed in each sheet."""
    if format == "xls":
        # A protected xlsx is wrapped in the same container as an xls.
        if ENCRYPTED_PACKAGE in path.read_bytes():
            raise protected(name)
        return path.open("rb"), {}
    copy = None
    gaps: dict[str, Gaps] = {}
    with open_archive(path, name) as archive:
        if format == "ods":
            _check_ods(archive, name)
        saved, marked = _scan(archive, format)
        parsed = saved
        if any(extent.is_stretched for extent in saved) and max(saved).rows <= EXCEL_ROWS:
            copy, gaps = compact_ods(archive) if format == "ods" else compact_xlsx(archive)
            parsed, _ = _scan(ZipFile(copy), format)
            copy.seek(0)
        check_extents(name, parsed, saved)
        if marked:
            as_shown = ods.as_shown if format == "ods" else xlsx.as_shown
            copy = edited(ZipFile(copy) if copy else archive, dict.fromkeys(marked, as_shown))
    return copy or path.open("rb"), gaps


def _check_ods(archive: ZipFile, name: str) -> None:
    if ODS_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(ODS_MANIFEST):
        raise protected(name)
    if "content.xml" not in archive.namelist():
        raise damaged(name)


def _scan(archive: ZipFile, format: str) -> tuple[list[Extent], set[str]]:
    """The sheets' extents, and the parts whose texts may not be as they are shown."""
    is_ods = format == "ods"
    sheets = {"content.xml"} if is_ods else set(sheet_parts(archive).values())
    strings = None if is_ods else dict(related_parts(archive).values()).get("sharedStrings")
    extents, marked = [], set()

    def watched(name: str, part: IO[bytes]) -> Iterator[bytes]:
        for piece in pieces(part, b"table-row" if is_ods else b"si" if name == strings else b"row"):
            if any(sign in piece for sign in (ods.NOT_AS_SHOWN if is_ods else xlsx.NOT_AS_SHOWN)):
                marked.add(name)
            yield piece

    for member in archive.infolist():
        name = member.filename
        with archive.open(member) as part:
            if name in sheets:
                extents += ods_extents(watched(name, part)) if is_ods else [xlsx_extent(watched(name, part))]
            elif name == strings:
                deque(watched(name, part), maxlen=0)
            # Reading a part to its end checks it against the size and checksum that it declares.
            while part.read(MEGABYTE):
                pass
    return extents, marked


@contextmanager
def _failures_of(name: str) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise protected(name) from None
    except (CalamineError, OSError):
        raise damaged(name) from None
    except BaseException as error:
        # A Rust panic on a malformed file arrives as an exception that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise damaged(name) from None
        raise
