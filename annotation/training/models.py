from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.labels.models import Case
from annotation.projects.models import Project
from classifier.proof.terms import Proof


class ModelVersion(models.Model):
    """One training's result. The row stays when its file is pruned."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="model_versions")
    number = models.PositiveIntegerField()
    file = models.FileField(upload_to="models")
    method = models.CharField(max_length=500)
    language = models.CharField(max_length=2, blank=True)
    active = models.BooleanField(default=False)
    held_back = models.BooleanField(default=False)
    damaged = models.BooleanField(default=False)

    # What it was trained on (see inputs.py), and when the labels were read.
    inputs = models.JSONField(default=dict)
    labels_at = models.DateTimeField()
    # How many `texts` and `codes` the examples had, and the names of the `rubricator` and `dictionaries`.
    data = models.JSONField(default=dict)

    # From predictions for labelled texts that were held out of the training.
    figures = models.JSONField(default=dict)
    curve = models.JSONField(default=list)
    confusions = models.JSONField(default=list)
    comparison = models.JSONField(null=True)
    # The confidence from which the `precision` is met; null when the evidence shows none.
    precision = models.FloatField(default=0.95)
    threshold = models.FloatField(null=True)

    report = models.JSONField(default=dict)
    seconds = models.FloatField(default=0)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_version_a_number"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(active=True), name="one_active_version"
            ),
        ]

    def __str__(self) -> str:
        return _("Version %(number)s") % {"number": self.number}

    @property
    def usable(self) -> bool:
        """Whether it could code the project as it is now."""
        return (
            bool(self.file) and not self.damaged and self.inputs["rubricator"] == self.project.rubricator_id
        )


class MarkedColumn(models.Model):
    """A column that is context, in every file of the project that has one of this name."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="marked_columns")
    name = models.TextField()
    # For a column of old codes, a transition key's [old code, code id] pairs, and the name of its file.
    key = models.JSONField(default=list)
    key_name = models.CharField(max_length=255, blank=True)
    changed_at = models.DateTimeField(auto_now=True)


class FileProof(models.Model):
    """The terms on which a file's names may be `auto`. `proofs.py` keeps it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="file_proofs", db_index=False)
    upload = models.ForeignKey("corpora.Upload", models.CASCADE, related_name="+")
    # The model, target and files with which it was last tested, and how many names go by it.
    basis = models.CharField(max_length=80, blank=True)
    names = models.PositiveIntegerField(default=0)
    # The shares of its names, and of held-out ones, that reach the threshold.
    share = models.FloatField(default=0)
    expected = models.FloatField(default=0)
    resemblance = models.CharField(max_length=10, blank=True)
    # What its spot checks have shown.
    refuted = models.BooleanField(default=False)
    granted = models.FloatField(null=True)
    # Raised when the terms change; the one with which a coding began; the one that all its names have.
    revision = models.PositiveIntegerField(default=1)
    applying = models.PositiveIntegerField(default=0)
    applied = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "upload"], name="one_proof_a_file")]

    @property
    def terms(self) -> Proof:
        return Proof(self.resemblance, self.refuted, self.granted)


class ChangedCase(models.Model):
    """A case whose labels changed, until the predictions of similar cases have followed."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")


class EncoderChoice(models.Model):
    """The sentence encoder that a manager has chosen. An empty name means that they want none."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    name = models.TextField(blank=True)

    @classmethod
    def name_for(cls, project: Project) -> str | None:
        return cls.objects.filter(project=project).values_list("name", flat=True).first() or None


class FileCheck(models.Model):
    """A manager's wish to keep a file's codes, but to have people check the doubtful ones."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="file_checks")
    upload = models.OneToOneField("corpora.Upload", models.CASCADE, related_name="file_check")
    # [case id, *its `Case.dispute`] for each doubted name. Null until a model has learned from the file.
    doubted = models.JSONField(null=True)
