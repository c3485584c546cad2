"""A code's notes, worded so that the model learns from what it includes and not from what it excludes."""

import re
from collections.abc import Sequence

INCLUDES = re.compile(r"(?:\w+ ){0,3}(?:includes|включает|включены?)\b", re.I)
EXCLUDES = re.compile(r"(?:\w+ ){0,3}(?:excludes|not include|не включает|исключены?)\b", re.I)
CYRILLIC = re.compile("[а-я]", re.I)
SEPARATOR = re.compile(r"\s*[\n|;]\s*")
WORDS_IN_A_NAME = 4


def notes_of(notes: Sequence[str], examples: Sequence[str], exclusions: Sequence[str] = ()) -> str:
    lines = list(notes)
    for given, opening, english, russian in (
        (examples, INCLUDES, "Includes:", "Включает:"),
        (exclusions, EXCLUDES, "Excludes:", "Не включает:"),
    ):
        if given and not opening.match(given[0]):
            lines.append(russian if CYRILLIC.search(given[0]) else english)
        lines += dict.fromkeys(given)
    return "\n".join(lines)


def examples_in(cell: str) -> list[str]:
    """Commas part them only where nothing else does, and the parts are as short as names."""
    parts = SEPARATOR.split(cell)
    if len(parts) == 1 and all(len(part.split()) <= WORDS_IN_A_NAME for part in cell.split(", ")):
        parts = cell.split(", ")
    return list(filter(None, parts))


def opens_a_note(text: str) -> bool:
    """«Эта группировка включает:», on a row of its own under the code."""
    return bool(INCLUDES.match(text) or EXCLUDES.match(text))
