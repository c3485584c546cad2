"""Read a rubricator: try the readings that could fit, and take a clear winner or ask."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, Message, gettext_noop
from workbooks.cells import letter_of
from workbooks.formats.book import Book
from workbooks.formats.opener import open_book
from workbooks.limits import check_code_count, check_row_count
from workbooks.list_drafts import (
    CLEAR_LEAD,
    MOST_OPTIONS,
    SEVERAL_READINGS,
    ListChoices,
    ListOption,
    ListQuestion,
    Roles,
    columns_of,
    encoding_doubt,
    grids_of,
    source_of,
)
from workbooks.lists import NOTE_LINES, Grid
from workbooks.rubricators import skos
from workbooks.rubricators.candidates import candidates_of
from workbooks.rubricators.draft import RubricatorDraft
from workbooks.rubricators.index import is_index, with_index
from workbooks.rubricators.merits import Merit, codes_by, sample_of
from workbooks.rubricators.roles import ONE_COLUMN_ROLES, ROLES, SHAPES

RIVAL_SHEET = 0.2
"""A sheet with this share of the largest one's rows may be the rubricator too."""
TELLING_ROLES = ("code", "title", "parent", "level", "level-code", "level-title", "path")


class Contest(NamedTuple):
    """A sheet's readings that yield different trees, the best first."""

    grid: Grid
    given: Roles
    merits: list[Merit]
    doubt: Message | None

    @property
    def is_sound(self) -> bool:
        return bool(self.merits) and not self.doubt and self.merits[0].sound > 0.9

    @property
    def is_note(self) -> bool:
        """A few bare lines, as a sheet about the file has."""
        lines = self.grid.lines
        return not self.grid.header and len(lines) <= NOTE_LINES and all(len(x.texts) == 1 for x in lines)


def draft_rubricator(
    path: Path, name: str | None = None, choices: ListChoices | None = None
) -> RubricatorDraft:
    """From a table or from SKOS. `name` is what the user calls the file."""
    name, choices = name or path.name, choices or ListChoices()
    if syntax := skos.syntax_of(path, name):
        return skos.draft_of(path, name, syntax, choices)
    with open_book(path, name, encoding=choices.encoding, delimiter=choices.delimiter) as book:
        return _draft_of(book, choices)


def read_rubricator(book: Book, choices: ListChoices | None = None) -> Hierarchy:
    """Raises `Unanswered` where Keta would ask, and `RowProblems` with every faulty row."""
    return _draft_of(book, choices or ListChoices()).hierarchy()


def _draft_of(book: Book, choices: ListChoices) -> RubricatorDraft:
    _check_choices(choices)
    for sheet in book.sheets:
        check_row_count(book.name, sheet.size.rows)
    contests = [_contest(grid, given, choices) for grid, given in grids_of(book, choices, ROLES)]
    if any(contest.grid.header and contest.is_sound for contest in contests):
        contests = [contest for contest in contests if not contest.is_note]
    # A sheet that is nearly a rubricator comes before a small one that is: its faults must be seen.
    contests.sort(key=lambda c: (is_index(c.grid.sheet), not c.merits or bool(c.doubt), -len(c.grid.lines)))
    best = contests[0]
    if not best.merits:
        message = gettext_noop("Keta cannot tell which columns hold the codes, the titles and the tree.")
        return RubricatorDraft(
            name=book.name,
            source=source_of(book, best.grid),
            columns=columns_of(best.grid, best.given, "attribute"),
            shape=choices.shape,
            question=ListQuestion(Message(message)),
        )
    draft = _whole(book, best.merits[0])
    draft.question = _question(book, contests, choices, draft)
    draft.nodes, draft.index_sheets = with_index(book, best.grid.sheet, draft.nodes)
    return draft


def _check_choices(choices: ListChoices) -> None:
    if choices.shape not in (None, *SHAPES):
        raise InputError(
            gettext_noop("There is no shape “%(shape)s”. The shapes are %(shapes)s."),
            shape=choices.shape,
            shapes=", ".join(SHAPES),
        )
    for role in ONE_COLUMN_ROLES:
        if len(columns := [column for column, given in choices.columns.items() if given == role]) > 1:
            raise InputError(
                gettext_noop("The columns %(columns)s have a role that only one column can have."),
                columns=", ".join(columns),
            )


def _contest(grid: Grid, given: Roles, choices: ListChoices) -> Contest:
    readings = candidates_of(grid, given, choices.shape, choices.language)
    judged = (Merit(reading, codes_by(reading, sample_of(reading))) for reading in readings)
    distinct: dict[object, Merit] = {}
    for merit in sorted(judged, key=lambda merit: -merit.score):
        if merit.found.rows:
            distinct.setdefault(merit.outcome, merit)
    merits = list(distinct.values())
    doubt = merits[0].doubt(set(given.values())) if merits and not choices.shape else None
    return Contest(grid, given, merits, doubt)


def _whole(book: Book, merit: Merit) -> RubricatorDraft:
    reading = merit.reading
    found = codes_by(reading, reading.grid.lines)
    check_code_count(book.name, len(found.rows))
    nodes = [node for _, node in found.rows]
    is_flat = reading.shape == "codes" and not any(node.parent for node in nodes)
    return RubricatorDraft(
        name=book.name,
        source=source_of(book, reading.grid),
        columns=columns_of(reading.grid, reading.roles, "attribute"),
        shape="flat" if is_flat else reading.shape,
        nodes=nodes,
        problems=found.problems,
        left_out=[*reading.grid.captions, *found.left_out],
    )


def _question(
    book: Book, contests: list[Contest], choices: ListChoices, draft: RubricatorDraft
) -> ListQuestion | None:
    best = contests[0]
    sheets = [
        other
        for other in contests[1:]
        if other.is_sound and not is_index(other.grid.sheet)
        if len(other.grid.lines) >= RIVAL_SHEET * len(best.grid.lines)
    ]
    rivals = [merit for merit in best.merits[1:] if merit.score > best.merits[0].score - CLEAR_LEAD]
    if book.encoding_options:
        return encoding_doubt(book, choices)
    if sheets:
        rivals = [other.merits[0] for other in sheets]
        message = Message(gettext_noop("Several sheets could be the rubricator. Which one is it?"))
    elif best.doubt:
        message = best.doubt
    elif rivals:
        message = SEVERAL_READINGS
    else:
        return None
    if best.merits[0].reading.is_hunch and not sheets:
        rivals = best.merits[1:2]
    others = [_option(merit, _whole(book, merit), choices) for merit in rivals[: MOST_OPTIONS - 1]]
    return ListQuestion(message, [_option(best.merits[0], draft, choices), *others])


def _option(merit: Merit, draft: RubricatorDraft, choices: ListChoices) -> ListOption:
    reading = merit.reading
    roles = {reading.grid.index(column): role for column, role in choices.columns.items()}
    roles |= {column: role for column, role in reading.roles.items() if role in TELLING_ROLES}
    columns = {letter_of(column): role for column, role in sorted(roles.items())}
    sheet = draft.source["sheet"] if len(draft.source["sheets"]) > 1 else None
    samples = [
        node.title if node.code == node.title else f"{node.code} {node.title}" for node in draft.samples(3)
    ]
    return ListOption(
        replace(choices, sheet=sheet, shape=draft.shape, columns=columns),
        draft.summary(),
        [sample[:120] for sample in samples],
    )
