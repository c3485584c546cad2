"""Copy an xlsx part by part, changing only the coded sheets and the list of cell formats."""

import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from workbooks.coded.answers import Added
from workbooks.layouts.layout import Layout
from workbooks.limits import MEGABYTE
from workbooks.xlsx.package import PREFIX, pieces, related_parts, sheet_parts
from workbooks.xlsx.placement import Placement, place_columns
from workbooks.xlsx.sheets import SheetPatcher

CELL_FORMATS = re.compile(rb"<(" + PREFIX + rb")cellXfs\b[^>]*>(.*?)(</\1cellXfs>)", re.S)
FORMAT = re.compile(rb"<" + PREFIX + rb"xf\b")
TEXT_FORMAT = b'<%sxf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
CALCULATION_CHAIN = re.compile(rb"<[^<>]*calcChain[^<>]*/>")
# ZIP64 is declared before writing, and only when it may be needed: some versions of Excel dislike it.
NEEDS_ZIP64 = 400 * MEGABYTE


class Addition(NamedTuple):
    layout: Layout
    names: Sequence[str]
    rows: Iterator[tuple[int, Added]]


def patch_workbook(path: Path, additions: Sequence[Addition], out: IO[bytes]) -> None:
    with ZipFile(path) as source, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as copy:
        parts = dict(related_parts(source).values())
        sheets = sheet_parts(source)
        placed: dict[str, tuple[Addition, Placement]] = {}
        for addition in additions:
            with source.open(part := sheets[addition.layout.sheet]) as file:
                placed[part] = addition, place_columns(file, addition.layout, addition.names)
        rewritten: dict[str, bytes | None] = {}
        text_style = None
        if "styles" in parts:
            rewritten[parts["styles"]], text_style = with_text_format(source.read(parts["styles"]))
        if "calcChain" in parts and any(addition.layout.keta_columns for addition in additions):
            rewritten |= _without_calculation_chain(source, parts["calcChain"])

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
                else:
                    shutil.copyfileobj(old, new)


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
    lists = [name for name in source.namelist() if name.endswith((".rels", "[Content_Types].xml"))]
    return {chain: None} | {name: CALCULATION_CHAIN.sub(b"", source.read(name)) for name in lists}
