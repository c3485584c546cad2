"""The jobs that take a project's labels and rows along when its rubricator changes."""

from typing import Any

from django.db.models import QuerySet

from annotation.corpora.models import Item, Upload
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.recount import change_items, reconcile
from annotation.imports.rubricators.editions import Successors, transitions_in
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.labels.models import Label
from annotation.labels.standing import settle
from annotation.labels.successors import carry_over
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import tree_of
from annotation.storage.bulk import update_rows
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop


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
        for unlisted in UnlistedCode.objects.filter(upload__intake__project=project, mapped_to__in=heirs):
            [unlisted.mapped_to_id] = heirs[unlisted.mapped_to_id or 0]
            unlisted.save(update_fields=["mapped_to"])
        bring_up_to_date(project, run.job.created_by)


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
    waiting = UnlistedCode.objects.filter(upload__intake__project=project, mapped_to=None)
    for unlisted in waiting:
        found = successors.of(unlisted.written)
        if len(found) == 1 and not unlisted.candidates:
            unlisted.mapped_to_id, unlisted.ignored = successors.tree.id_of[found[0]], False
        else:
            unlisted.candidates = found if len(found) > 1 else []
        unlisted.save()


def coded_items(project: Project) -> QuerySet[Item]:
    return Item.objects.filter(upload__intake__project=project, code_in_doubt=False).exclude(given_code="")
