"""How a dictionary is read: its columns, entries and unread lines."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from keta.commands.inspections import Inspection, short
from keta.commands.options import TableOptions
from keta.commands.tables import chosen_sheets
from workbooks.dictionaries.plans import SheetChoice
from workbooks.dictionaries.preview import dictionary_preview
from workbooks.dictionaries.reader import scan_book
from workbooks.formats.opener import open_book


def inspect(file: Path, table: TableOptions) -> Inspection:
    with open_book(file, encoding=table.encoding, delimiter=table.delimiter) as book:
        sheets = chosen_sheets(book, table.sheet) if table.sheet else book.sheets
        choices = {sheet.name: SheetChoice(header_row=table.header_row) for sheet in sheets}
        scanned = scan_book(replace(book, sheets=sheets), None, {} if table.header_row is None else choices)
    preview = dictionary_preview(scanned)
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in preview["kinds"].items())
    lines = [scanned.name, f"  Entries  {preview['entries']:,}" + (f": {kinds}" if kinds else "")]
    return Inspection(preview, "\n".join([*lines, *(line for s in preview["sheets"] for line in _lines(s))]))


def _lines(sheet: dict[str, Any]) -> Iterator[str]:
    if sheet["name"]:
        yield f"  Sheet    {short(sheet['name'])}"
    yield f"  Shape    {sheet['shape']}" + (
        f", header in row {sheet['header_row']}" if sheet["header_row"] else ""
    )
    for column in sheet["columns"] if sheet["shape"] == "table" else ():
        yield f"    {short(column['letter'] + ' ' + column['title'])}: {column['field'] or 'left out'}"
    yield "  Sample"
    for entry in sheet["sample"]:
        said = [
            *entry["synonyms"],
            entry["definition"],
            *entry["broader"],
            *entry["topics"],
            entry["polarity"],
        ]
        meaning = "; ".join(filter(None, said))
        yield f"    {entry['kind']}: {short(entry['word'] + (f' = {meaning}' if meaning else ''))}"
    yield f"  Unread   {sheet['unread']:,}"
    for line in sheet["unread_lines"]:
        yield f"    row {line['row']}: {short(line['text'])} ({short(line['reason'])})"
    if sheet["question"]:
        yield f"  Question {sheet['question']}"
