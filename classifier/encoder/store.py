"""Vectors kept between trainings, in an SQLite file that several processes may share."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path


class VectorStore:
    """Only a cache: if the file cannot be used, texts are encoded again."""

    def __init__(self, path: Path, encoder_digest: str) -> None:
        self.path, self.salt = path, encoder_digest.encode()

    def find(self, texts: Sequence[str]) -> dict[str, bytes]:
        found = {}
        with suppress(sqlite3.Error, OSError), self._opened() as database:
            for text in texts:
                for (vector,) in database.execute(
                    "SELECT vector FROM vectors WHERE key = ?", [self._key(text)]
                ):
                    found[text] = vector
        return found

    def add(self, vectors: dict[str, bytes]) -> None:
        rows = [(self._key(text), vector) for text, vector in vectors.items()]
        with suppress(sqlite3.Error, OSError), self._opened() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return blake2b(text.encode(), digest_size=16, key=self.salt).digest()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        for folder in reversed(self.path.parents):
            if not folder.exists():
                folder.mkdir(mode=0o700, exist_ok=True)  # Much of a text can be guessed from its vector.
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            database.execute("BEGIN")
            yield database
