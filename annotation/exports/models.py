from django.conf import settings
from django.db import models

from annotation.corpora.models import Upload
from annotation.jobs.models import Job
from annotation.projects.models import Project


class Export(models.Model):
    """A file written for download: an upload with its codes, one of its papers or, with none, the labels."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="exports")
    format = models.CharField(max_length=5, default="xlsx")
    extras = models.JSONField(default=list)
    # The language of its headers and statuses. Empty gives those that programs know.
    wording = models.CharField(max_length=2, blank=True)
    summary = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=300, blank=True)
    # Empty until it is written.
    file = models.FileField(upload_to="exports", blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class DownloadOptions(models.Model):
    """What a user last chose on a project's download page."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="download_options")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Whether each column that was offered was ticked, by its name.
    extras = models.JSONField(default=dict)
    wording = models.CharField(max_length=2, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_download_choice_a_user")]
