"""Deleting a project: it is hidden at once, and a job removes its rows in short transactions."""

from collections.abc import Iterator
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import models, transaction

from annotation.accounts.models import User
from annotation.corpora.models import Item, RowError, Upload
from annotation.jobs.control import cancel
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop


def delete_project(project: Project, typed_name: str, *, by: User) -> Job:
    """Its rubricator and dictionaries stay, and so does its corpus while another project uses it."""
    if typed_name.split() != project.name.split():
        raise InputError(gettext_noop("Nothing was deleted. To delete the project, type its name exactly."))
    with transaction.atomic():
        project.deleted = project.archived = True
        project.save(update_fields=["deleted", "archived"])
        project.memberships.all().delete()
        project.dictionaries.clear()
        for job in Job.objects.shown().active().filter(project_id=project.pk):
            cancel(job, even_if_bound=True)
        return request_removal(project, by)


def request_removal(project: Project, by: User | None = None) -> Job:
    return enqueue(remove_project, by=by, unique_key=f"delete-project:{project.pk}", project=project.pk)


@job_kind("delete-project", lane="background", title=gettext_noop("Deleting a project"))
def remove_project(run: Run) -> None:
    project = Project.objects.filter(pk=run.params["project"], deleted=True).first()
    if project is None:
        return
    corpus = project.corpus
    uploads = corpus.uploads.all()
    sole_user = not corpus.projects.exclude(pk=project.pk).exists()
    if not sole_user:
        # Imported names belong to the corpus's other projects too.
        uploads = uploads.filter(import__project=project)
        uploads = uploads.exclude(purpose=Upload.Purpose.NAMES, state__in=Upload.IN_FORCE)
    owned: list[models.QuerySet] = [project.cases.all()]
    owned += [model.objects.filter(upload__in=uploads) for model in (Item, RowError)]
    owned += [corpus.texts.all(), uploads] if sole_user else [uploads]
    files = filter(None, [*_files_of(project), *uploads.values_list("file", flat=True)])
    for name in files:
        default_storage.delete(name)
    for done, rows in enumerate(owned):
        for ids in run.chunks(
            rows.values_list("pk", flat=True), (done / len(owned), (done + 1) / len(owned))
        ):
            with run.step():
                rows.model.objects.filter(pk__among=ids).only("pk").delete()
    with run.step():
        Job.objects.filter(project_id=project.pk).delete()
        project.delete()
        if sole_user:
            corpus.delete()


def _files_of(project: Project) -> Iterator[str]:
    """The stored files of whatever belongs to it, in any app."""
    for relation in project._meta.related_objects:
        rows = relation.related_model._default_manager.filter(**{relation.field.name: project})
        for field in relation.related_model._meta.concrete_fields:
            if isinstance(field, models.FileField):
                yield from rows.values_list(field.name, flat=True)


@job_kind(
    "prune-projects",
    lane="background",
    title=gettext_noop("Resuming unfinished deletions"),
    every=timedelta(days=1),
)
def resume_deletions(run: Run) -> dict[str, int]:
    """Nobody can see a deleted project, so nobody would notice that its job failed or was cancelled."""
    hidden = Project.objects.filter(deleted=True)
    for project in hidden:
        request_removal(project)
    return {"projects": len(hidden)}
