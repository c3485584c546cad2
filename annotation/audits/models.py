from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.corpora.models import Item, Upload
from annotation.labels.models import Action, Case, derived_link
from annotation.projects.models import Project
from annotation.rubricators.models import Code


class Audit(models.Model):
    """A round of spot checks that a manager has asked for."""

    class Scope(models.TextChoices):
        AUTO = "auto", _("Rows coded automatically")
        ALL = "all", _("All rows")

    class State(models.TextChoices):
        OPEN = "open", _("Under way")
        MET = "met", _("Target met")
        MISSED = "missed", _("Target missed")
        CANCELLED = "cancelled", _("Cancelled")

    project = models.ForeignKey(Project, models.CASCADE, related_name="audits")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    target = models.FloatField()
    # What it is drawn from: one file or, if null, all. By money, a row's chance follows its amount.
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="+")
    scope = models.CharField(max_length=4, choices=Scope, default=Scope.AUTO)
    by_money = models.BooleanField(default=False)
    # How many such rows there were, and how many were drawn.
    population = models.PositiveIntegerField()
    size = models.PositiveIntegerField()

    # The result: rows checked and right, and the 95% interval of the precision.
    checked = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    # After a miss: the least confidence for `auto` (above 1, none is enough), and the rows below it.
    threshold = models.FloatField(null=True)
    returned_rows = models.PositiveIntegerField(default=0)

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(state="open"), name="one_open_audit"
            )
        ]

    @property
    def precision(self) -> float | None:
        return self.right / self.checked if self.checked else None

    @property
    def judges_auto(self) -> bool:
        return self.scope == self.Scope.AUTO and not self.by_money


class Check(models.Model):
    """A spot check: a row drawn at random, and coded by a person who does not see Keta's answer.

    Checks are stored in the order of drawing, so any first few are a random sample too.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="checks")
    # Null for one that the desk has mixed in.
    audit = models.ForeignKey(Audit, models.CASCADE, null=True, related_name="checks")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    item = derived_link(Item)
    # The file whose proof it counts for, and the least confidence of the rows from which it was drawn.
    # The file is null if it is no fair sample of those: drawn by money, or settled by a label.
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="+")
    floor = models.FloatField(default=0)
    # The places in the draw, from 0, at which rows of this text came up.
    draws = models.JSONField()

    # As things stood at the draw: the row's answer, the method, and how many names people had decided.
    predicted = models.ForeignKey(Code, models.RESTRICT, null=True, related_name="+")
    confidence = models.FloatField()
    status = models.CharField(max_length=10, default=Case.State.AUTO)
    method = models.CharField(max_length=500, blank=True)
    decided = models.PositiveIntegerField(default=0)
    # The ids of the codes that the desk offers, in the rubricator's order.
    options = models.JSONField(default=list)

    shown_to = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    shown_at = models.DateTimeField(null=True)
    # Null once answered says that no code fits.
    answer = models.ForeignKey(Code, models.RESTRICT, null=True, related_name="+")
    right = models.BooleanField(default=False)
    answered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")

    @property
    def rows(self) -> int:
        return len(self.draws)
