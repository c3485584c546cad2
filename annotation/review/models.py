from functools import partial
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from annotation.jobs.models import Job
from annotation.labels.models import Case
from annotation.projects.models import Project


class Lease(models.Model):
    """The case that an expert has open. Nobody else is handed it until the time runs out."""

    case = models.OneToOneField(Case, models.CASCADE, related_name="lease")
    project = models.ForeignKey(Project, models.CASCADE, related_name="leases")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    until = models.DateTimeField()


class Skip(models.Model):
    """A case that an expert has put aside. The others are still handed it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="skips", db_index=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="skips")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "user"], name="one_skip_an_expert")]


class Comment(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)


class DeskFields(models.Model):
    """Which of the rows' columns and the codes' attributes a project's desk shows."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    columns = models.JSONField()
    # Those turned off, so that an attribute of a later edition is shown until somebody decides otherwise.
    hidden_attributes = models.JSONField()


class Report(models.Model):
    """A workbook that says why many names have their codes. A job writes it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="reports")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    file = models.FileField(upload_to="reports", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


@receiver(post_delete, sender=Report)
def delete_file(instance: Report, **signal: Any) -> None:
    if instance.file:
        transaction.on_commit(partial(instance.file.storage.delete, instance.file.name))
