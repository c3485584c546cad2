from django.db import models

from annotation.corpora.models import Upload
from annotation.exports.models import Export
from annotation.jobs.models import Job
from annotation.projects.models import Project


class Delivery(models.Model):
    """A file that a program has sent, on its way through import and coding to its coded copy."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="deliveries")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    # The sender's answers to what a preview would ask.
    options = models.JSONField(default=dict)
    # The job that waits to take the next step.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    export = models.ForeignKey(Export, models.CASCADE, null=True, related_name="+")

    @property
    def last_job(self) -> Job | None:
        return self.export.job if self.export else self.job

    @property
    def state(self) -> str:
        if self.export and self.export.file:
            return "ready"
        return "working" if self.last_job and self.last_job.is_active else "failed"
