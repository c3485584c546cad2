"""The words that a rubricator has for its codes: titles, and what the notes say that a code includes."""

import re
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from classifier.hierarchy import Hierarchy
from classifier.text.identity import fold

EXCLUSION = re.compile(
    r"не\s+включа\w+|исключ(?:ен[аоы]?|ает(?:ся)?)\b"
    r"|exclu(?:des|ded|sions?)\b|(?:does\s+)?not\s+include|cross-references",
    re.IGNORECASE,
)
INCLUSION = re.compile(r"\b(?:включа[ею]т(?:ся)?|включен[аоы]?|includes)\b(?:\s+также)?", re.IGNORECASE)
BREAK = re.compile(r"[\n;]|(?<=\w\w\.)\s+(?=[A-ZА-Я])")
LONGEST_NOTE = 300
NOTE_WEIGHT = 0.5


def included_in(notes: str) -> Iterator[str]:
    """The things that notes list as belonging to their code. What they exclude belongs to other codes."""
    including = True
    for line in BREAK.split(notes):
        if exclusion := EXCLUSION.search(line):
            said, including = line[: exclusion.start()] if including else "", False
            line = said if INCLUSION.search(said) else ""
        elif INCLUSION.search(line):
            including = True
        elif not including:
            continue
        if len(thing := INCLUSION.split(line)[-1].strip(" -–—•.,:\t\r")) > 2:
            yield thing[:LONGEST_NOTE]


def descriptions_of(hierarchy: Hierarchy) -> tuple[list[str], sparse.csr_array, np.ndarray]:
    """Distinct titles and lines of notes, their weights for each code, and each code's title (or -1)."""
    number: dict[str, int] = {}
    titles = np.array(
        [number.setdefault(fold(n.title), len(number)) if n.title.strip() else -1 for n in hierarchy],
        np.int32,
    )
    weights = {(title, position): 1.0 for position, title in enumerate(titles.tolist()) if title >= 0}
    for position, node in enumerate(hierarchy):
        for thing in included_in(node.notes) if node.notes else ():
            weights.setdefault((number.setdefault(fold(thing), len(number)), position), NOTE_WEIGHT)
    rows, columns = np.array(list(weights), np.int32).reshape(-1, 2).T
    shares = sparse.csr_array(
        (list(weights.values()), (rows, columns)), (len(number), len(hierarchy)), np.float32
    )
    return list(number), shares, titles
