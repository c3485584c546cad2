"""What calamine does not tell of an xls, through xlrd: its code page, formats, indents and outline."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from workbooks.cells import Cell, index_of
from workbooks.formats.display import DECIMALS_ONLY, NumberFormats, footnote_marks, may_spell_code

FIRST_UNICODE_VERSION = 80
FONT_ENCODINGS = {204: "cp1251", 162: "cp1254", 238: "cp1250", 161: "cp1253", 134: "gb18030"}
# A ROW record whose outline level is not 0.
OUTLINED_ROW = re.compile(rb"\x08\x02\x10\x00.{12}[^%s]" % re.escape(bytes(range(0, 256, 8))), re.S)
SUPERSCRIPT = 1


class XlsDetails:
    """xlrd is many times slower than calamine, so a sheet is parsed only if the workbook has what is sought.

    A file that xlrd cannot parse has no details: its values are still read.
    """

    def __init__(self, data: bytes) -> None:
        import xlrd  # slow to import, and most runs do not need it

        self.data = data
        try:
            self.book = xlrd.open_workbook(
                file_contents=data,
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
                logfile=io.StringIO(),
            )
        except Exception:  # on a malformed file, xlrd raises whatever its code runs into
            self.book = None
        self.styles = self.book.xf_list if self.book else []
        self.fonts = self.book.font_list if self.book else []

    @cached_property
    def parsed_encoding(self) -> str | None:
        """What calamine decodes the texts from. None since Excel 97, whose texts are Unicode."""
        if not self.book or self.book.biff_version >= FIRST_UNICODE_VERSION:
            return None
        return self.book.encoding if self.book.codepage else "cp1252"

    @property
    def encoding(self) -> str | None:
        """Where the file names no code page, or only the Western one, its fonts tell."""
        of_fonts = (FONT_ENCODINGS.get(font.character_set) for font in self.fonts)
        if self.parsed_encoding == "cp1252":
            return next(filter(None, of_fonts), "cp1252")
        return self.parsed_encoding

    def recoded(self, text: str, encoding: str) -> str:
        # The bytes that a code page leaves unused come through as control characters.
        own = self.parsed_encoding or encoding
        data = b"".join(c.encode(own, "ignore") or c.encode("latin-1", "replace") for c in text)
        return data.decode(encoding, "replace")

    def number_formats(self, sheet: int) -> NumberFormats:
        known = self.book.format_map if self.book else {}
        formats = {
            style.xf_index: format
            for style in self.styles
            if style.format_key in known
            and may_spell_code(format := known[style.format_key].format_str or "")
        }
        found: NumberFormats = {}
        if not all(map(DECIMALS_ONLY.fullmatch, formats.values())) and (parsed := self._sheet(sheet)):
            for row in range(parsed.nrows):
                for column in range(parsed.row_len(row)):
                    if format := formats.get(parsed.cell_xf_index(row, column)):
                        found.setdefault(row + 1, {})[column] = format
        return found

    def outline(self, sheet: int) -> dict[int, int]:
        parsed = self._sheet(sheet) if OUTLINED_ROW.search(self.data) else None
        rows = parsed.rowinfo_map.items() if parsed else ()
        return {row + 1: info.outline_level for row, info in rows if info.outline_level}

    def indents(self, sheet: int, letter: str) -> dict[int, int]:
        indents = {style.xf_index: style.alignment.indent_level for style in self.styles}
        parsed, column = self._sheet(sheet) if any(indents.values()) else None, index_of(letter)
        if not parsed:
            return {}
        return {
            row + 1: indent
            for row in range(parsed.nrows)
            if column < parsed.row_len(row) and (indent := indents.get(parsed.cell_xf_index(row, column)))
        }

    def without_marks(self, sheet: int, rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
        raised = {font.font_index for font in self.fonts if font.escapement == SUPERSCRIPT}
        parsed = self._sheet(sheet) if raised else None
        if not parsed:
            return iter(rows)

        def unmarked(text: Cell, row: int, column: int) -> Cell:
            fonts = parsed.rich_text_runlist_map.get((row, column))
            if not fonts or not isinstance(text, str):
                return text
            spans = pairwise([(0, None), *fonts, (len(text), None)])
            runs = [(text[start:end], font in raised) for (start, font), (end, _) in spans]
            marks = footnote_marks(runs)
            return "".join(run for place, (run, _) in enumerate(runs) if place not in marks)

        return ([unmarked(cell, row, at) for at, cell in enumerate(cells)] for row, cells in enumerate(rows))

    def _sheet(self, number: int) -> Any:
        try:
            return self.book.sheet_by_index(number)
        except Exception:
            return None
