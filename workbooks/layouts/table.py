"""The layout of one table: the user's choices, and Keta's guess for the rest."""

from dataclasses import replace
from itertools import islice

from classifier.messages import Message, gettext_noop
from classifier.text.amounts import decimal_mark_of, parse_amount, reads_two_ways
from workbooks.cells import cell_at, index_of, letter_of
from workbooks.coded.answers import KETA_COLUMNS
from workbooks.coded.wording import STATUS_WORDS, column_named, status_named
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Sheet
from workbooks.layouts import roles
from workbooks.layouts.column_names import TOTAL, means, text_rank
from workbooks.layouts.headers import SAMPLE_ROWS
from workbooks.layouts.layout import Choices, Layout, Question
from workbooks.layouts.levels import with_level
from workbooks.layouts.lines import Line, Table
from workbooks.layouts.profiles import Profile, find_column, listed, profiles_of
from workbooks.rows.headings import Name, may_have_headings

QUESTIONS = {
    "text": gettext_noop("Which column holds the names: %(columns)s?"),
    "code": gettext_noop("Which column holds the codes: %(columns)s?"),
}
USUALLY_FILLED = 0.55


def layout_of(sheet: Sheet, table: Table, choices: Choices, codes: CodeMatcher | None) -> Layout:
    profiles = profiles_of(table)
    columns = [profile.column for profile in profiles]

    def chosen(wanted: str | None) -> str | None:
        return find_column(columns, wanted) if wanted else None

    layout = Layout(
        sheet.name,
        columns,
        header_rows=[line.number for line in table.header],
        header_row=choices.header_row or None,
        text_columns=[find_column(columns, wanted) for wanted in choices.text_columns or []],
        code_column=chosen(choices.code_column),
        id_column=chosen(choices.id_column),
        amount_column=chosen(choices.amount_column),
        context_columns=list(
            dict.fromkeys(find_column(columns, each) for each in choices.context_columns or [])
        ),
        keta_columns=keta_columns(profiles),
        keep_all=bool(choices.keep_all),
        kept_rows=sorted(set(choices.kept_rows or ()) - set(choices.left_out_rows or ())),
        left_out_rows=sorted(set(choices.left_out_rows or ())),
    )
    if not layout.text_columns:
        candidates = roles.text_candidates(_unused(profiles, layout))
        if not candidates:
            return layout
        layout = replace(layout, text_columns=[candidates[0].letter], questions=_asking("text", candidates))

    layout, other_levels = with_level(layout, sheet, table, 0 if layout.keep_all else choices.level)

    # The other roles are judged by the rows that look like items, and not by headings and totals.
    texts = set(map(index_of, layout.text_columns))
    ignored = texts | set(map(index_of, layout.keta_columns.values()))
    named = [line for line in table.body if texts & line.texts.keys() and not _is_total(line)]
    named = [line for line in named if line.number not in other_levels]
    detailed = [line for line in named if line.texts.keys() - ignored]
    others = [profile for profile in profiles_of(table, detailed) if profile.index not in ignored]
    if layout.level:  # an empty «Код» is that of another level
        others = [profile for profile in others if profile.values]
    layout = _with_other_roles(layout, others, choices, codes)
    layout = _with_decimal_mark(layout, sheet, choices.decimal_mark)
    if len(detailed) * 3 > len(named):
        details = [p for p in others if p.fill >= USUALLY_FILLED and p.letter != layout.code_column]
        names = [
            Name(line.number, line.texts[min(texts & line.texts.keys())], line.texts.keys() <= ignored)
            for line in named
        ]
        layout = replace(
            layout,
            detail_columns=[profile.letter for profile in details],
            figure_columns=[profile.letter for profile in details if profile.holds_numbers],
            has_headings=bool(details) and may_have_headings(names),
        )
    return _with_header(layout, table, next(p for p in profiles if p.letter == layout.text_columns[0]))


def keta_columns(profiles: list[Profile]) -> dict[str, str]:
    names = {column_named(text): profile.letter for profile in profiles for _, text in profile.labels[-1:]}
    if found := {name: letter for name, letter in names.items() if name}:
        return found
    # A sheet without a header has no room for their names, but the statuses give them away.
    offset = KETA_COLUMNS.index("keta_status")
    for profile in profiles:
        if not profile.labels and profile.index > offset and profile.share(_is_status) == 1:
            first = profile.index - offset
            return {name: letter_of(index) for index, name in enumerate(KETA_COLUMNS, first)}
    return {}


def _is_status(text: str) -> bool:
    return status_named(text) in STATUS_WORDS


def _without_role(profiles: list[Profile], layout: Layout) -> list[Profile]:
    taken = {layout.code_column, layout.id_column, layout.amount_column, *layout.keta_columns.values()}
    return [profile for profile in profiles if profile.letter not in taken]


def _unused(profiles: list[Profile], layout: Layout) -> list[Profile]:
    """A price may be both context and money, but context is neither the name nor the answer."""
    return [
        profile for profile in _without_role(profiles, layout) if profile.letter not in layout.context_columns
    ]


def _asking(role: str, candidates: list[Profile]) -> list[Question]:
    if len(candidates) < 2:
        return []
    asked = [profile.shown for profile in sorted(candidates, key=lambda profile: profile.index)]
    message = Message(QUESTIONS[role], {"columns": listed(asked)})
    return [Question(role, [column.letter for column in asked], message)]


def _with_other_roles(
    layout: Layout, others: list[Profile], choices: Choices, codes: CodeMatcher | None
) -> Layout:
    if choices.code_column is None and (coded := roles.code_candidates(_unused(others, layout), codes)):
        layout = replace(
            layout, code_column=coded[0].letter, questions=layout.questions + _asking("code", coded)
        )
    if choices.id_column is None and (ids := roles.id_column(_without_role(others, layout))):
        layout = replace(layout, id_column=ids.letter)
    if choices.amount_column is None and (money := roles.amount_column(_without_role(others, layout))):
        layout = replace(layout, amount_column=money.letter)
    return layout


def _with_decimal_mark(layout: Layout, sheet: Sheet, chosen: str | None) -> Layout:
    if chosen or not layout.amount_column:
        return replace(layout, decimal_mark=chosen or ".")
    column = index_of(layout.amount_column)

    def amounts(most: int | None) -> list[str]:
        rows = islice(sheet.read(), layout.first_row - 1, most and layout.first_row + most)
        return [cell for cells in rows if isinstance(cell := cell_at(cells, column), str)]

    sample = amounts(SAMPLE_ROWS)
    mark, doubtful = decimal_mark_of(sample), next(filter(reads_two_ways, sample), None)
    if doubtful and not mark:
        mark = decimal_mark_of(amounts(None))
    if mark or not doubtful:
        return replace(layout, decimal_mark=mark or ".")
    readings = [f"{parse_amount(doubtful, mark):.15g}" for mark in ".,"]
    whole = min(readings, key=lambda reading: "." in reading)
    message = Message(
        gettext_noop("Is the amount %(amount)s the number %(whole)s, or a thousandth of it?"),
        {"amount": doubtful.strip(), "whole": whole},
    )
    return replace(
        layout, questions=[*layout.questions, Question("decimal_mark", [".", ","], message, readings)]
    )


def _with_header(layout: Layout, table: Table, text: Profile) -> Layout:
    if not text.labels:
        return replace(layout, header_row=layout.header_row or max(layout.header_rows, default=None))
    naming = max(reversed(text.labels), key=lambda label: text_rank(label[1]))
    is_data_set = means(text.name, "text")  # a program wrote it, with one item a row
    return replace(
        layout,
        header_row=layout.header_row or naming[0],
        has_headings=layout.has_headings and not is_data_set,
        is_stacked=table.is_stacked(text.index),
        # Where 1C stacks more levels under the names, a row that sums others may be the item itself.
        may_have_groups=naming == text.labels[-1] and not is_data_set,
    )


def _is_total(line: Line) -> bool:
    return any(map(TOTAL.match, line.texts.values()))
