"""What a person looks at in a dictionary file, as plain values for the page, the API and the command."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from classifier.messages import Message
from workbooks.dictionaries.reader import DictionaryFile, DictionarySheet

SHOWN_ENTRIES = 8
SHOWN_UNREAD = 50
LONGEST_TEXT = 200


def dictionary_preview(scanned: DictionaryFile, worded: Callable[[Message], Any] = str) -> dict[str, Any]:
    entries = scanned.entries
    return {
        "encoding": scanned.encoding,
        "encoding_options": [option._asdict() for option in scanned.encoding_options],
        "entries": len(entries),
        "kinds": dict(Counter(str(entry.kind) for entry in entries)),
        "unread": len(scanned.unread),
        "questions": [worded(sheet.question) for sheet in scanned.sheets if sheet.question],
        "sheets": [_sheet(sheet, worded) for sheet in scanned.sheets],
    }


def _sheet(sheet: DictionarySheet, worded: Callable[[Message], Any]) -> dict[str, Any]:
    faults_first = sorted(sheet.unread, key=lambda line: not line.is_fault)
    return {
        "name": sheet.name,
        "shape": sheet.plan.shape,
        "header_row": sheet.plan.header_row,
        "question": sheet.question and worded(sheet.question),
        "columns": [
            column._asdict() | {"cells": [cell[:LONGEST_TEXT] for cell in column.cells]}
            for column in sheet.columns
        ],
        "entries": len(sheet.entries),
        "sample": [asdict(entry) for entry in sheet.entries[:SHOWN_ENTRIES]],
        "unread": len(sheet.unread),
        "unread_lines": [
            {"row": line.row, "text": line.text[:LONGEST_TEXT], "reason": worded(line.reason)}
            for line in faults_first[:SHOWN_UNREAD]
        ],
    }
