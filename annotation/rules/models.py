from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.projects.models import Project


class StoredRule(models.Model):
    """A rule as its editors see it. Cases follow the `RuleList` that each change writes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rules", db_index=False)
    # What reasons call it. It never changes, and is never given out again.
    number = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    action = models.CharField(max_length=6)
    # In the edition that it was written for.
    code_ids = models.JSONField(default=list)
    # [test, value, column] for each.
    conditions = models.JSONField(default=list)
    note = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    deleted = models.BooleanField(default=False)
    # Raised by each edit, so that a form left open cannot overwrite one.
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_rule_a_number")]

    def state(self) -> list[Any]:
        """As `Rule.restored` takes it, with ids for codes."""
        return [self.action, self.code_ids, self.conditions, self.note, str(self.number)]


class RuleChange(models.Model):
    class Kind(models.TextChoices):
        ADDED = "added", _("Rule added")
        CHANGED = "changed", _("Rule changed")
        MOVED = "moved", _("Rule moved")
        DELETED = "deleted", _("Rule deleted")
        RESTORED = "restored", _("Rule restored")

    rule = models.ForeignKey(StoredRule, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=8, choices=Kind)
    # The rule after the change, as `Rule.state` gives it.
    state = models.JSONField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
