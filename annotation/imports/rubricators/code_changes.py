"""The jobs that take a project's labels and rows along when its rubricator changes."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.import_job import import_rows
from annotation.imports.rows.recount import recount
from annotation.imports.rubricators.editions import Successors, transitions_in
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.labels.cases import follow_codes
from annotation.labels.models import Action
from annotation.labels.successors import move_project
from annotation.projects.models import Project
from annotation.projects.rubricator_access import editable_version
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import tree_of
from annotation.storage.batches import batches
from annotation.storage.bulk import update_rows
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop


def request_following(rubricator: Rubricator, by: User, **signal: Any) -> None:
    """Have every project that uses a rubricator follow an edit of it."""
    for project in rubricator.projects.all():
        request_following_in(project, by)


def request_following_in(project: Project, by: User) -> None:
    enqueue_change(follow_edits, project, by=by, unique_key=f"follow-edits:{project.pk}", must_finish=True)


def finish_anyway(job: Job) -> None:
    """The codes have changed already, so after a failure the project must still follow them."""
    for project in Project.objects.filter(pk=job.project_id or 0, archived=False, rubricator__isnull=False):
        for case_ids in batches(project.cases.values_list("pk", flat=True)):
            follow_codes(project, case_ids)
        bring_up_to_date(project, job.created_by)


@project_job(
    "follow-edits",
    gettext_noop("Applying the rubricator's changes"),
    on_stop=finish_anyway,
    is_bound=lambda job: True,
)
def follow_edits(run: Run, project: Project) -> None:
    tree = project.tree()
    merged = coded_items(project).filter(given_code__among=tree.heirs)
    changes = [(item_id, tree.heirs[code]) for item_id, code in merged.values_list("id", "given_code")]
    with run.step():
        update_rows(Item, ["id", "given_code"], changes)
        # Or later files would stop following a mapping to a merged code.
        mapped = UnlistedCode.objects.filter(upload__import__project=project)
        for unlisted in mapped.filter(mapped_to__among=[tree.id_of[code] for code in tree.heirs]):
            unlisted.mapped_to_id = tree.id_of[tree.heirs[tree.code_of[unlisted.mapped_to_id or 0]]]
            unlisted.save(update_fields=["mapped_to"])
        if tree.heirs:
            project.actions.create(kind=Action.Kind.CARRY_OVER, author=run.job.created_by)
    bring_cases_along(run, project)


def start_move(project: Project, edition: Rubricator, key: Upload | None = None, *, by: User) -> Job:
    """One-to-one labels carry over; the other texts return to review. The old labels stay in history."""
    old = project.require_rubricator()
    if edition == old:
        raise InputError(gettext_noop("The project already uses this rubricator."))
    transitions_in(key)
    if Job.objects.active().of(move_to_edition, import_rows).filter(project_id=project.pk).exists():
        raise InputError(gettext_noop("Wait until the import or the move that is under way has finished."))
    with transaction.atomic():
        new = editable_version(edition, by)
        return enqueue_change(move_to_edition, project, by=by, old=old.pk, new=new.pk, key=key and key.pk)


@project_job(
    "edition",
    gettext_noop("Moving to the new edition"),
    on_stop=finish_anyway,
    is_bound=lambda job: job.cursor is not None,
)
def move_to_edition(run: Run, project: Project) -> dict[str, Any]:
    old, new = (Rubricator.objects.get(pk=run.params[name]) for name in ("old", "new"))
    if project.rubricator not in (old, new):
        raise InputError(gettext_noop("The project has moved to another rubricator since."))
    if project.successions.filter(code__rubricator=old).count() < len(tree_of(old).id_of):
        switch(run, project, old, new)
    bring_cases_along(run, project)
    return {"rubricator": new.pk}


def switch(run: Run, project: Project, old: Rubricator, new: Rubricator) -> None:
    """The move itself, which is one transaction. Cases only follow from it."""
    successors = Successors(new, transitions_in(Upload.objects.filter(pk=run.params["key"]).first()))
    old_tree, new_tree = tree_of(old), tree_of(new)
    heirs = {code: successors.of(old_tree.heirs.get(code, code)) for code in old_tree.id_of}
    by_id = {old_tree.id_of[code]: [new_tree.id_of[heir] for heir in heirs[code]] for code in heirs}
    # Release 0.1.0 respelled rows in steps, and a move that it left unfinished names the last.
    items = coded_items(project).filter(id__gt=run.cursor or 0).values_list("id", "given_code")
    respelled = [
        (item_id, heirs[code][0], False) if len(heirs.get(code, ())) == 1 else (item_id, code, True)
        for item_id, code in items
        if heirs.get(code) != [code]
    ]
    project.rubricator = new
    with run.step(cursor=0):
        move_project(project, by_id, run.job.created_by_id)
        update_rows(Item, ["id", "given_code", "code_in_doubt"], respelled)
        if map_unlisted(project, successors):
            enqueue_change(recount, project, by=run.job.created_by)


def bring_cases_along(run: Run, project: Project) -> None:
    case_ids = sorted(project.cases.values_list("pk", flat=True))
    for chunk in run.chunks(case_ids, (0.1, 1), gettext_noop("Carrying labels over")):
        with run.step():
            follow_codes(project, chunk)
    with run.step():
        bring_up_to_date(project, run.job.created_by)


def map_unlisted(project: Project, successors: Successors) -> bool:
    """The new edition, or its key, may know a code that the old one did not."""
    waiting = UnlistedCode.objects.filter(upload__import__project=project, mapped_to=None)
    for unlisted in waiting:
        found = successors.of(unlisted.written)
        if len(found) == 1 and not unlisted.candidates:
            unlisted.mapped_to_id, unlisted.ignored = successors.tree.id_of[found[0]], False
        else:
            unlisted.candidates = found if len(found) > 1 else []
        unlisted.save()
    return any(unlisted.mapped_to_id for unlisted in waiting)


def coded_items(project: Project) -> QuerySet[Item]:
    return Item.objects.filter(upload__import__project=project, code_in_doubt=False).exclude(given_code="")
