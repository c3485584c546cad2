"""Copy an xlsx part by part, changing only the coded sheets and the list of cell formats."""

import re
import shutil
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from classifier.messages import InputError, gettext_noop
from workbooks.cells import text_of
from workbooks.coded.answers import Added
from workbooks.formats.book import Book, Sheet
from workbooks.layouts.layout import Layout
from workbooks.limits import MEGABYTE
from workbooks.xlsx.package import PREFIX, part_named, pieces, related_parts, sheet_parts, workbook_part
from workbooks.xlsx.placement import Placement, place_columns
from workbooks.xlsx.ranges import Area, area_of, widened_filter_names, widened_table, with_unbound_fields
from workbooks.xlsx.sheets import SheetPatcher

CELL_FORMATS = re.compile(rb"<(" + PREFIX + rb")cellXfs\b[^>]*>(.*?)(</\1cellXfs\s*>)", re.S)
FORMAT = re.compile(rb"<" + PREFIX + rb"xf\b")
TEXT_FORMAT = b'<%sxf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
CONTENT_TYPES = "[Content_Types].xml"
# Excel refuses an xlsx that calls itself a template.
TEMPLATE = re.compile(rb"(spreadsheetml|ms-excel)\.template\.")
CALCULATION_CHAIN = re.compile(rb"<[^<>]*calcChain[^<>]*/>")
# ZIP64 is declared before writing, and only when it may be needed: some versions of Excel dislike it.
NEEDS_ZIP64 = 400 * MEGABYTE


class Addition(NamedTuple):
    layout: Layout
    names: Sequence[str]
    rows: Iterator[tuple[int, Added]]


def patch_workbook(book: Book, additions: Sequence[Addition], out: IO[bytes]) -> None:
    with ZipFile(book.path) as source, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as copy:
        parts = dict(related_parts(source).values())
        sheets = sheet_parts(source)
        placed: dict[str, tuple[Addition, Placement]] = {}
        rewritten: dict[str, bytes | None] = {}
        for addition in additions:
            areas = _table_areas(source, part := sheets[addition.layout.sheet])
            with source.open(part) as file:
                placement = place_columns(file, addition.layout, addition.names, areas.values())
            rewritten |= _widened_tables(
                source, areas, book.sheet(addition.layout.sheet), addition.names, placement
            )
            placed[part] = addition, placement
        if main := workbook_part(source):
            widenings = {addition.layout.sheet: placement.widening for addition, placement in placed.values()}
            rewritten[main] = widened_filter_names(source.read(main), widenings)
        text_style = None
        if "styles" in parts:
            rewritten[parts["styles"]], text_style = with_text_format(source.read(parts["styles"]))
        if "calcChain" in parts and any(addition.layout.keta_columns for addition in additions):
            rewritten |= _without_calculation_chain(source, parts["calcChain"])

        if types := part_named(source, CONTENT_TYPES):
            rewritten[types] = TEMPLATE.sub(rb"\1.sheet.", rewritten.get(types) or source.read(types))

        for member in source.infolist():
            name = member.filename
            if name in rewritten:
                if (content := rewritten[name]) is not None:
                    copy.writestr(name, content)
                continue
            is_large = member.file_size > NEEDS_ZIP64 or (
                name in placed and member.file_size > NEEDS_ZIP64 / 5
            )
            with source.open(member) as old, copy.open(name, "w", force_zip64=is_large) as new:
                if name in placed:
                    addition, placement = placed[name]
                    patcher = SheetPatcher(placement, addition.names, addition.rows, text_style)
                    new.writelines(map(patcher.patch, pieces(old)))
                    if not patcher.placed_all:
                        raise InputError(
                            gettext_noop(
                                "Keta could not add its columns to the sheet “%(sheet)s” of %(name)s. "
                                "Open the file in a spreadsheet and save it again, or write it as CSV."
                            ),
                            sheet=addition.layout.sheet,
                            name=book.name,
                        )
                else:
                    shutil.copyfileobj(old, new)


def _table_areas(source: ZipFile, sheet_part: str) -> dict[str, Area]:
    parts = (name for kind, name in related_parts(source, sheet_part).values() if kind == "table")
    return {part: area for part in parts if (area := area_of(source.read(part)))}


def _widened_tables(
    source: ZipFile, areas: dict[str, Area], sheet: Sheet, names: Sequence[str], placement: Placement
) -> dict[str, bytes]:
    """The parts of the Excel tables that hold names. Their new header cells are added to `placement`."""
    widening, widened = placement.widening, {}
    for part, area in areas.items():
        growth = area._replace(left=area.right + 1, right=widening.last)
        # Tables may not overlap.
        if widening.applies_to(area) and not any(map(growth.meets, areas.values())):
            cells = next(islice(sheet.read(), area.top - 1, None), [])
            header = dict(enumerate(map(text_of, cells))) | dict(zip(placement.columns, names, strict=True))
            widened[part], placement.table_headers[area.top] = widened_table(
                source.read(part), area, widening, header
            )
            if query := dict(related_parts(source, part).values()).get("queryTable"):
                added = widening.last - area.right
                widened[part], widened[query] = with_unbound_fields(widened[part], source.read(query), added)
    return widened


def with_text_format(styles: bytes) -> tuple[bytes, int | None]:
    """Append the format Text, so that a retyped code keeps its zeros. Gives the format's index too."""
    found = CELL_FORMATS.search(styles)
    if not found or not FORMAT.search(found[2]):
        return styles, None
    prefix, formats, end = found.groups()
    text_format = TEXT_FORMAT % prefix
    count = len(FORMAT.findall(formats))
    if formats.endswith(text_format):
        return styles, count - 1
    start = b'<%scellXfs count="%d">' % (prefix, count + 1)
    return styles[: found.start()] + start + formats + text_format + end + styles[found.end() :], count


def _without_calculation_chain(source: ZipFile, chain: str) -> dict[str, bytes | None]:
    """The chain may list a formula that someone typed into Keta's columns. Excel rebuilds a missing one."""
    lists = [name for name in source.namelist() if name.endswith((".rels", CONTENT_TYPES))]
    return {chain: None} | {name: CALCULATION_CHAIN.sub(b"", source.read(name)) for name in lists}
