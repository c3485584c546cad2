"""A second project on the same names, to code them to another rubricator."""

from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.imports.rubricators.code_changes import request_following_in
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.projects.archive import states_of_names
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Project, Snapshot
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import gettext_noop


def add_facet(source: Project, name: str, *, by: User) -> Project:
    """The new project shares the names, now and later, and nothing else. `projects.sources` guards them."""
    with transaction.atomic():
        project = create_project(name, by=by, corpus=source.corpus, language=source.language)
        enqueue_change(open_facet, project, by=by, must_finish=True)
    return project


def request_catching_up(project: Project, snapshot: Snapshot, by: User, **signal: Any) -> None:
    """Have a restored project follow what happened to its names and its rubricator meanwhile."""
    if snapshot.uploads != states_of_names(project):
        enqueue_change(open_facet, project, by=by, must_finish=True)
    if project.rubricator and project.rubricator.revision != snapshot.revision:
        request_following_in(project, by)


@project_job("facet", gettext_noop("Taking over the names"))
def open_facet(run: Run, project: Project) -> None:
    names = Item.objects.filter(upload__corpus=project.corpus_id, upload__purpose=Upload.Purpose.NAMES)
    counted = names.exclude(upload__state=Upload.State.WITHDRAWN).values_list("text_id", flat=True)
    text_ids = sorted({*counted, *project.cases.values_list("text_id", flat=True)})
    for chunk in run.chunks(text_ids, (0, 1)):
        with run.step():
            open_cases(project, chunk)
    with run.step():
        bring_up_to_date(project, run.job.created_by)
