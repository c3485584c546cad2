"""What calamine does not tell of an ods, or gets wrong: formats, indents, outline, text boxes and marks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from typing import IO
from zipfile import ZipFile

from workbooks.formats.display import NumberFormats, footnote_marks
from workbooks.formats.extents import ODS_REPEATS, OdsCursor
from workbooks.xlsx.package import pieces

NOT_AS_SHOWN = (b"<draw:", b"<text:tab", b"<text:line-break", b"text-position=")
SHAPE = re.compile(rb"<(draw:[\w-]+)(?=[\s>])[^>]*(?<!/)>.*?</\1\s*>", re.S)
SPACING = re.compile(rb"<text:(?:tab|line-break)\b[^>]*/>")
STYLE = re.compile(rb'<style:style\s[^>]*?style:name="([^"]+)"[^>]*(?<!/)>(.*?)</style:style>', re.S)
RAISED = re.compile(rb'text-position="(?:super|[1-9])')
MARGIN = re.compile(rb'margin-left="(\d*\.?\d+)(in|cm|mm|pt)"')
POINTS = {b"in": 72, b"cm": 28.35, b"mm": 2.835, b"pt": 1}
POINTS_A_STEP = 10
PARAGRAPH = re.compile(rb"<text:p\b[^>]*(?<!/)>.*?</text:p>", re.S)
SPAN = re.compile(rb'(<text:span text:style-name="[^"]+">[^<]*</text:span>)')
TAG = re.compile(rb"<[^>]*>")
STYLE_NAME = re.compile(rb'style-name="([^"]+)"')
COLUMN_STYLE = re.compile(rb'default-cell-style-name="([^"]+)"')
VALUE = re.compile(rb'value-type="float" office:value="(\d+)(\.\d+)?"')
CODE = rb"0\d[\d .,/-]*|\d+[-/][\d/-]+|\d{1,3}[.,]\d+0|\d{1,2}(?:\.\d\d)+"
TELLING = re.compile(rb'value-type="float"[^>]*>\s*<text:p>(?:%s)<' % CODE)
ELEMENT = re.compile(
    rb"<(/?)table:(table|table-column|table-row-group|table-row|table-cell|covered-table-cell)(?=[\s/>])"
    rb"([^>]*)>(?:\s*<text:p>(%s)<)?" % CODE
)


def as_shown(content: IO[bytes]) -> Iterator[bytes]:
    """The content without text boxes and footnote marks, and with a space for a tab."""
    raised: set[bytes] = set()

    def unmarked(paragraph: re.Match[bytes]) -> bytes:
        parts = SPAN.split(paragraph[0])
        runs = [
            (unescape(TAG.sub(b"", part).decode()), at % 2 == 1 and STYLE_NAME.findall(part)[0] in raised)
            for at, part in enumerate(parts)
        ]
        marks = footnote_marks(runs)
        return b"".join(part for at, part in enumerate(parts) if at not in marks)

    for piece in pieces(content, b"table-row"):
        raised |= {name for name, style in STYLE.findall(piece) if RAISED.search(style)}
        piece = SPACING.sub(b"<text:s/>", SHAPE.sub(b"", piece))
        yield PARAGRAPH.sub(unmarked, piece) if raised else piece


@dataclass
class OdsDetails:
    formats: NumberFormats = field(default_factory=dict)
    outline: dict[int, int] = field(default_factory=dict)
    indents: dict[int, dict[int, int]] = field(default_factory=dict)
    """By column, then by row."""


def ods_details(archive: ZipFile) -> dict[str, OdsDetails]:
    """By sheet. Walking the cells is slow, so it is done only if a quick look finds something."""
    sheets: dict[str, OdsDetails] = defaultdict(OdsDetails)
    indents: dict[bytes, int] = {}
    with archive.open("content.xml") as content:
        for piece in pieces(content, b"table-row"):
            indents |= {name: steps for name, style in STYLE.findall(piece) if (steps := _indent(style))}
            if indents or b"table-row-group" in piece or TELLING.search(piece):
                break
        else:
            return sheets
    with archive.open("content.xml") as content:
        _walk(content, indents, sheets)
    return sheets


def _walk(content: IO[bytes], indents: dict[bytes, int], sheets: dict[str, OdsDetails]) -> None:
    at, depth, rows = OdsCursor(), 0, range(0)
    column_indents: list[int] = []
    for piece in pieces(content, b"table-row"):
        for closes, tag, attributes, shown in ELEMENT.findall(piece):
            if tag == b"table-row-group":
                depth += -1 if closes else 1
            elif tag == b"table-column" and not closes:
                repeats = int(found[1]) if (found := ODS_REPEATS.search(attributes)) else 1
                indent = indents.get(b"".join(COLUMN_STYLE.findall(attributes)), 0)
                column_indents += [indent] * min(repeats, 1000)
            elif closes:
                continue
            elif at.step(tag, attributes):
                sheet, own_style = sheets[at.sheet], STYLE_NAME.findall(attributes)
                format = _format_of(shown, attributes)
                for column in range(at.column - at.repeats, at.column):
                    by_column = column_indents[column] if column < len(column_indents) else 0
                    indent = indents.get(own_style[0], 0) if own_style else by_column
                    for row in rows:
                        if depth:
                            sheet.outline[row] = depth
                        if indent:
                            sheet.indents.setdefault(column, {})[row] = indent
                        if format:
                            sheet.formats.setdefault(row, {})[column] = format
            elif tag == b"table-row":
                rows = range(at.row - at.repeats + 1, at.row + 1)
            elif tag == b"table":
                column_indents = []


def _indent(style: bytes) -> int:
    found = MARGIN.search(style) if b"table-cell-properties" in style else None
    points = float(found[1]) * POINTS[found[2]] if found else 0
    return max(round(points / POINTS_A_STEP), 1) if points else 0


def _format_of(shown: bytes, attributes: bytes) -> str:
    """An ods keeps the text that a number shows, and the format follows from that."""
    value = VALUE.search(attributes) if shown else None
    if not value:
        return ""
    zeros = re.sub(r"\d", "0", shown.decode())
    has_decimals = bool(value[2]) or int(re.sub(rb"\D", b"", shown)) != int(value[1])
    if has_decimals:
        return re.sub(r"^0+", "0" if shown[:1] != b"0" else r"\g<0>", zeros).replace(",", ".")
    return re.sub(r"[^0]", r"\\\g<0>", zeros)
