"""xlsx, xlsm, xls and ods, through calamine."""

from collections.abc import Callable, Iterator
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

from workbooks.formats.archives import open_archive, protected
from workbooks.formats.book import Book, Sheet
from workbooks.formats.extents import Extent, check_extents, ods_extents, xlsx_extent
from workbooks.formats.strays import Gaps, compact_ods, compact_xlsx, with_gaps
from workbooks.formats.text import damaged
from workbooks.limits import MEGABYTE
from workbooks.tables import EXCEL_ROWS
from workbooks.xlsx.package import cell_indents, cell_styles, outline_levels, sheet_parts

ODS_MANIFEST = "META-INF/manifest.xml"
ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


def open_spreadsheet(path: Path, name: str, format: str) -> Book:
    file, gaps = _safe_to_parse(path, name, format)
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

    def from_package(read_part: Callable[..., Any], *place: str) -> Any:
        with open_archive(path, name) as archive:
            return read_part(archive, *place)

    def close() -> None:
        grid.cache_clear()
        workbook.close()

    sheets = [
        Sheet(sheet.name, name, partial(read, sheet.name), hidden=sheet.visible != SheetVisibleEnum.Visible)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if format in ("xlsx", "xlsm"):
        for sheet in sheets:
            sheet.outline = partial(from_package, outline_levels, sheet.name)
            sheet.styles = partial(from_package, cell_styles, sheet.name)
            sheet.indents = partial(from_package, cell_indents, sheet.name)
    return Book(path, name, format, sheets, close=close)


def _safe_to_parse(path: Path, name: str, format: str) -> tuple[IO[bytes], dict[str, Gaps]]:
    """The file, or a copy of it with the gaps that were closed in each sheet."""
    if format == "xls":
        # A protected xlsx is wrapped in the same container as an xls.
        if ENCRYPTED_PACKAGE in path.read_bytes():
            raise protected(name)
        return path.open("rb"), {}
    with open_archive(path, name) as archive:
        if format == "ods":
            _check_ods(archive, name)
        extents = _extents(archive, format)
        if any(extent.is_stretched for extent in extents) and max(extents).rows <= EXCEL_ROWS:
            copy, gaps = compact_ods(archive) if format == "ods" else compact_xlsx(archive)
            with ZipFile(copy) as compacted:
                check_extents(name, _extents(compacted, format), extents)
            copy.seek(0)
            return copy, gaps
    check_extents(name, extents, extents)
    return path.open("rb"), {}


def _check_ods(archive: ZipFile, name: str) -> None:
    if ODS_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(ODS_MANIFEST):
        raise protected(name)
    if "content.xml" not in archive.namelist():
        raise damaged(name)


def _extents(archive: ZipFile, format: str) -> list[Extent]:
    sheets = {"content.xml"} if format == "ods" else set(sheet_parts(archive).values())
    extents = []
    for member in archive.infolist():
        with archive.open(member) as part:
            if member.filename in sheets:
                extents += ods_extents(part) if format == "ods" else [xlsx_extent(part)]
            # Reading a part to its end checks it against the size and checksum that it declares.
            while part.read(MEGABYTE):
                pass
    return extents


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
