"""Taking a sent file from step to step, with nobody there to press the buttons."""

from typing import Any

from django.core.files import File
from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.deliveries.models import Delivery
from annotation.exports.requests import request_coded_file
from annotation.imports.files.preview import revise_reading
from annotation.imports.files.uploads import AlreadyUploaded, receive_file
from annotation.imports.rows.import_job import start_import
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop
from workbooks.layouts.layout import Choices

State = Upload.State


@transaction.atomic
def deliver(project: Project, file: File, *, by: User, **options: Any) -> Delivery:
    """A file that the project has already is not imported again, and comes back with today's codes."""
    project.require_rubricator()
    # A repeat after a broken connection may come while the first call is still at work.
    project.lock()
    try:
        upload = receive_file(project, file, Upload.Purpose.NAMES, by=by)
    except AlreadyUploaded as error:
        upload = error.earlier
    same = project.deliveries.filter(upload=upload, options=options).last()
    if same and same.state == "working":
        return same
    delivery = project.deliveries.create(upload=upload, options=options)
    _next_step(delivery, by)
    return delivery


def _next_step(delivery: Delivery, by: User, taken: str = "") -> None:
    about: dict[str, Any] = {"delivery": delivery.pk, "upload": delivery.upload_id, "taken": taken}
    delivery.job = enqueue(take_step, by=by, project_id=delivery.project_id, **about)
    delivery.save()


def _on_the_file(job: Job) -> JobQuerySet:
    return Job.objects.active().filter(params__upload=job.params["upload"]).exclude(kind=job.kind)


@job_kind("deliver", title=gettext_noop("Taking in a sent file"), waits_for=_on_the_file)
def take_step(run: Run) -> None:
    delivery, by = Delivery.objects.filter(job=run.job).first(), run.job.created_by
    if delivery is None or delivery.export or by is None:
        return
    upload, options, taken = delivery.upload, delivery.options, run.params["taken"]
    last = upload.import_.job
    with run.step():
        if upload.state == State.IMPORTED:
            delivery.export = request_coded_file(delivery.project, upload, format=options["format"], by=by)
            delivery.save()
        elif last and last.is_active:
            _next_step(delivery, by, taken)
        elif upload.state != State.DRAFT or taken == "import" or (taken and last):
            raise InputError(
                gettext_noop("“%(name)s” was not imported. %(cause)s"),
                name=upload.name,
                cause=last.message if last else "",
            )
        elif options.get("text_columns") and not taken:
            choices = Choices(text_columns=options["text_columns"])
            revise_reading(upload, dict.fromkeys(upload.sheet_names[:1], choices), by=by)
            _next_step(delivery, by, "columns")
        else:
            start_import(upload, trusted=options["trusted"], same_ids=options.get("same_ids", ""), by=by)
            _next_step(delivery, by, "import")
