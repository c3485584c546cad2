"""A new xlsx of plain rows, streamed as XML. Spreadsheet libraries take five times as long."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from html import escape
from itertools import chain, islice
from math import isfinite
from numbers import Real
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from classifier.messages import InputError, gettext_noop
from workbooks.cells import FormattedNumber, letter_of, written

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL_LENGTH = 1_048_576, 16_384, 32_767
DATE_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
# XML cannot hold control characters; xlsx spells them _x0001_, so text of that shape is escaped too.
UNSPELLABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN, RELATIONS = f"{SCHEMAS}/spreadsheetml/2006/main", f"{SCHEMAS}/officeDocument/2006/relationships"
TEXT, HEADING, FIRST_FORMAT = 1, 2, 3
"""Styles by number. Those from the third on are the number formats that the cells have."""


def write_xlsx(out: IO[bytes], sheets: Iterable[tuple[str, Iterable[Sequence[Any]], Sequence[int]]]) -> None:
    """Each sheet is its name, its rows, and the numbers of its header rows."""
    names: list[str] = []
    styles: dict[str, int] = {}
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as package:
        for name, rows, header_rows in sheets:
            names.append(_sheet_name(name, names))
            with package.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as part:
                pieces = _sheet(iter(rows), header_rows, styles)
                while piece := b"".join(islice(pieces, 1000)):
                    part.write(piece)
        for path, xml in _other_parts(names, list(styles)).items():
            package.writestr(path, xml)


def _sheet(rows: Iterator[Sequence[Any]], headers: Sequence[int], styles: dict[str, int]) -> Iterator[bytes]:
    first, widths = list(islice(rows, 200)), {0: 8}
    for column, cell in chain.from_iterable(map(enumerate, first)):
        widths[column] = max(widths.get(column, 8), min(len(written(cell)), 60))
    columns = "".join(
        f'<col min="{at + 1}" max="{at + 1}" width="{widths[at] + 2}"/>' for at in sorted(widths)
    )
    yield f'<worksheet xmlns="{MAIN}"><cols>{columns}</cols><sheetData>'.encode()
    starts: list[bytes] = []
    for number, cells in enumerate(chain(first, rows), 1):
        if number > EXCEL_ROWS or len(cells) > EXCEL_COLUMNS:
            raise too_large_for_xlsx()
        starts += (b'<c r="' + letter_of(column).encode() for column in range(len(starts), len(cells)))
        as_text = b'%d" s="%d"' % (number, HEADING if number in headers else TEXT)
        parts = [b'<row r="%d">' % number]
        for start, cell in zip(starts, cells, strict=False):
            if isinstance(cell, str):
                if len(cell) > EXCEL_CELL_LENGTH:
                    raise _too_long(number)
                parts += (start, as_text, cell_content(cell)) if cell else ()
            elif cell is not None:
                parts += (start, b'%d"' % number, _value(cell, styles))
        yield b"".join(parts) + b"</row>"
    yield b"</sheetData></worksheet>"


def _value(cell: Any, styles: dict[str, int]) -> bytes:
    if isinstance(cell, bool):
        return b' t="b"><v>%d</v></c>' % cell
    format = cell.format if isinstance(cell, FormattedNumber) else DATE_FORMATS.get(type(cell))
    style = b' s="%d"' % styles.setdefault(format, FIRST_FORMAT + len(styles)) if format else b""
    number = float(cell) if isinstance(cell, float | Real) else _days(cell)
    return style + b"><v>%r</v></c>" % number if isfinite(number) else b' t="e"><v>#NUM!</v></c>'


def _days(moment: date | time | timedelta) -> float:
    """Excel counts a 29 February 1900 that never was."""
    if isinstance(moment, timedelta):
        return moment / timedelta(days=1)
    if isinstance(moment, time):
        return _days(datetime.combine(date.min, moment, None) - datetime.min)
    whole = moment.replace(tzinfo=None) if isinstance(moment, datetime) else datetime.combine(moment, time())
    return _days(whole - datetime(1899, 12, 30)) - (whole < datetime(1900, 3, 1))


@lru_cache(maxsize=50_000, typed=True)
def cell_content(value: str | float, prefix: bytes = b"") -> bytes:
    """The rest of a cell's XML. An inline string is never a formula, and leaves the shared strings alone."""
    if value == "":
        return b"/>"
    if not isinstance(value, str):
        return b"><%sv>%r</%sv></%sc>" % (prefix, value, prefix, prefix)
    text = escape(value[:EXCEL_CELL_LENGTH], quote=False)
    spelled = UNSPELLABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text).encode()
    opening = b' t="inlineStr"><%sis><%st xml:space="preserve">' % (prefix, prefix)
    return opening + spelled + b"</%st></%sis></%sc>" % (prefix, prefix, prefix)


def _other_parts(names: list[str], formats: list[str]) -> dict[str, str]:
    def listed(template: str, values: Iterable[str], first: int = 1) -> str:
        return "".join(template.format(n, escape(value)) for n, value in enumerate(values, first))

    relations = f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{{}}</Relationships>'
    relation = f'<Relationship Id="rId{{}}" Type="{RELATIONS}/{{}}" Target="{{}}.xml"/>'
    kind = '<Override PartName="/xl/{}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>'  # noqa: E501
    font = '<font>{}<sz val="11"/><name val="Calibri"/></font>'
    return {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + kind.format("workbook", "sheet.main")
        + kind.format("styles", "styles")
        + listed(kind.format("worksheets/sheet{}", "worksheet"), names)
        + "</Types>",
        "_rels/.rels": relations.format(relation.format(1, "officeDocument", "xl/workbook")),
        "xl/_rels/workbook.xml.rels": relations.format(
            listed(relation.format("{0}", "worksheet", "worksheets/sheet{0}"), names)
            + relation.format(len(names) + 1, "styles", "styles")
        ),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>'
        + listed('<sheet name="{1}" sheetId="{0}" r:id="rId{0}"/>', names)
        + "</sheets></workbook>",
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><numFmts>'
        + listed('<numFmt numFmtId="{}" formatCode="{}"/>', formats or ["0"], 164)
        + f"</numFmts><fonts>{font.format('')}{font.format('<b/>')}</fonts><fills>"
        + listed('<fill><patternFill patternType="{1}"/></fill>', ["none", "gray125"])
        + '</fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0"/>'
        + listed('<xf numFmtId="49" fontId="{1}" applyNumberFormat="1" applyFont="1"/>', ["0", "1"])
        + listed('<xf numFmtId="{}" applyNumberFormat="1"/>', formats, 164)
        + '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    }


def _sheet_name(name: str, taken: list[str]) -> str:
    """An ods allows names that an xlsx does not."""
    allowed = re.sub(r"[\[\]:*?/\\\x00-\x1f]", "_", name)[:31].strip("'")
    spare = (f"Sheet{number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(each for each in (allowed, *spare) if each and each.lower() not in map(str.lower, taken))


def too_large_for_xlsx() -> InputError:
    return InputError(gettext_noop("An xlsx sheet holds at most 1,048,576 rows and 16,384 columns. Use CSV."))


def _too_long(row: int) -> InputError:
    return InputError(
        gettext_noop("Row %(row)s has more than the %(limit)s characters that fit in an xlsx cell. Use CSV."),
        row=row,
        limit=f"{EXCEL_CELL_LENGTH:,}",
    )
