"""Making rows, cases and file labels agree with a project's files. Every stage is safe to repeat."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.imports import states
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.parallel_imports import has_ids, sole_step
from annotation.imports.rows.replacement import (
    Change,
    Row,
    StandingChanges,
    Vote,
    replaced_rows,
    standing_votes,
)
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.labels.file_labels import (
    carry_rows,
    file_votes,
    record_file_labels,
    record_row_changes,
    withdraw_upload_labels,
)
from annotation.labels.models import LabelItem
from annotation.projects.models import Project
from annotation.rubricators.trees import tree_of
from annotation.storage.bulk import update_rows
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import gettext_noop

State = Upload.State
# An import counts from the moment that all its rows are stored.
STANDING = Q(state__in=[State.STORED, *Upload.IN_FORCE])


def request_recount(project: Project, *, by: User | None, shown_on: Upload | None = None) -> Job:
    """Have the project's rows and labels follow a withdrawal or a mapped code."""
    return enqueue_change(
        recount, project, shown_on, by=by, must_finish=True, unique_key=f"reconcile:{project.pk}"
    )


@project_job("reconcile", gettext_noop("Recounting rows and labels"), if_large="medium")
def recount(run: Run, project: Project) -> None:
    reconcile(run, project)
    with run.step():
        refresh_models(run, project)


def reconcile(run: Run, project: Project, since: float = 0) -> None:
    """Fill the job's progress from `since` to the end."""
    apply_mappings(run, project)
    count_rows(run, project)
    for upload in uploads_in(project).filter(state=State.WITHDRAWN, import__project=project):
        if upload.labels.live().exists() or upload.import_.job_id == run.job.pk:
            withdraw_upload_labels(project, upload, run.job.created_by)
    count_votes(run, project, since)
    count_changes(run, project)


def refresh_models(run: Run, project: Project) -> None:
    for facet in facets_of(project):
        bring_up_to_date(facet, run.job.created_by)


def apply_mappings(run: Run, project: Project) -> None:
    """Give rows whose code was in doubt the code that a person has chosen for it."""
    mapped = UnlistedCode.objects.filter(
        upload__import__project=project, mapped_to__rubricator=project.rubricator
    )
    code_of = {
        (upload_id, written): code
        for upload_id, written, code in mapped.values_list("upload_id", "written", "mapped_to__code")
    }
    doubtful = Item.objects.filter(upload__in={upload_id for upload_id, _ in code_of}, code_in_doubt=True)
    changes = [
        (text_id, item_id, code_of[upload_id, written], False)
        for text_id, item_id, upload_id, written in doubtful.values_list(
            "text_id", "id", "upload_id", "given_code"
        )
        if (upload_id, written) in code_of
    ]
    change_items(run, project, ["given_code", "code_in_doubt"], changes)


def count_rows(run: Run, project: Project) -> None:
    """Rows count unless their file is withdrawn or a later row has replaced them."""
    names = uploads_in(project).filter(purpose=Upload.Purpose.NAMES)
    standing = list(names.filter(STANDING))
    replaced: dict[int, int | None] = {}
    if may_replace(standing):
        replaced = replaced_rows([(rows_in(upload), repeats) for upload, repeats in with_repeats(standing)])

    items = Item.objects.values_list("text_id", "id")
    back = [
        (*item, True) for item in items.filter(upload__in=standing, counted=False) if item[1] not in replaced
    ]
    gone = list(items.filter(upload__in=names.filter(state=State.WITHDRAWN), counted=True))
    if gone and back:
        hand_rows_back(project, [item[1] for item in gone], {item[1] for item in back})
    if replaced:
        newly = [item for item in items.filter(upload__in=standing, counted=True) if item[1] in replaced]
        heirs = {item_id: heir for _, item_id in newly if (heir := replaced[item_id])}
        for facet in project.corpus.projects.all():
            carry_rows(facet, heirs)
        gone += newly
    change_items(run, project, ["counted"], back + [(*item, False) for item in gone])
    with run.step():
        for upload in names.filter(state__in=Upload.IN_FORCE, rows__gt=0).select_for_update():
            if upload.items.filter(counted=True).exists() != (upload.state == State.IMPORTED):
                states.move(upload, states.REPLACE if upload.state == State.IMPORTED else states.BRING_BACK)


def hand_rows_back(project: Project, withdrawn: list[int], returning: set[int]) -> None:
    """What people said of a withdrawn row holds for the row that comes back in its place."""
    links = LabelItem.objects.filter(item_id__among=withdrawn)
    if not (labelled := set(links.values_list("item_id", flat=True))):
        return
    names = uploads_in(project).filter(STANDING | Q(state=State.WITHDRAWN), purpose=Upload.Purpose.NAMES)
    heirs = replaced_rows([(rows_in(upload), repeats) for upload, repeats in with_repeats(names)])
    before, earlier = {new: old for old, new in heirs.items()}, {}
    for item_id in labelled:
        old = before.get(item_id)
        while old and old not in returning:
            old = before.get(old)
        if old:
            earlier[item_id] = old
    for facet in project.corpus.projects.all():
        carry_rows(facet, earlier)


def rows_in(upload: Upload) -> list[Row]:
    items = upload.items.order_by("id").values_list("id", "text_id", "external_id", "origin")
    return [Row(pk, text_id, id and f"{upload.register}:{id}", origin) for pk, text_id, id, origin in items]


def standing_changes(project: Project, arriving: Upload | None = None) -> StandingChanges:
    """What people have changed in copies of the project's downloads, and not changed back."""
    changes = StandingChanges({}, {})
    for upload in returned_files(project, arriving):
        copy, keeps = upload.import_.copy_id, upload.import_.keep_changes
        held = [origin for held_copy, origin in changes.held if held_copy == copy]
        rows = upload.items.filter(~Q(corrected_code="") | Q(origin__among=held))
        for item_id, origin, text_id, code in rows.values_list("id", "origin", "text_id", "corrected_code"):
            changes.hear(
                (copy, origin or item_id), Change(upload.pk, item_id, text_id, code, upload.author_id), keeps
            )
    return changes


def count_changes(run: Run, project: Project, arriving: Upload | None = None) -> None:
    changes = standing_changes(project, arriving)
    for upload in returned_files(project, arriving):
        if edition := upload.import_.edition or project.rubricator:
            id_of = tree_of(edition).id_of
            own = [row for row in changes.held.values() if row.upload_id == upload.pk and row.code in id_of]
            source = upload.import_.copy.upload_id if upload.import_.copy else None
            record_row_changes(project, upload, {row.item_id: id_of[row.code] for row in own}, source)
        with run.step():
            carry_rows(project, changes.later_rows.get(upload.pk, {}))


def returned_files(project: Project, arriving: Upload | None) -> QuerySet[Upload]:
    """A file that is no copy of a known download says its word once, as it arrives."""
    own = uploads_in(project).filter(STANDING, import__project=project)
    return own.filter(Q(import__copy__isnull=False) | Q(pk=arriving.pk if arriving else 0))


def count_votes(run: Run, project: Project, since: float, only: Upload | None = None) -> None:
    if project.rubricator is None:
        return
    tree = tree_of(project.rubricator)
    trusted = list(uploads_in(project).filter(STANDING, import__project=project, import__trusted=True))

    def votes_in(upload: Upload) -> Iterator[Vote]:
        coded = upload.items.filter(code_in_doubt=False).exclude(given_code="")
        fields = ("text_id", "given_code", "external_id", "votes")
        for text_id, code, external_id, votes in coded.values_list(*fields):
            code = tree.heirs.get(code, code)  # the rows of a merged code may not be respelled yet
            if code in tree.id_of:
                yield Vote(
                    text_id, tree.id_of[code], external_id and f"{upload.register}:{external_id}", votes
                )

    files = [(votes_in(upload), repeats) for upload, repeats in with_repeats(trusted)]
    for upload, wanted in zip(
        trusted, standing_votes(files, [upload.purpose for upload in trusted]), strict=True
    ):
        if only not in (None, upload):
            continue
        # Labels on an earlier edition's codes are history, and no longer the file's to change.
        recorded = {
            key: votes for key, votes in file_votes(project, upload).items() if key[1] in tree.code_of
        }
        changed = sorted(
            key for key in wanted.keys() | recorded.keys() if wanted[key] != recorded.get(key, 0)
        )
        for keys in run.chunks(changed, (since, 1), gettext_noop("Recording labels")):
            with sole_step(run, project.corpus_id):
                record_file_labels(project, upload, {key: wanted[key] for key in keys})


def change_items(run: Run, project: Project, fields: list[str], changes: list[tuple[Any, ...]]) -> None:
    """Each change is (text id, item id, *values). Cases are recounted in the same step as their items."""
    facets = list(facets_of(project))
    for chunk in run.chunks(sorted(changes)):
        with sole_step(run, project.corpus_id):
            update_rows(Item, ["id", *fields], [change[1:] for change in chunk])
            for facet in facets:
                opened = facet.cases.filter(text_id__among={change[0] for change in chunk})
                open_cases(facet, opened.values_list("text_id", flat=True))


def with_repeats(uploads: Iterable[Upload]) -> Iterator[tuple[Upload, bool]]:
    """Whether each is an earlier file over again: saved anew, or come back with Keta's codes."""
    seen = set()
    for upload in uploads:
        yield upload, upload.returned or upload.rows_digest in seen
        seen.add(upload.rows_digest or None)


def may_replace(uploads: Iterable[Upload]) -> bool:
    """Whether any of these files, oldest first, could take the place of an earlier one's rows."""
    return any(repeats or has_ids(upload) for upload, repeats in list(with_repeats(uploads))[1:])


def uploads_in(project: Project) -> QuerySet[Upload]:
    return Upload.objects.filter(corpus=project.corpus_id).order_by("imported_at", "id")


def facets_of(project: Project) -> QuerySet[Project]:
    """Those that follow the corpus. An archived one catches up when it is restored."""
    return Project.objects.filter(corpus=project.corpus_id, archived=False).select_related("rubricator")
