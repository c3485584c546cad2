"""A sheet of its own that lists names under their codes, as an alphabetical index does."""

from collections import defaultdict
from dataclasses import replace

from classifier.hierarchy import Node
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book, Sheet
from workbooks.layouts.column_names import mentions
from workbooks.layouts.headers import find_table
from workbooks.lists import grid_of
from workbooks.rubricators.notes import notes_of
from workbooks.rubricators.roles import EXTRAS, title_rank

INDEX = rf"index|alphabet\w*|алфавитн\w+|\w*verzeichnis|berufsbenennungen|{EXTRAS['examples']}"


def is_index(sheet: Sheet) -> bool:
    return mentions(sheet.name, INDEX)


def with_index(book: Book, own: Sheet, nodes: list[Node]) -> tuple[list[Node], list[str]]:
    """The codes with the index's names among their notes, and the sheets that gave any."""
    names: dict[str, list[str]] = defaultdict(list)
    used = []
    for sheet in book.sheets:
        if sheet is not own and is_index(sheet) and (entries := _entries(sheet, CodeMatcher(nodes))):
            used.append(sheet.name)
            for code, name in entries:
                names[code].append(name)
    return [
        replace(node, notes=notes_of([node.notes] * bool(node.notes), names[node.code]))
        if node.code in names
        else node
        for node in nodes
    ], used


def _entries(sheet: Sheet, codes: CodeMatcher) -> list[tuple[str, str]]:
    table = find_table(sheet)
    if not table.body:
        return []
    grid = grid_of(sheet, table)
    fitting = {p.index: p.share(codes.match) for p in grid.profiles if not p.counts_rows}
    # A column of the codes' own titles fits too, but teaches nothing.
    coded = [p for p in grid.profiles if fitting.get(p.index, 0) > 0.5]
    wordy = [p for p in grid.profiles if p.holds_words and p.distinct > 0.5 and p.fill > 0.5]
    code = max(coded, key=lambda p: (not p.holds_words, fitting[p.index]), default=None)
    others = (p for p in wordy if p is not code)
    name = max(others, key=lambda p: (round(p.distinct, 1), title_rank(p.name, None)), default=None)
    if code is None or name is None:
        return []
    rows = ((codes.match(line.texts.get(code.index, "")), line.texts.get(name.index)) for line in grid.lines)
    return [(fits[0], " ".join(text.split())) for fits, text in rows if text and len(fits) == 1]
