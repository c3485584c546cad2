from django.conf import settings
from django.db import models

from annotation.corpora.models import Text, Upload
from annotation.projects.models import Project


class AttributeLink(models.Model):
    """Says that a column of the project's files holds an attribute of the rubricator."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="attribute_links")
    attribute = models.TextField()
    # Its header. Empty says that no column does, so that Keta stops asking.
    column = models.TextField(blank=True)


class ValueChoice(models.Model):
    """A person's choice among a code's several values. It is never changed, and the latest one counts."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="value_choices")
    attribute = models.TextField()
    # It is for this name's rows, while their code allows these values and their own cell says this.
    text = models.ForeignKey(Text, models.CASCADE, related_name="+")
    allowed = models.TextField()
    written = models.TextField(blank=True)
    # Empty takes the earlier choice back.
    value = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class StoredLedger(models.Model):
    """A file's ledger as it stood at one moment."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="ledgers")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    # Of all that it was worked out from, and of what it says.
    stamp = models.CharField(max_length=32)
    digest = models.CharField(max_length=32)
    packed = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)


class SignOff(models.Model):
    """A manager's signature under a file's ledger. It stays on the record when the file is reopened."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="sign_offs")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    ledger = models.ForeignKey(StoredLedger, models.RESTRICT, related_name="sign_offs")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    note = models.TextField(blank=True)
    precision = models.JSONField(default=list)
    # The workbook of reasons, which could not be written again once the model and the history have moved on.
    reasons = models.FileField(upload_to="papers")
    created_at = models.DateTimeField(auto_now_add=True)
    reopened_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reopened_at = models.DateTimeField(null=True)
    reopened_because = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "upload"],
                condition=models.Q(reopened_at=None),
                name="one_signature_a_file",
            )
        ]
