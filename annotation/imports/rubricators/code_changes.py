"""The jobs that take a project's labels and rows along when its rubricator changes."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.import_job import import_rows
from annotation.imports.rows.recount import change_items, reconcile
from annotation.imports.rubricators.editions import Successors, transitions_in
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.labels.models import Label
from annotation.labels.standing import settle
from annotation.labels.successors import carry_over
from annotation.projects.models import Project
from annotation.projects.rubricator_access import editable_version
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import tree_of
from annotation.storage.bulk import update_rows
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop


def request_following(rubricator: Rubricator, by: User, **signal: Any) -> None:
    """Have every project that uses a rubricator follow an edit of it."""
    for project in rubricator.projects.all():
        enqueue_change(follow_edits, project, by=by, unique_key=f"follow-edits:{project.pk}")


@project_job("follow-edits", gettext_noop("Applying the rubricator's changes"))
def follow_edits(run: Run, project: Project) -> None:
    tree = project.tree()
    heirs = {tree.id_of[code]: [tree.id_of[heir]] for code, heir in tree.heirs.items()}
    carry_over(project, heirs, run.job.created_by)
    # Labels on a restored code stand again.
    dormant = Label.objects.live().filter(action__project=project, case__labelled=False, code__retired=False)
    settle(project, dormant.values_list("case_id", flat=True), relabelled=True)
    merged = coded_items(project).filter(given_code__in=tree.heirs).values_list("text_id", "id", "given_code")
    change_items(run, project, ["given_code"], [(*item[:2], tree.heirs[item[2]]) for item in merged])
    with run.step():
        # Or later files would stop following a mapping to a merged code.
        for unlisted in UnlistedCode.objects.filter(upload__import__project=project, mapped_to__in=heirs):
            [unlisted.mapped_to_id] = heirs[unlisted.mapped_to_id or 0]
            unlisted.save(update_fields=["mapped_to"])
        bring_up_to_date(project, run.job.created_by)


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


@project_job("edition", gettext_noop("Moving to the new edition"))
def move_to_edition(run: Run, project: Project) -> dict[str, Any]:
    old, new = (Rubricator.objects.get(pk=run.params[name]) for name in ("old", "new"))
    if project.rubricator not in (old, new):
        raise InputError(gettext_noop("The project has moved to another rubricator since."))
    successors = Successors(new, transitions_in(Upload.objects.filter(pk=run.params["key"]).first()))
    old_tree, new_tree = tree_of(old), tree_of(new)
    heirs = {code: successors.of(code) for code in old_tree.id_of}

    project.rubricator = new
    with run.step():
        project.save(update_fields=["rubricator"])
    run.progress(0.1, gettext_noop("Carrying labels over"))
    by_id = {old_tree.id_of[code]: [new_tree.id_of[heir] for heir in heirs[code]] for code in heirs}
    carry_over(project, by_id, run.job.created_by)
    run.progress(0.5)
    respell_items(run, project, heirs)
    with run.step():
        map_unlisted(project, successors)
    reconcile(run, project, 0.8)
    with run.step():
        bring_up_to_date(project, run.job.created_by)
    return {"rubricator": new.pk}


def respell_items(run: Run, project: Project, heirs: dict[str, list[str]]) -> None:
    """The cursor keeps a row from being respelled twice, as two editions may use one spelling differently."""
    items = coded_items(project).order_by("id").values_list("id", "text_id", "given_code")
    for chunk in run.chunks(items.filter(id__gt=run.cursor or 0)):
        changes = [
            (item_id, heirs[code][0], False) if len(heirs.get(code, ())) == 1 else (item_id, code, True)
            for item_id, _, code in chunk
        ]
        with run.step(chunk[-1][0]):
            update_rows(Item, ["id", "given_code", "code_in_doubt"], changes)
            open_cases(project, [text_id for _, text_id, _ in chunk])


def map_unlisted(project: Project, successors: Successors) -> None:
    """The new edition, or its key, may know a code that the old one did not."""
    waiting = UnlistedCode.objects.filter(upload__import__project=project, mapped_to=None)
    for unlisted in waiting:
        found = successors.of(unlisted.written)
        if len(found) == 1 and not unlisted.candidates:
            unlisted.mapped_to_id, unlisted.ignored = successors.tree.id_of[found[0]], False
        else:
            unlisted.candidates = found if len(found) > 1 else []
        unlisted.save()


def coded_items(project: Project) -> QuerySet[Item]:
    return Item.objects.filter(upload__import__project=project, code_in_doubt=False).exclude(given_code="")
