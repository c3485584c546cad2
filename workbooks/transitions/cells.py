"""The codes in a cell of a transition key."""

import re

from workbooks.codes import CodeMatcher, split_code, unwrapped
from workbooks.layouts.column_names import NOTHING
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import is_code

is_word = re.compile(r"\w[\w.-]*", re.ASCII).fullmatch
SEVERAL = re.compile(r"\s*[;|\n]\s*|,\s+|(?<=\d{3}),|(?<=\d)\s+(?:или|и|or|and)\s+(?=\w*\d)")
PLAIN_CODE = re.compile(r"[\d.]+|[\d ]+", re.ASCII)
DOTTED = r"\w+(?:\.\d+)+"
DOTTED_CODES = re.compile(rf"{DOTTED}(?:[\s,/]+{DOTTED})+")
ARROW = re.compile(r"\s*(?:->|=>|→|=)\s*")
# How correspondence tables say that only a part of the code is meant.
PARTIAL = re.compile(
    r"^(?:ex\.?\s*|(?:из|часть|part of)\s+|\*\s*)(?=\w?\d)|(?<=\d)\s*(?:\*+|\((?:p|part|часть)\))$", re.I
)


def parted(line: Line) -> Line:
    """A typed line, `16 100 -> 31.01`, as two cells."""
    if len(line.texts) > 1:
        return line
    ((column, text),) = line.texts.items()
    sides = ARROW.split(text, maxsplit=1)
    return Line(line.number, dict(enumerate(sides, column))) if all(sides) else line


def codes_in(cell: str, codes: CodeMatcher | None) -> list[str]:
    """A cell may list several codes, or say in words that there is none."""
    parts = parts_of(cell)
    coded = list(filter(is_code, parts))
    if codes and len(coded) < 2 and len(fits := codes.match(cell)) == 1:
        return list(fits)
    found = []
    for written in coded or parts:
        fits = codes.match(written) if codes else ()
        if len(fits) == 1:
            found.append(fits[0])
        elif coded or (is_word(written) and written.lower() not in NOTHING):
            found.append(written)
    return found


def parts_of(cell: str) -> list[str]:
    """What may be codes, without the titles after them."""
    if PLAIN_CODE.fullmatch(cell):  # nearly every cell of a large key
        return [cell]
    parts = []
    for part in filter(None, (PARTIAL.sub("", part) for part in SEVERAL.split(unwrapped(cell)))):
        if DOTTED_CODES.fullmatch(part):
            parts += re.findall(DOTTED, part)
        else:
            parts.append(titled[0] if (titled := split_code(part)) else part)
    return parts
