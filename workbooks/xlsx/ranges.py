"""Widen a sheet's filter and its Excel table to take in Keta's columns, so that sorting moves whole rows."""

import re
from collections.abc import Mapping
from html import escape, unescape
from typing import NamedTuple

from workbooks.cells import index_of, letter_of
from workbooks.xlsx.package import PREFIX

AREA = rb"([A-Z]+)(\d+):([A-Z]+)(\d+)"
RANGE = re.compile(rb"""(<%s(?:table|autoFilter|sortState)\s(?:[^>]*?\s)?ref=["'])%s""" % (PREFIX, AREA))
FILTER_NAME = re.compile(
    rb"(<[^<>]*_xlnm\._FilterDatabase[^<>]*>([^<]*)!)\$([A-Z]+)\$(\d+):\$([A-Z]+)\$(\d+)"
)
TABLE_COLUMNS = re.compile(rb"<(%s)tableColumns\b[^>]*>(.*?)</\1tableColumns\s*>" % PREFIX, re.S)
COLUMN_ID = re.compile(rb"""tableColumn\s(?:[^>]*?\s)?id=["'](\d+)""")
COLUMN_NAME = re.compile(rb"""tableColumn\s(?:[^>]*?\s)?name=(["'])(.*?)\1""", re.S)
QUERY_REFRESH = re.compile(rb"<queryTableRefresh([^>]*)>\s*<queryTableFields[^>]*>")
QUERY_COUNT = re.compile(rb' (nextId|unboundColumnsRight|count)="(\d+)"')
NO_HEADER = re.compile(rb"""\sheaderRowCount=["']0""")


class Area(NamedTuple):
    """Columns count from 0, and rows from 1."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, left: bytes, top: bytes, right: bytes, bottom: bytes) -> "Area":
        return cls(index_of(left.decode()), int(top), index_of(right.decode()), int(bottom))

    def meets(self, other: "Area") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class Widening(NamedTuple):
    names: Area
    """The cells of the names. A range that holds any of them is widened."""
    last: int
    """Keta's last column."""

    def applies_to(self, area: Area) -> bool:
        return area.meets(self.names) and area.right < self.last

    def ranges(self, xml: bytes) -> bytes:
        """In a table's part, or in what follows a sheet's rows."""

        def widened(found: re.Match[bytes]) -> bytes:
            if not self.applies_to(Area.of(*found.groups()[1:])):
                return found[0]
            return b"%s%s%s:%s%s" % (found[1], found[2], found[3], letter_of(self.last).encode(), found[5])

        return RANGE.sub(widened, xml)


def area_of(table: bytes) -> Area | None:
    found = RANGE.search(table)
    return Area.of(*found.groups()[1:]) if found else None


def widened_table(
    table: bytes, area: Area, widening: Widening, header: Mapping[int, str]
) -> tuple[bytes, dict[int, str]]:
    """Also gives what the header's new cells must say: Excel refuses a table whose names differ from them."""
    found = TABLE_COLUMNS.search(table)
    if not found:
        return table, {}
    prefix, columns = found.groups()
    ids = [int(number) for number in COLUMN_ID.findall(columns)]
    taken = {unescape(name.decode()).casefold() for _, name in COLUMN_NAME.findall(columns)}
    names = {}
    for number, column in enumerate(range(area.right + 1, widening.last + 1), max(ids, default=0) + 1):
        name = " ".join(header.get(column, "").split())[:200] or letter_of(column)
        names[column] = f"{name} ({letter_of(column)})" if name.casefold() in taken else name
        taken.add(names[column].casefold())
        columns += b'<%stableColumn id="%d" name="%s"/>' % (prefix, number, escape(names[column]).encode())
    listed = b'<%stableColumns count="%d">%s</%stableColumns>' % (
        prefix,
        len(ids) + len(names),
        columns,
        prefix,
    )
    table = widening.ranges(table[: found.start()] + listed + table[found.end() :])
    return table, {} if NO_HEADER.search(table) else names


def with_unbound_fields(table: bytes, query: bytes, added: int) -> tuple[bytes, bytes]:
    """A table that a query fills lists its columns in the query too, which lacks the last `added`."""
    refresh = QUERY_REFRESH.search(query)
    if not refresh:
        return table, query
    counts = {name: int(number) for name, number in QUERY_COUNT.findall(refresh[0])}
    first = counts.get(b"nextId", 1)
    fields = b""
    for field, column in enumerate(COLUMN_ID.findall(table)[-added:], first):
        fields += b'<queryTableField id="%d" dataBound="0" tableColumnId="%s"/>' % (field, column)
        link = rb'\1 uniqueName="%s" queryTableFieldId="%d"/>' % (column, field)
        table = re.sub(rb'(tableColumn id="%s" name="[^"]*")/>' % column, link, table)
    opening = b'<queryTableRefresh%s nextId="%d" unboundColumnsRight="%d"><queryTableFields count="%d">' % (
        QUERY_COUNT.sub(b"", refresh[1]),
        first + added,
        counts.get(b"unboundColumnsRight", 0) + added,
        counts.get(b"count", 0) + added,
    )
    end = b"</queryTableFields>"
    return table, query.replace(refresh[0], opening).replace(end, fields + end)


def widened_filter_names(workbook: bytes, widenings: Mapping[str, Widening]) -> bytes:
    """The workbook keeps each filter's range once more, under a hidden name."""

    def widened(found: re.Match[bytes]) -> bytes:
        sheet = re.sub(r"^'|'$", "", unescape(found[2].decode())).replace("''", "'")
        widening = widenings.get(sheet)
        if not widening or not widening.applies_to(Area.of(*found.groups()[2:])):
            return found[0]
        last = letter_of(widening.last).encode()
        return b"%s$%s$%s:$%s$%s" % (found[1], found[3], found[4], last, found[6])

    return FILTER_NAME.sub(widened, workbook)
