"""Read a transition key: take the clear pair of columns on each sheet, or ask."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from classifier.messages import Message, gettext_noop
from workbooks.cells import letter_of
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book
from workbooks.layouts.column_names import TOTAL
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import listed
from workbooks.limits import check_row_count
from workbooks.list_drafts import (
    CLEAR_LEAD,
    MOST_OPTIONS,
    SEVERAL_READINGS,
    ListChoices,
    ListDraft,
    ListOption,
    ListQuestion,
    columns_of,
    encoding_doubt,
    grids_of,
    source_of,
)
from workbooks.lists import Grid
from workbooks.transitions.cells import codes_in, parted
from workbooks.transitions.columns import ROLES, KeyReading, readings_of

SAMPLES = 8
LONGEST_TITLE = 300

Pair = tuple[str, str]


@dataclass(kw_only=True)
class KeyDraft(ListDraft):
    pairs: list[Pair] = field(default_factory=list)
    """Distinct (old, new) pairs."""
    old_titles: dict[str, str] = field(default_factory=dict)
    """As the key itself gives them."""
    old: CodeMatcher | None = None
    new: CodeMatcher | None = None
    read_sheets: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        successors, targets = Counter(old for old, _ in self.pairs), {new for _, new in self.pairs}
        old, new = (codes.titles if codes else {} for codes in (self.old, self.new))
        return super().to_json() | {
            "read_sheets": self.read_sheets,
            "pairs": len(self.pairs),
            "old_codes": len(successors),
            "new_codes": len(targets),
            "split_codes": sum(count > 1 for count in successors.values()),
            "unlisted_old": len(successors.keys() - old.keys()) if self.old else None,
            "unlisted_new": len(targets - new.keys()) if self.new else None,
            "samples": [
                {
                    "old": a,
                    "old_title": (old.get(a) or self.old_titles.get(a, ""))[:200],
                    "new": b,
                    "new_title": new.get(b, "")[:200],
                }
                for a, b in self.pairs[:: len(self.pairs) // SAMPLES + 1]
            ],
        }


def read_transition_key(
    book: Book, old: CodeMatcher | None = None, new: CodeMatcher | None = None
) -> list[Pair]:
    """Raises `Unanswered` where Keta would ask."""
    draft = draft_key(book, ListChoices(), old, new)
    draft.check()
    return draft.pairs


def draft_key(
    book: Book, choices: ListChoices, old: CodeMatcher | None = None, new: CodeMatcher | None = None
) -> KeyDraft:
    """A key may go on over several sheets. The two rubricators, if known, tell its columns apart."""
    check_row_count(book.name, sum(sheet.size.rows - 1 for sheet in book.sheets))
    sheets = []
    for grid, given in grids_of(book, choices, ROLES):
        grid = replace(grid, lines=list(map(parted, grid.lines)))
        sheets.append((grid, given, readings_of(grid, given, old, new)))
    sheets.sort(key=lambda found: (not found[2] or bool(found[2][0].doubt), -len(found[0].lines)))
    grid, given, readings = sheets[0]
    draft = KeyDraft(
        name=book.name,
        source=source_of(book, grid),
        columns=columns_of(grid, readings[0].roles if readings else given, "ignore"),
        left_out=list(grid.captions),
        old=old,
        new=new,
    )
    # Other sheets go on with the key if they are laid out alike; a table of counts or a way back is not.
    for other, _, found in sheets if readings else ():
        if found and _is_continued(readings[0], found[0]):
            pairs, unpaired = _pairs(other, found[0], old, new)
            draft.pairs += pairs
            draft.old_titles |= _old_titles(other, found[0], old)
            draft.left_out += [(line.number, " | ".join(line.texts.values())) for line in unpaired]
            draft.read_sheets += filter(None, [other.sheet.name])
    draft.pairs = list(dict.fromkeys(draft.pairs))
    if not draft.pairs:
        template = gettext_noop(
            "%(name)s needs a column of old codes and one of new codes. Its columns are %(columns)s."
        )
        columns = listed([profile.column for profile in grid.profiles])
        draft.question = ListQuestion(Message(template, {"name": book.name, "columns": columns}))
        return draft
    close = [reading for reading in readings if reading.score > readings[0].score - CLEAR_LEAD]
    if book.encoding_options and not "".join(map("".join, draft.pairs)).isascii():
        draft.question = encoding_doubt(book, choices)
    elif readings[0].doubt or len(close) > 1:
        options = [_option(draft, grid, reading, choices) for reading in close[:MOST_OPTIONS]]
        draft.question = ListQuestion(readings[0].doubt or SEVERAL_READINGS, options)
    return draft


def _is_continued(first: KeyReading, other: KeyReading) -> bool:
    is_alike = (other.old.name, other.new[0].name) == (first.old.name, first.new[0].name)
    return is_alike or (not other.doubt and not other.old.name and other.roles == first.roles)


def _pairs(
    grid: Grid, reading: KeyReading, old: CodeMatcher | None, new: CodeMatcher | None
) -> tuple[list[Pair], list[Line]]:
    """And the rows that give none. A row without an old code adds a successor to the row above."""
    pairs, unpaired = [], []
    sources: list[str] = []
    for line in grid.lines:
        if written := line.texts.get(reading.old.index):
            sources = [] if TOTAL.match(written) else codes_in(written, old)
        targets = [code for p in reading.new for code in codes_in(line.texts.get(p.index, ""), new)]
        pairs += [(source, target) for source in sources for target in targets]
        if not (sources and targets):
            unpaired.append(line)
    return pairs, unpaired


def _old_titles(grid: Grid, reading: KeyReading, old: CodeMatcher | None) -> dict[str, str]:
    """They stand right after the old codes."""
    place = reading.old.index + 1
    if place in reading.roles or not any(p.index == place and p.holds_words for p in grid.profiles):
        return {}
    return {
        code: line.texts[place][:LONGEST_TITLE]
        for line in reversed(grid.lines)
        if place in line.texts
        for code in codes_in(line.texts.get(reading.old.index, ""), old)
    }


def _option(draft: KeyDraft, grid: Grid, reading: KeyReading, choices: ListChoices) -> ListOption:
    pairs = list(dict.fromkeys(_pairs(grid, reading, draft.old, draft.new)[0]))
    return ListOption(
        replace(choices, columns={letter_of(column): role for column, role in reading.roles.items()}),
        Message(gettext_noop("Pairs of codes: %(pairs)s."), {"pairs": len(pairs)}),
        [f"{old} → {new}"[:120] for old, new in pairs[:3]],
    )
