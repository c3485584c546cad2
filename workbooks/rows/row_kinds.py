"""Tell items from totals, groups, headings and signatures. A row in doubt is an item."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter

from classifier.text.amounts import parse_amount
from workbooks.cells import Cell, cell_at, index_of, is_blank, position, text_at, text_of
from workbooks.formats.book import Sheet
from workbooks.layouts.column_names import TOTAL
from workbooks.layouts.layout import Layout
from workbooks.limits import limits
from workbooks.rows.groups import AmountRow, group_rows, mentions_total, opens_with_sum, subtotal_rows
from workbooks.rows.headings import Name, heading_rows
from workbooks.rows.nesting import depths_of, kinds_around
from workbooks.rows.row import ItemRow, Skipped

BARE_TOTAL = re.compile(r"итого\b.{0,60}|(всего|total):[\d\s.,]*|всего наименований.*", re.I | re.S)
SIGNATURE = re.compile(r"_{5}|\((подпись|должность|расшифровка|signature)|^м\. ?п\.$", re.I)
NOTE = re.compile(
    r"\*|.*:$|sources?:|(примечани[ея]|внимание|исполнитель|ответственн\w+|руководитель|директор|генеральный|"
    r"главный|бухгалтер|председатель|(составил|сдал|принял|сформирован)[аио]?|"
    r"notes?|please|prepared|approved|signed|generated)\b",
    re.I,
)
TAX = re.compile(r"(в том числе |в т\. ?ч\. |сумма )?(ндс|vat|(sales )?tax)[\s\d.,:%()@]*", re.I)
RULED_LINE = re.compile(r"[-=+:`]{3,}")
HEADING = re.compile(r"(раздел|section)\s+[\dIVX]+\b|.{1,80}:$", re.I)
LONGEST_RUN = 30
"""More names without details than this, one after another, are items."""
DEEPEST_HEADING = 6
# 1C gives each row of a trial balance further lines: its quantity, and its sums in the tax books.
MEASURE = re.compile(r"кол(\.|-во|ичество)|НУ|ПР|ВР|вал\.", re.I)


class RowSorter:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self.layout = sheet, layout
        self.texts = [index_of(letter) for letter in layout.text_columns]
        self.details = [index_of(letter) for letter in layout.detail_columns]
        self.figures = [index_of(letter) for letter in layout.figure_columns]
        self.code_and_id = [index_of(letter) for letter in (layout.code_column, layout.id_column) if letter]
        self.amount = position(layout.amount_column)
        self.ignored = {*self.texts, *map(index_of, layout.keta_columns.values())}
        header = [
            cells
            for number, cells in islice(sheet.rows(), layout.first_row - 1)
            if number in layout.header_rows
        ]
        self.header = [self._beside_text(cells) for cells in header]
        self.header_texts = {self._text(cells) for cells in header}

    def rows(self) -> Iterator[ItemRow | Skipped]:
        kept, left_out = set(self.layout.kept_rows), set(self.layout.left_out_rows)

        def overruled(row: ItemRow | Skipped) -> ItemRow | Skipped:
            if row.row in left_out:
                return self._skip(row, "left_out")
            return (row.row in kept and isinstance(row, Skipped) and row.as_item(self.layout)) or row

        return map(overruled, self._sorted()) if kept or left_out else self._sorted()

    def _sorted(self) -> Iterator[ItemRow | Skipped]:
        """Rows that show too little are held back until what follows them says what they are."""
        layout, longest = self.layout, limits().text_length
        sums, headings = self._sums(), self._headings()
        held: list[tuple[ItemRow | Skipped, bool]] = []
        after_gap = after_total = False
        for number, cells in self._body():
            text = self._text(cells)
            if not text and (cells.count("") == len(cells) or not self._beside_text(cells)):
                after_gap = True
                continue
            kind = "too_long" if len(text) > longest else sums.get(number) or self._kind(text, cells)
            row = Skipped(layout.sheet, number, kind, cells) if kind else ItemRow(layout, number, text, cells)
            if not kind and not self._is_thin(cells):
                if held:
                    yield from self._within_table(held, headings)
                    held.clear()
                yield row
                after_gap = after_total = False
                continue
            after_total = after_total or kind == "total"
            opens_notes = after_gap and bool(headings or NOTE.match(text))
            held.append((row, after_total or opens_notes or bool(held and held[-1][1])))
            if len(held) > LONGEST_RUN:
                yield from (waiting for waiting, _ in held)
                held.clear()
                after_gap = after_total = False
        for row, is_note in held:
            yield self._skip(row, "note") if is_note and isinstance(row, ItemRow) else row

    def _body(self) -> Iterator[tuple[int, list[Cell]]]:
        return islice(self.sheet.rows(), self.layout.first_row - 1, None)

    def _text(self, cells: list[Cell]) -> str:
        if len(self.texts) == 1:
            return text_at(cells, self.texts[0])
        return " ".join(filter(None, (text_at(cells, index) for index in self.texts)))

    def _beside_text(self, cells: list[Cell]) -> list[str]:
        return [
            text for index, cell in enumerate(cells) if index not in self.ignored and (text := text_of(cell))
        ]

    def _has_code_or_id(self, cells: list[Cell]) -> bool:
        return any(text_at(cells, index) for index in self.code_and_id)

    def _kind(self, text: str, cells: list[Cell]) -> str | None:
        """Why the row, taken alone, is not an item."""
        if not text:
            return self._nameless_kind(cells)
        if self.layout.keep_all:
            return None
        if text in self.header_texts and self._beside_text(cells) in self.header and not is_blank(cells[1:]):
            return "header"
        if self._is_total(text, cells):
            return "total"
        if RULED_LINE.fullmatch(text) and all(map(RULED_LINE.fullmatch, self._beside_text(cells))):
            return "note"
        return "note" if self.details and SIGNATURE.search(text) and self._is_signed(text, cells) else None

    def _is_signed(self, text: str, cells: list[Cell]) -> bool:
        """Whether a row that reads like a signature is one, and not a blank form or a stamp on sale."""
        is_line = not text.strip("_/ ") or ("_" * 8 in text and not self._has_figures(cells))
        return not self._has_code_or_id(cells) and (is_line or self._is_thin(cells))

    def _has_figures(self, cells: list[Cell]) -> bool:
        return any(parse_amount(cell_at(cells, index)) is not None for index in self.figures)

    def _is_total(self, text: str, cells: list[Cell]) -> bool:
        """«Всего за пять минут» may be a book, so a total must also have figures and nothing else."""
        if TAX.fullmatch(text):  # under an invoice's subtotal, with no quantity or price
            is_alone = len(self._beside_text(cells)) == 1 < len(self.figures)
            return is_alone and self._has_figures(cells)
        if not TOTAL.match(text):
            return False
        if BARE_TOTAL.fullmatch(text):
            return not self._has_code_or_id(cells) or len(text.split()) == 1
        wording = [index for index in self.details if index not in self.figures]
        is_described = bool(wording) and all(text_at(cells, index) for index in wording)
        return self._has_figures(cells) and not is_described and not self._has_code_or_id(cells)

    def _nameless_kind(self, cells: list[Cell]) -> str:
        beside = self._beside_text(cells)
        if any(map(TOTAL.match, beside)):
            return "total"
        if beside in self.header:
            return "header"
        if any(map(MEASURE.fullmatch, beside)) and not self._has_code_or_id(cells):
            return "detail"
        if any(map(SIGNATURE.search, beside)) or (self.figures and self._is_thin(cells)):
            return "note"
        filled = sum(bool(text_at(cells, index)) for index in self.details)
        return "no_text" if self._has_code_or_id(cells) or filled * 2 >= len(self.details) else "group"

    def _is_thin(self, cells: list[Cell]) -> bool:
        """Whether it lacks all that would show it to be an item, in a table whose items show something."""
        if not self.details or self.layout.keep_all or self._has_figures(cells):
            return False
        if self.figures and any(map(SIGNATURE.search, self._beside_text(cells))):
            return True
        filled = sum(bool(text_at(cells, index)) for index in self.details)
        return not self._has_code_or_id(cells) and (
            filled * 2 <= len(self.details) if self.figures else not filled
        )

    def _within_table(
        self, held: list[tuple[ItemRow | Skipped, bool]], headings: set[int]
    ) -> Iterator[ItemRow | Skipped]:
        few = sum(isinstance(row, ItemRow) for row, _ in held) <= DEEPEST_HEADING
        for row, _ in held:
            is_heading = isinstance(row, ItemRow) and (
                (few and row.row in headings)
                or (HEADING.match(row.text) and not self._beside_text(row.cells))
            )
            yield self._skip(row, "heading") if is_heading else row

    def _skip(self, row: ItemRow | Skipped, kind: str) -> Skipped:
        return Skipped(self.layout.sheet, row.row, kind, row.cells)

    def _headings(self) -> set[int]:
        if self.layout.keep_all or self.layout.level or not self.layout.has_headings:
            return set()
        styles = self.sheet.styles(self.layout.text_columns[0])
        names: list[Name] = []
        after_gap = True
        for number, cells in self._body():
            text, is_bare = self._text(cells), not self._beside_text(cells)
            if text and not TOTAL.match(text):
                follows_heading = bool(names) and names[-1].is_bare
                is_spaced = after_gap and (is_bare or not follows_heading)
                names.append(Name(number, text, is_bare, is_spaced, styles.get(number, "")))
            after_gap = is_bare and (after_gap or not text)
        return heading_rows(names, len(self.details))

    def _sums(self) -> dict[int, str]:
        """The groups and subtotals that only the whole sheet shows, with their kinds."""
        if self.layout.level:
            return self._other_levels()
        if self.layout.keep_all or not self.layout.may_have_groups:
            return {}
        outlined = self._outlined()
        if outlined and self.layout.is_stacked:
            return dict.fromkeys(outlined, "group")
        column = self.amount if self.amount is not None else next(reversed(self.figures), None)
        figures = []
        if column is not None and (outlined or not self._is_plain_list(column)):
            figures = list(self._figures(column))
        subtotals = subtotal_rows(figures)
        if subtotals:
            figures = [f._replace(is_total=True) if f.row in subtotals else f for f in figures]
        groups = {number for number, cells in outlined.items() if not self._beside_text(cells)}
        groups |= group_rows(figures, outlined)
        return dict.fromkeys(groups, "group") | dict.fromkeys(subtotals, "total")

    def _is_plain_list(self, column: int) -> bool:
        """Whether no row can be a group or a subtotal. A quick look spares a long list the adding up."""
        amounts = (
            parse_amount(cell_at(cells, column), self.layout.decimal_mark) for _, cells in self._body()
        )
        if opens_with_sum(round(amount * 100) for amount in amounts if amount and abs(amount) < 1e18):
            return False
        needed = [*self.texts, *self.details]
        width, values_of, name = max(needed) + 1, itemgetter(*needed, needed[0]), self.texts[0]
        for cells in islice(self.sheet.read(), self.layout.first_row - 1, None):
            if len(cells) < width or "" in values_of(cells):
                if cell_at(cells, column) != "":
                    return False
            elif TOTAL.match(text := str(cells[name]).strip()) or mentions_total(text):
                return False
        return True

    def _depths(self) -> Mapping[int, int]:
        return depths_of(self.sheet, self.layout.text_columns[0], self.layout.first_row)

    def _other_levels(self) -> dict[int, str]:
        texts = ((number, self._text(cells)) for number, cells in self._body())
        names = {number: text for number, text in texts if text and not TOTAL.match(text)}
        return kinds_around(len(self.layout.levels) - self.layout.level, names, self._depths())

    def _outlined(self) -> dict[int, list[Cell]]:
        """The rows that have other named rows folded or indented under them."""
        if not (levels := self._depths() if self.layout.levels else self.sheet.outline()):
            return {}
        outlined: dict[int, list[Cell]] = {}
        waiting: list[tuple[int, list[Cell]]] = []
        for number, cells in self._body():
            if self._text(cells):
                depth = levels.get(number, 0)
                outlined |= {row: above for row, above in waiting if levels.get(row, 0) < depth}
                waiting.clear()
            if not is_blank(cells):
                waiting.append((number, cells))
        return outlined

    def _figures(self, column: int) -> Iterator[AmountRow]:
        width = max(self.details, default=-1) + 1
        for number, cells in self._body():
            amount = parse_amount(cell_at(cells, column), self.layout.decimal_mark)
            if amount is not None and abs(amount) < 1e18:
                text = self._text(cells)
                is_total = self._is_total(text, cells) if text else self._nameless_kind(cells) == "total"
                lacks_details = len(cells) < width or "" in map(cells.__getitem__, self.details)
                yield AmountRow(number, round(amount * 100), text, is_total, lacks_details)
