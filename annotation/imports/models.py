from django.db import models

from annotation.corpora.models import CodedCopy, Upload
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.rubricators.models import Code, Rubricator


class Import(models.Model):
    """An upload's way into its project. The corpus's other projects see only its names."""

    upload = models.OneToOneField(
        Upload, models.CASCADE, primary_key=True, related_name="import_", related_query_name="import"
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # What the user has overruled, and what the preview then showed.
    choices = models.JSONField(default=dict)
    preview = models.JSONField(default=list)
    # Whether the file's codes are labels; otherwise they are only compared with Keta's.
    trusted = models.BooleanField(null=True)
    # What importing it would do to the earlier files' rows: the fields of `effects.Effects`.
    effects = models.JSONField(default=dict)
    # "add" or "update", once a manager has said what its rows are to earlier ones with their ids.
    same_ids = models.CharField(max_length=6, blank=True)
    # The download that it is a copy of, and whether changes in earlier copies of that stay in force.
    copy = models.ForeignKey(CodedCopy, models.SET_NULL, null=True, related_name="+")
    keep_changes = models.BooleanField(default=False)
    # The rubricator in which its items' `corrected_code` is spelt.
    edition = models.ForeignKey(Rubricator, models.SET_NULL, null=True, related_name="+")
    # What a rubricator's file became, or the edition that a transition key leads to.
    rubricator = models.ForeignKey(Rubricator, models.SET_NULL, null=True, related_name="+")
    # A transition key's [old code, new code] pairs.
    transitions = models.JSONField(default=list)
    # For a key that explains a column of old codes: that column's name, and the titles by old code.
    key_column = models.TextField(blank=True)
    old_titles = models.JSONField(default=dict)


class UnlistedCode(models.Model):
    """A code in an upload that is not in the rubricator, is retired, or fits several codes."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="unlisted_codes")
    written = models.TextField()
    rows = models.PositiveIntegerField()
    example = models.TextField()
    candidates = models.JSONField(default=list)
    mapped_to = models.ForeignKey(Code, models.SET_NULL, null=True, related_name="+")
    ignored = models.BooleanField(default=False)


class RememberedChoices(models.Model):
    """How a user had a sheet with these columns read the last time."""

    user = models.ForeignKey("accounts.User", models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64)
    choices = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "fingerprint"], name="one_choice_a_shape")]
