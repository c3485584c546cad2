"""JSON Lines, or one JSON array, as a table whose header is the objects' keys."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from classifier.messages import InputError, gettext_noop
from workbooks.cells import Cell
from workbooks.formats.book import Book, Sheet
from workbooks.formats.text import TextFile
from workbooks.limits import check_row_count

MOST_KEYS = 16_000
DEEPEST = 3


def open_json_lines(file: TextFile) -> Book:
    keys: dict[str, Any] = {}
    nested: dict[str, Any] = {}
    for count, record in enumerate(objects(file), 1):
        keys.update(record)
        nested.update(_nested(record))
        if count % 10_000 == 0:
            check_row_count(file.name, count)
        if len(keys) + len(nested) > MOST_KEYS:
            raise InputError(gettext_noop("%(name)s has too many columns."), name=file.name)

    keys |= nested

    def read() -> Iterator[list[Cell]]:
        yield [_cell(key) for key in keys]
        for record in objects(file):
            record = _nested(record) | record if nested else record
            yield [_cell(record.get(key)) for key in keys]

    return Book(file.path, file.name, "jsonl", [Sheet("", file.name, read)], file.encoding)


def objects(file: TextFile) -> Iterator[dict[str, Any]]:
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if line.strip())
    for number, line in lines:
        if line.lstrip().startswith("["):
            line = "".join(chain([line], (rest for _, rest in lines)))
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            raise InputError(
                gettext_noop(
                    "Line %(line)s of %(name)s is not valid JSON. Each line must hold one whole object."
                ),
                line=number + (line.rstrip().count("\n", 0, getattr(error, "pos", 0))),
                name=file.name,
            ) from None
        for record in value if isinstance(value, list) else [value]:
            yield record if isinstance(record, dict) else {"text": record}


def _nested(record: dict[str, Any], prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """The keys of the objects inside it, as `data.text`."""
    found: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) is dict and depth < DEEPEST:
            found |= _nested(value, f"{prefix}{key}.", depth + 1)
        elif prefix:
            found[prefix + key] = value
    return found


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no file or database can store.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list) and len(value) < 2 and not any(isinstance(one, list | dict) for one in value):
        return _cell(value[0]) if value else ""  # annotation tools keep even a single label in a list
    if isinstance(value, list | dict):
        return _cell(json.dumps(value, ensure_ascii=False))
    return "" if value is None or value != value else value
