"""Keeping the rows of a coded copy, at a few bytes each."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from annotation.corpora.models import CodedCopy
from annotation.corpora.texts import digest_of


class WrittenRow(NamedTuple):
    item_id: int
    code: str
    status: str
    confidence: float | None
    alternatives: str


def keep_copy(rows: list[WrittenRow], **whose: object) -> None:
    """Two downloads that say the same are one copy."""
    packed = b64encode(zlib.compress(json.dumps(rows).encode(), 1)).decode()
    if not CodedCopy.objects.filter(digest=digest_of(packed), **whose).exists():
        CodedCopy.objects.create(digest=digest_of(packed), packed_rows=packed, **whose)


def rows_of(copy: CodedCopy) -> dict[int, WrittenRow]:
    """By item id."""
    return {row[0]: WrittenRow._make(row) for row in json.loads(zlib.decompress(b64decode(copy.packed_rows)))}
