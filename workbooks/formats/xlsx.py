"""What calamine does not tell of an xlsx, or gets wrong: formats, styles, indents, outline and marks."""

import re
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element

from workbooks.cells import index_of
from workbooks.formats.archives import open_archive
from workbooks.formats.display import DECIMALS_ONLY, NumberFormats, footnote_marks, may_spell_code
from workbooks.xlsx.package import PREFIX, parse_part, pieces, related_parts, sheet_parts

NOT_AS_SHOWN = (b"superscript",)
OUTLINED_ROW = re.compile(rb"""row(?=[^>]*\sr=["'](\d+))[^>]*\soutlineLevel=["'](\d+)""")
ADDRESS = re.compile(rb"""<%sc(?=\s)[^>]*?\sr=["']([A-Z]+)(\d+)""" % PREFIX)
RUN = rb"<%sr\s*>.*?</%sr\s*>" % (PREFIX, PREFIX)
RUNS = re.compile(rb"(?:%s\s*)+" % RUN, re.S)
RUN_TEXT = re.compile(rb"<%st(?:\s[^>]*)?>([^<]*)" % PREFIX)
BUILT_IN_FORMATS = {"2": "0.00"}


def as_shown(part: IO[bytes]) -> Iterator[bytes]:
    """A sheet or the shared strings, without footnote marks."""

    def unmarked(cell: re.Match[bytes]) -> bytes:
        runs = re.findall(RUN, cell[0], re.S)
        texts = [unescape(b"".join(RUN_TEXT.findall(run)).decode(errors="replace")) for run in runs]
        marks = footnote_marks([(text, b"superscript" in run) for text, run in zip(texts, runs, strict=True)])
        return b"".join(run for place, run in enumerate(runs) if place not in marks)

    for piece in pieces(part, b"(?:row|si)"):
        yield RUNS.sub(unmarked, piece) if b"superscript" in piece else piece


class XlsxDetails:
    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        with open_archive(path, name) as archive:
            self.parts = sheet_parts(archive)
            styles = dict(related_parts(archive).values()).get("styles")
            self.stylesheet = parse_part(archive, styles) if styles else Element("styleSheet")

    @cached_property
    def cell_formats(self) -> list[Element]:
        return self.stylesheet.findall("{*}cellXfs/{*}xf")

    def outline(self, sheet: str) -> dict[int, int]:
        outlined = (piece for piece in self._pieces(sheet) if b"outlineLevel=" in piece)
        return {int(row): int(level) for piece in outlined for row, level in OUTLINED_ROW.findall(piece)}

    def styles(self, sheet: str, letter: str) -> dict[int, str]:
        styled = re.compile(rf"""c(?=[^>]*\sr=["']{letter}(\d+))\s(?:[^>]*\s)?s=["']([1-9]\d*)""".encode())
        return {
            int(row): style.decode() for piece in self._pieces(sheet) for row, style in styled.findall(piece)
        }

    def indents(self, sheet: str, letter: str) -> dict[int, int]:
        indents = {
            str(style): int(indent)
            for style, format in enumerate(self.cell_formats)
            for alignment in format.iterfind("{*}alignment")
            if (indent := alignment.get("indent", "")).isdecimal() and int(indent)
        }
        styles = self.styles(sheet, letter) if indents else {}
        return {row: indents[style] for row, style in styles.items() if style in indents}

    def number_formats(self, sheet: str) -> NumberFormats:
        own = self.stylesheet.iterfind("{*}numFmts/{*}numFmt")
        codes = BUILT_IN_FORMATS | {
            format.get("numFmtId", ""): format.get("formatCode", "") for format in own
        }
        formats = {
            b"%d" % style: code
            for style, format in enumerate(self.cell_formats)
            if may_spell_code(code := codes.get(format.get("numFmtId", ""), ""))
        }
        if not formats:
            return {}
        # A column of sums has such a style in every row, so its values are sifted here, where that is quick.
        small_fraction = rb"(?=[^>]*>\s*<%sv>\d{1,3}\.\d)" % PREFIX
        styles = b"|".join(
            style + rb"""(?=["'])""" + (small_fraction if DECIMALS_ONLY.fullmatch(code) else b"")
            for style, code in formats.items()
        )
        styled = re.compile(rb""" s=["'](%s)""" % styles)
        found: NumberFormats = {}
        for piece in self._pieces(sheet):
            for cell in styled.finditer(piece):
                if address := ADDRESS.match(piece, piece.rfind(b"<", 0, cell.start())):
                    found.setdefault(int(address[2]), {})[index_of(address[1].decode())] = formats[cell[1]]
        return found

    def _pieces(self, sheet: str) -> Iterator[bytes]:
        with open_archive(self.path, self.name) as archive, archive.open(self.parts[sheet]) as file:
            yield from pieces(file)
