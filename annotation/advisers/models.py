from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotation.labels.models import Case
from annotation.projects.models import Project


class Adviser(models.Model):
    """A language model at an address. Neither ever changes, since projects have consented to them."""

    url = models.CharField(max_length=500)
    model = models.CharField(max_length=200)
    # Backups leave it out.
    key = models.CharField(max_length=4000, blank=True)
    parallel = models.PositiveSmallIntegerField(default=4)
    names_a_request = models.PositiveSmallIntegerField(default=5)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.model} ({self.host})"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def has_key(self) -> bool:
        return bool(self.key)


class Consent(models.Model):
    """A manager's leave to send a project's names to an adviser, and what has come of it."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    # None once it is turned off; the spend is remembered.
    adviser = models.ForeignKey(Adviser, models.PROTECT, null=True, related_name="consents")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField()
    # Spot checks made before the adviser was last turned on or off were of other answers.
    switched_at = models.DateTimeField(default=timezone.now)
    cap = models.PositiveBigIntegerField()
    tokens = models.PositiveBigIntegerField(default=0)
    requests = models.PositiveIntegerField(default=0)

    # Raised when the adviser changes, or answers exam questions.
    revision = models.PositiveIntegerField(default=0)
    exam = models.JSONField(null=True)
    # The `grounds_of` on which the exam was marked, and those that the stored predictions follow.
    marked_for = models.CharField(max_length=100, blank=True)
    applied_for = models.CharField(max_length=100, blank=True)

    @property
    def tokens_left(self) -> int:
        return max(self.cap - self.tokens, 0)


class StoredAdvice(models.Model):
    """Kept apart from model versions, so that no name is paid for twice."""

    class State(models.TextChoices):
        OPEN = "open"
        GIVEN = "given"
        UNUSABLE = "unusable"

    project = models.ForeignKey(Project, models.CASCADE, related_name="advice", db_index=False)
    model = models.CharField(max_length=200)
    # Of `Advice.key`.
    digest = models.CharField(max_length=32)
    # A line of the rubricator has none.
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="advice")
    state = models.CharField(max_length=10, choices=State)
    said = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "model", "digest"], name="one_advice_a_name")
        ]
