"""A sentence encoder: it turns a text into a vector, so that texts of like meaning lie close together."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from classifier.compiled import in_threads, spans
from classifier.encoder.catalogue import AUTO, recommended_for
from classifier.encoder.files import EncoderFiles, find_files
from classifier.encoder.store import VectorStore
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.encoder.runtime import Runtime

STORED_AT_ONCE, TO_A_THREAD = 1024, 64
REMEMBERED = 50_000
"""Vectors in memory, since a file may be classified twice over."""


class Encoder:
    """Nothing is read or fetched until it is first used.

    `name` is "auto", a folder, or `owner/name[@revision]` on the model hub. `vectors` is a file in
    which to keep the vectors, so that no text is encoded twice.
    """

    def __init__(self, name: str | Path, *, vectors: str | Path | None = None, download: bool = True) -> None:
        self.name, self.vectors, self.download = str(name), vectors, download

    def for_language(self, language: str) -> "Encoder | None":
        """Itself, unless it is "auto". None if no encoder is known to be worth using for the language."""
        if self.name != AUTO:
            return self
        found = recommended_for(language)
        return found and Encoder(found.name, vectors=self.vectors, download=self.download)

    @cached_property
    def files(self) -> EncoderFiles:
        return find_files(self.name, self.download)

    @cached_property
    def runtime(self) -> "Runtime":
        from classifier.encoder.runtime import runtime_of

        return runtime_of(self.files, self.files.network.stat().st_mtime)

    @cached_property
    def _vector_of(self) -> Callable[[str], bytes]:
        runtime = self.runtime
        return lru_cache(REMEMBERED)(lambda text: runtime.vector_of(text).tobytes())

    def encode(self, texts: Sequence[str], progress: Callable[[float], None] | None = None) -> np.ndarray:
        """A row of unit length for each text."""
        runtime = self.runtime
        folded = [fold(text).encode(errors="replace").decode() for text in texts]
        distinct = list(dict.fromkeys(folded))
        store = VectorStore(Path(self.vectors), runtime.digest) if self.vectors else None
        found = store.find(distinct) if store else {}
        missing = [text for text in distinct if text not in found]

        def encoded(part: list[str]) -> dict[str, bytes]:
            return {text: self._vector_of(text) for text in part}

        for span in spans(len(missing), STORED_AT_ONCE):
            if progress:
                progress(span.start / len(missing))
            batch = missing[span]
            parts = in_threads(encoded, [batch[at] for at in spans(len(batch), TO_A_THREAD)])
            new = {text: vector for part in parts for text, vector in part.items()}
            if store:
                store.add(new)
            found |= new
        return np.frombuffer(b"".join(found[text] for text in folded), np.float16).reshape(-1, runtime.width)
