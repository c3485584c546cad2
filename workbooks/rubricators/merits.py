"""Judge a reading by what it yields on a sample of the rows."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from classifier.messages import Message, gettext_noop
from workbooks.layouts.column_names import amount_rank, mentions
from workbooks.layouts.lines import Line
from workbooks.rubricators.indents import levels_in
from workbooks.rubricators.listed import listed_codes
from workbooks.rubricators.listings import FoundCodes, text_in
from workbooks.rubricators.parents import infer_parents
from workbooks.rubricators.paths import codes_of_levels, codes_of_paths
from workbooks.rubricators.readings import ListReading
from workbooks.rubricators.roles import code_rank

SAMPLE_ROWS = 400
FLAW = 0.3
"""What a kind of flaw costs however few rows have it, so that the reading without it wins clearly."""
MANY_ROOTS = 200
SENTENCE_WORDS = 4
QUANTITY = "количество|кол|колво|остаток|qty|quantity|stock"

_shown_parents = lru_cache(maxsize=8)(infer_parents)


def codes_by(reading: ListReading, lines: list[Line]) -> FoundCodes:
    read = {"levels": codes_of_levels, "paths": codes_of_paths}.get(reading.shape, listed_codes)
    found = read(lines, reading)
    found.check()
    return found


def sample_of(reading: ListReading) -> list[Line]:
    """The first rows, and the rows that they name as parents, wherever those stand."""
    lines = reading.grid.lines
    sample = lines[:SAMPLE_ROWS]
    if reading.shape != "parents" or len(sample) == len(lines):
        return sample
    rest = lines[SAMPLE_ROWS:]
    columns = [reading.column[role] for role in ("id", "code", "title") if role in reading.column][:2]
    later = [{line.texts.get(column): line for line in rest} for column in columns]
    for line in sample:  # it grows meanwhile
        parent = text_in(line, reading.column["parent"])
        sample += [index.pop(parent) for index in later if parent in index]
    return sorted({line.number: line for line in sample}.values())


@dataclass
class Merit:
    reading: ListReading
    found: FoundCodes

    @cached_property
    def outcome(self) -> frozenset[tuple[str, str | None, str]]:
        """Readings with the same one are no rivals."""
        return frozenset((node.code, node.parent, node.title) for _, node in self.found.rows)

    @cached_property
    def score(self) -> float:
        rows = self.found.rows
        if not rows:
            return -10
        titles = len(
            {(node.title, node.parent if self.reading.shape == "levels" else "") for _, node in rows}
        )
        invents = 0 < len(self.found.uncoded) < len(rows) and "title" in self.reading.column
        return (
            self.reading.backing
            + 3 * self.sound
            + 2 * self.titled
            + 1.5 * min(titles / len(rows) / 0.7, 1)  # a list may repeat "Other", or a title down a branch
            + self.nested
            + 0.2 * self.ordered
            + self.level_agreement
            + self.code_agreement
            - FLAW * (bool(self.found.problems) + (self.titled < 1) + invents + (len(self.found.uncoded) > 0))
        )

    @cached_property
    def sound(self) -> float:
        """The share of rows without a fault."""
        faulty = {row for row, _ in self.found.problems}
        return 1 - len(faulty) / max(len(faulty | {row for row, _ in self.found.rows}), 1)

    @cached_property
    def titled(self) -> float:
        return self._share(sum(any(map(str.isalpha, node.title)) for _, node in self.found.rows))

    @cached_property
    def nested(self) -> float:
        return self._share(sum(bool(node.parent) for _, node in self.found.rows))

    @cached_property
    def ordered(self) -> float:
        """The share of codes that do not come before their parent."""
        place = {node.code: place for place, (_, node) in enumerate(self.found.rows)}
        return self._share(
            sum(place.get(node.parent or "", -1) < place[node.code] for _, node in self.found.rows)
        )

    @cached_property
    def level_agreement(self) -> float:
        """The share of codes that a column of levels, if there is one, puts one level under their parent."""
        if "level" not in self.reading.column or self.reading.shape == "parents":
            return 1
        depths = self.reading.indents or levels_in(self.reading.grid, self.reading.column["level"])
        depth = {node.code: depths.get(row, 0) for row, node in self.found.rows}
        return self._share(
            sum(depth[n.code] == depth.get(n.parent or "", -1) + 1 for _, n in self.found.rows)
        )

    @cached_property
    def code_agreement(self) -> float:
        """The share of codes that show no other parent than their indent or a guessed column gives."""
        reading = self.reading
        if reading.shape != "indents" and (reading.shape != "parents" or reading.backing > 0.5):
            return 1
        parent_of = {n.code: n.parent for _, n in self.found.rows if n.code not in self.found.uncoded}
        shown = _shown_parents(tuple(parent_of))
        above = {node.code: node.parent for _, node in self.found.rows}
        differing = 0
        for code, parent in parent_of.items():
            differing += shown.get(code) not in (None, parent, above.get(parent or ""))
        return 1 - self._share(differing)

    def doubt(self, chosen: set[str]) -> Message | None:
        """Why it must not be taken unasked. `chosen` are the roles that the user has given to columns."""
        reading, rows = self.reading, self.found.rows
        if self.titled < 0.5 and not chosen & {"title", "level-title"}:
            return Message(gettext_noop("Most codes would have no title. Is this the right reading?"))
        if reading.is_hunch:
            return Message(gettext_noop("A column of numbers may show the tree. Is this the right reading?"))
        if chosen & {"code", "level-code", "level-title", "path"}:
            return None
        phrases = (n.title if n.code in self.found.uncoded else n.code for _, n in rows)
        if 2 * sum(len(phrase.split()) >= SENTENCE_WORDS for phrase in phrases) > len(rows):
            return Message(gettext_noop("The codes would be whole phrases. Is this really a rubricator?"))
        profiles = reading.grid.profiles
        is_tree = self.nested > 0.5 and not self.found.uncoded
        if not is_tree and any(
            p.holds_numbers and (amount_rank(p.name) or mentions(p.name, QUANTITY)) for p in profiles
        ):
            return Message(
                gettext_noop(
                    "It has prices or quantities, as a list of goods does. Is it really a rubricator?"
                )
            )
        is_called = any(p.index == reading.column.get("code") and code_rank(p.name) >= 0.9 for p in profiles)
        if reading.shape != "parents" and not is_called and self.nested < 0.5 and len(rows) > MANY_ROOTS:
            return Message(gettext_noop("Keta finds no tree in it. Is it really a flat list of codes?"))
        if reading.shape == "codes" and self._has_lost_zeros():
            return Message(
                gettext_noop("The codes seem to have lost their leading zeros, so some get a wrong parent.")
            )
        return None

    def _has_lost_zeros(self) -> bool:
        """With 0101 saved as 101, a sorted list has children before their parent 10."""
        rows = self.found.rows
        if not all(node.code.isdecimal() and node.code[0] != "0" for _, node in rows):
            return False
        codes = [node.code for _, node in rows]
        turn = next((place for place in range(1, len(codes)) if codes[place] < codes[place - 1]), 0)
        restored = ["0" + code for code in codes[:turn]] + codes[turn:]
        return self.ordered < 1 and turn > 1 and restored == sorted(restored)

    def _share(self, count: int) -> float:
        return count / max(len(self.found.rows), 1)
