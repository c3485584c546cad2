"""The parts of an xlsx, and a sheet's XML in pieces of whole rows."""

import posixpath
import re
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from workbooks.limits import MEGABYTE

WORKBOOK = "xl/workbook.xml"
PREFIX = rb"(?:\w+:)?"
"""Some programs write <x:row> for <row>."""
FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^>]*(?<!/)>\s*<(?!/)""")
"""The letter and number of a cell that holds a value or a formula, and not only a style."""


def part_named(archive: ZipFile, name: str) -> str | None:
    """Part names ignore case, and some versions of 1C rely on it."""
    return next(
        (part for part in archive.namelist() if part.replace("\\", "/").lower() == name.lower()), None
    )


def workbook_part(archive: ZipFile) -> str | None:
    """The package names its main part, which some programs call workbook2.xml. None if it is no workbook."""
    if usual := part_named(archive, WORKBOOK):
        return usual
    main = dict(related_parts(archive, "").values()).get("officeDocument", "")
    is_workbook = main.endswith(".xml") and parse_part(archive, main).tag.endswith("}workbook")
    return main if is_workbook else None


def relationships_of(part: str) -> str:
    folder, name = posixpath.split(part.replace("\\", "/"))
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related_parts(archive: ZipFile, source: str | None = None) -> dict[str, tuple[str, str]]:
    """By relationship id, the kind (`worksheet`, `styles`) and the name in the ZIP of what a part links to.

    The part is the workbook unless given, and "" is the package itself.
    """
    source = (workbook_part(archive) or WORKBOOK if source is None else source).replace("\\", "/")
    names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    links = names.get(relationships_of(source).lower())
    parts = {}
    for link in parse_part(archive, links) if links else ():
        target = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), link.get("Target", "")))
        if part := names.get(target.lstrip("/").lower()):
            parts[link.get("Id", "")] = (posixpath.basename(link.get("Type", "")), part)
    return parts


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    parts = related_parts(archive)
    return {
        sheet.get("name", ""): parts[value][1]
        for sheet in parse_part(archive, workbook_part(archive) or WORKBOOK).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in parts
    }


def pieces(file: IO[bytes], row_tag: bytes = b"row") -> Iterator[bytes]:
    """About a megabyte at a time, cut only after the end of a row."""
    row_end = re.compile(rb".*</" + PREFIX + row_tag + rb"\s*>", re.S)
    waiting: list[bytes] = []
    while block := file.read(MEGABYTE):
        whole = row_end.match(block)
        if whole:
            yield b"".join([*waiting, whole[0]])
            waiting.clear()
        waiting.append(block[whole.end() :] if whole else block)
    yield b"".join(waiting)


def parse_part(archive: ZipFile, name: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(archive.read(part_named(archive, name) or name))
    except (KeyError, ElementTree.ParseError) as error:
        raise BadZipFile(name) from error
