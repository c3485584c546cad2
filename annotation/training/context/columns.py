"""Marking a project's columns as context, and giving one of old codes its transition key."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.projects.models import Project
from annotation.training.models import MarkedColumn
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

MOST_COLUMNS = 20
ROWS_SAMPLED = 200


def marked_names(project: Project) -> list[str]:
    return list(project.marked_columns.order_by("id").values_list("name", flat=True))


def columns_in_files(project: Project) -> dict[str, list[str]]:
    """The other columns of the project's names and examples, each with its first few values.

    The examples' column of codes is the answer, and not one of them.
    """
    found: dict[str, dict[str, None]] = {}
    spelling: dict[str, str] = {}
    for upload in project.corpus.uploads.filter(state__in=Upload.IN_FORCE).order_by("id"):
        layouts = layouts_of(upload)
        answers = {layout.code_header for layout in layouts if upload.purpose == Upload.Purpose.EXAMPLES}
        for name in (name for layout in layouts if layout.include for name, _ in layout.other_columns):
            if name not in answers:
                found.setdefault(spelling.setdefault(fold(name), name), {})
        for cells in upload.items.order_by("id").values_list("cells", flat=True)[:ROWS_SAMPLED]:
            for name, value in cells:
                if name not in answers:
                    found.setdefault(spelling.setdefault(fold(name), name), {})[value] = None
    return {name: list(values)[:3] for name, values in found.items()}


@transaction.atomic
def set_context_columns(project: Project, names: Iterable[str], *, by: User | None) -> None:
    """These and no others. A column need not be in any file yet."""
    as_in_files = {fold(name): name for name in columns_in_files(project)}
    wanted = _locked(project, [as_in_files.get(fold(name), name) for name in names])
    gone = [column.pk for column in project.marked_columns.all() if fold(column.name) not in wanted]
    project.marked_columns.filter(pk__in=gone).delete()
    if mark_columns(project, wanted.values()) or gone:
        bring_up_to_date(project, by)


@transaction.atomic
def mark_columns(project: Project, names: Iterable[str]) -> bool:
    """Add to those that are marked, and say whether any was new. The caller asks for the training."""
    wanted, marked = _locked(project, names), set(map(fold, marked_names(project)))
    new = [MarkedColumn(project=project, name=name) for key, name in wanted.items() if key not in marked]
    if len(marked) + len(new) > MOST_COLUMNS:
        raise InputError(
            gettext_noop("A project can have at most %(most)s context columns."), most=MOST_COLUMNS
        )
    return bool(MarkedColumn.objects.bulk_create(new))


@transaction.atomic
def set_key(
    project: Project, name: str, pairs: Sequence[tuple[str, int]], key_name: str, *, by: User | None
) -> None:
    """Mark the column, and give it pairs of an old code and a code's id."""
    mark_columns(project, [name])
    for column in project.marked_columns.all():
        if fold(column.name) == fold(name):
            column.key, column.key_name = list(pairs), key_name
            column.save()
    bring_up_to_date(project, by)


def drop_key(project: Project, name: str, *, by: User) -> None:
    if fold(name) in map(fold, marked_names(project)):
        set_key(project, name, [], "", by=by)


def _locked(project: Project, names: Iterable[str]) -> dict[str, str]:
    """The names by their folded form. Two requests at once must not both add one."""
    project.lock()
    return {fold(name): name.strip() for name in names if fold(name)}
