"""What a row under the header turns out to be."""

from typing import NamedTuple

from classifier.messages import Message, gettext_noop
from classifier.records import Record
from classifier.text.amounts import parse_amount, reads_two_ways
from workbooks.cells import Cell, FormattedNumber, cell_at, index_of, position, text_at, text_of
from workbooks.coded.wording import status_named
from workbooks.formats.display import DECIMALS_ONLY
from workbooks.layouts.layout import Layout
from workbooks.limits import limits

REASONS = {
    "total": gettext_noop("A total."),
    "group": gettext_noop("A group of the rows under it."),
    "detail": gettext_noop("A detail of the row above it."),
    "left_out": gettext_noop("Left out by choice."),
    "heading": gettext_noop("The title of a section."),
    "note": gettext_noop("A note or a signature."),
    "header": gettext_noop("The header again."),
    "no_text": gettext_noop("The row has no name."),
    "too_long": gettext_noop(
        "The name is longer than the limit of %(limit)s characters (KETA_MAX_TEXT_LENGTH)."
    ),
}


class KetaCells(NamedTuple):
    """What an earlier coding left in the row, and a person may have changed since."""

    code: str
    code_is_number: bool
    title: str | None
    status: str | None
    """None where the column has been deleted."""
    alternatives: tuple[str, ...]


class ItemRow(NamedTuple):
    layout: Layout
    row: int
    text: str
    cells: list[Cell]

    @property
    def sheet(self) -> str:
        return self.layout.sheet

    @property
    def code(self) -> str:
        """As written. `CodeMatcher` finds it in a rubricator."""
        return self.text_in(self.layout.code_column)

    @property
    def code_is_number(self) -> bool:
        """Whether the spreadsheet turned the code into a number or a date, losing its zeros."""
        return self._is_number(self.layout.code_column)

    @property
    def id(self) -> str:
        return self.text_in(self.layout.id_column)

    @property
    def amount(self) -> float | None:
        return parse_amount(
            cell_at(self.cells, position(self.layout.amount_column)), self.layout.decimal_mark
        )

    @property
    def votes(self) -> float:
        """How much its code counts: 1, unless a column `votes` says otherwise, as in Keta's exports."""
        letter = self.layout.votes_column
        votes = parse_amount(self.text_in(letter)) if letter else None
        return 1.0 if votes is None else votes

    @property
    def keta(self) -> KetaCells | None:
        letters = self.layout.keta_columns
        if "keta_code" not in letters:
            return None
        texts = {name: self.text_in(letter) for name, letter in letters.items()}
        return KetaCells(
            texts["keta_code"],
            self._is_number(letters["keta_code"]),
            texts.get("keta_title"),
            status_named(texts["keta_status"]) if "keta_status" in texts else None,
            tuple(filter(None, texts.get("keta_alternatives", "").split("|"))),
        )

    def text_in(self, letter: str | None) -> str:
        return text_at(self.cells, position(letter))

    def others(self) -> dict[str, str]:
        """The filled cells beside the text, by their column's name, or its letter where that is unclear."""
        found = {
            name: text for name, place in self.layout.other_columns if (text := text_at(self.cells, place))
        }
        # Rules and context get a cell without its file, which alone can tell what `1.500` is.
        for name, place in self.layout.money_columns:
            if isinstance(cell := cell_at(self.cells, place), str) and reads_two_ways(cell):
                found[name] = f"{parse_amount(cell, self.layout.decimal_mark):.15g}"
        return found

    def record(self) -> Record:
        return Record(self.text, self.others())

    def _is_number(self, letter: str | None) -> bool:
        cell = cell_at(self.cells, position(letter))
        # A format that gives only decimals, 1.10, still leaves the first zero of 01.10 lost.
        is_spelled = isinstance(cell, FormattedNumber) and not DECIMALS_ONLY.fullmatch(cell.format)
        return not is_spelled and not isinstance(cell, str)


class Skipped(NamedTuple):
    sheet: str
    row: int
    kind: str
    """A key of `REASONS`."""
    cells: list[Cell]

    @property
    def reason(self) -> Message:
        values = {"limit": f"{limits().text_length:,}"} if self.kind == "too_long" else {}
        return Message(REASONS[self.kind], values)

    @property
    def is_error(self) -> bool:
        """Whether it was meant as an item."""
        return self.kind in ("no_text", "too_long")

    def as_item(self, layout: Layout) -> ItemRow | None:
        """None if it has no name to go by."""
        parts = (text_at(self.cells, index_of(letter)) for letter in layout.text_columns)
        text = " ".join(filter(None, parts))
        return ItemRow(layout, self.row, text, self.cells) if text and not self.is_error else None

    def values(self) -> list[str]:
        return [text_of(cell)[:1000] for cell in self.cells]
