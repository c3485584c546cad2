"""Asking what a dictionary's unsaved changes would do to a project."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Count, Sum

from annotation.accounts.models import User
from annotation.dictionaries.drafts import discard_changes
from annotation.dictionaries.files import surviving_dictionary
from annotation.dictionaries.models import StoredDictionary
from annotation.jobs.control import cancel_all
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.projects.models import Project
from annotation.vocabulary.acceptances import reopen_proposals
from classifier.messages import gettext_noop


@job_kind("preview-dictionary", lane="long", title=gettext_noop("Trying the dictionary changes"))
def preview_changes(run: Run) -> dict[str, Any]:
    from annotation.vocabulary.effects import effect_of_changes

    dictionary = surviving_dictionary(run.params["dictionary"])
    return effect_of_changes(dictionary, Project.objects.get(pk=run.job.project_id or 0), run)


def request_preview(dictionary: StoredDictionary, project: Project, *, by: User) -> Job:
    job = current_preview(dictionary, project)
    if job and job.state not in (Job.State.FAILED, Job.State.CANCELLED):
        return job
    cancel_all(_previews(dictionary).filter(project_id=project.pk))
    return enqueue(
        preview_changes, by=by, project_id=project.pk, dictionary=dictionary.pk, draft=_draft_key(dictionary)
    )


def current_preview(dictionary: StoredDictionary, project: Project) -> Job | None:
    """The job that looks at the changes as they now stand; its result is the preview."""
    previews = _previews(dictionary).filter(project_id=project.pk, params__draft=_draft_key(dictionary))
    return previews.order_by("pk").last()


@transaction.atomic
def discard_draft(dictionary: StoredDictionary, entry_ids: Collection[int] | None = None) -> None:
    """Discard all the unsaved changes or only these, and with them any preview that is under way."""
    changes = dictionary.entries.unsaved()
    discard_changes(changes if entry_ids is None else changes.filter(pk__in=entry_ids))
    reopen_proposals(dictionary)
    cancel_previews(dictionary)


def cancel_previews(dictionary: StoredDictionary) -> None:
    cancel_all(_previews(dictionary))


def _previews(dictionary: StoredDictionary) -> JobQuerySet:
    return Job.objects.of(preview_changes).filter(params__dictionary=dictionary.pk)


def _draft_key(dictionary: StoredDictionary) -> str:
    changes = dictionary.entries.unsaved().aggregate(count=Count("id"), ids=Sum("id"))
    return f"r{dictionary.revision}:{changes['count']}:{changes['ids']}"
