"""What the list of jobs says of each."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Max, Q

from annotation.corpora.models import Upload
from annotation.exports.models import Export
from annotation.jobs.models import Job, JobQuerySet
from annotation.projects.models import Project


class JobLine(NamedTuple):
    job: Job
    project: Project | None
    file: str
    earlier: int
    """How many earlier runs the line stands for."""


# Keta queues these again and again by itself, and one that ended well says nothing new.
ROUTINE = Q(unique_key__gt="", state=Job.State.DONE)


def without_repeats(jobs: JobQuerySet) -> JobQuerySet:
    latest = jobs.filter(ROUTINE).values("unique_key").annotate(latest=Max("pk")).values("latest")
    return jobs.filter(~ROUTINE | Q(pk__in=latest))


def lines_of(jobs: Sequence[Job], *, folded: bool = False) -> list[JobLine]:
    projects = Project.objects.filter(deleted=False).in_bulk({job.project_id or 0 for job in jobs})
    uploads = dict(Upload.objects.filter(pk__in=_named(jobs, "upload")).values_list("pk", "name"))
    exports = dict(Export.objects.filter(pk__in=_named(jobs, "export")).values_list("pk", "upload__name"))
    routine = Job.objects.filter(ROUTINE, unique_key__in=[job.unique_key for job in jobs] if folded else [])
    runs = dict(routine.values_list("unique_key").annotate(Count("pk")).order_by())
    lines = []
    for job in jobs:
        params = job.params
        file = uploads.get(params.get("upload")) or exports.get(params.get("export")) or params.get("name")
        earlier = runs.get(job.unique_key, 1) - 1 if job.state == Job.State.DONE else 0
        lines.append(JobLine(job, projects.get(job.project_id), file or "", earlier))
    return lines


def _named(jobs: Sequence[Job], parameter: str) -> list[int]:
    return [job.params[parameter] for job in jobs if isinstance(job.params.get(parameter), int)]
