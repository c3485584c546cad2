from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.corpora.models import Item, Text, Upload
from annotation.projects.models import Project
from annotation.rubricators.models import Code

HAS_ROWS = Q(rows__gt=0)
LABELLED = Q(affected__gt=0)


def derived_link(to: Any) -> Any:
    """A key that can be worked out again, and is rewritten too often to pay for an index and a check."""
    return models.ForeignKey(
        to, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )


def without(suggestions: list[Any], refused: list[int] | None) -> list[Any]:
    """The suggestions less the refused codes, whose chance is shared among all the others."""
    if not refused:
        return suggestions
    left: float = 1 - sum(chance for code_id, chance in suggestions if code_id in refused)
    # A model that was sure and wrong is not as sure of its second thought.
    left = max(left, 0.05)
    return [[code_id, round(chance / left, 4)] for code_id, chance in suggestions if code_id not in refused]


class Case(models.Model):
    """A text in a project. All of it follows from rows, labels and predictions; `settlement` writes it."""

    class State(models.TextChoices):
        PENDING = "pending", _("Not coded yet")
        REVIEW = "review", _("To review")
        AUTO = "auto", _("Coded automatically")
        PARTIAL = "partial", _("Coded to a group")
        KNOWN = "known", _("Known from labels")
        RULE = "rule", _("Coded by a rule")
        COLLISION = "collision", _("Collision")
        DECIDED = "decided", _("Decided")
        NO_CODE = "no_code", _("No code fits")

    class Conflict(models.TextChoices):
        LABELS = "labels", _("Different labels")
        DISPUTED = "disputed", _("Disputed by the model")

    project = models.ForeignKey(Project, models.CASCADE, related_name="cases", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="cases")
    # The start of the folded name, to sort by, and what near-identical names share.
    sort_name = models.CharField(max_length=40, default="")
    twin_key = models.BigIntegerField(default=0)

    rows = models.PositiveIntegerField(default=0)
    amount = models.FloatField(default=0)
    # The codes that its rows came with, as [[code, rows], ...], commonest first.
    given = models.JSONField(default=list)
    prediction = derived_link("Prediction")
    # [code id, probability] that the model holds against the text's labels. If it only doubts a code
    # that the user asked to have checked: [null, the chance that it is wrong, the id of the model's code].
    dispute = models.JSONField(null=True)
    # The ids of the codes that its standing refusals name.
    refused = models.JSONField(null=True)

    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    code = derived_link(Code)
    confidence = models.FloatField(default=0)
    priority = models.FloatField(default=0)
    conflict = models.CharField(max_length=10, choices=Conflict, blank=True)
    # Its rows or, for a text met only among examples, its votes. Zero unless labels give its code.
    affected = models.PositiveIntegerField(default=0)
    decision = derived_link("Label")
    # Set while a blind answer waits for a second one.
    first_coder = derived_link(settings.AUTH_USER_MODEL)
    # What became of its labels' codes when one was split, as [[code id, votes], ...].
    successors = models.JSONField(null=True)
    # Whether some rows have a label or a code of their own.
    split = models.BooleanField(default=False)
    # If its rows are predicted one by one: [[state, code id, rows, amount], ...].
    groups = models.JSONField(null=True)
    differs_from_given = models.BooleanField(default=False)
    # Raised when its labels change. A new prediction does not make an open form stale.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "text"], name="one_case_a_text")]
        indexes = [
            # The queue's order, then all that lists filter and sort by, so that none reads the table.
            models.Index(
                fields=[
                    *("project", "state", "-priority", "id"),
                    *("text", "code", "confidence", "rows", "amount", "differs_from_given"),
                ],
                condition=HAS_ROWS,
                name="case_lists",
            ),
            models.Index(fields=["project", "sort_name", "id"], condition=HAS_ROWS, name="case_names"),
            models.Index(
                fields=["project", "conflict", "affected", "id"], condition=LABELLED, name="case_conflicts"
            ),
            models.Index(fields=["project", "twin_key", "code"], condition=LABELLED, name="case_twins"),
        ]

    @property
    def labelled(self) -> bool:
        return self.affected > 0

    @property
    def ruled(self) -> bool:
        return self.decision is not None and self.decision.source == Label.Source.ADJUDICATOR

    @property
    def percent(self) -> int:
        return int(self.confidence * 100 + 0.5)

    @property
    def suggestions(self) -> list[Any]:
        return without(self.prediction.suggestions, self.refused) if self.prediction else []

    @property
    def model_number(self) -> int | None:
        return self.prediction.model_number if self.prediction else None


class OtherCode(models.Model):
    """A code that some of a case's rows have in place of the case's own."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="other_codes")
    code = models.ForeignKey(Code, models.CASCADE, related_name="+")


class Prediction(models.Model):
    """What a model version proposed for a case. A new one is appended, and the case points to it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="predictions", db_constraint=False)
    model_number = models.PositiveIntegerField()
    # [[code id, probability], ...], best first. The code and the confidence repeat the first.
    suggestions = models.JSONField(default=list)
    code = derived_link(Code)
    confidence = models.FloatField()
    # [code id, probability] of a sure ancestor, when no code itself is sure.
    ancestor = models.JSONField(null=True)
    # Whether it met the project's precision target.
    sure = models.BooleanField(default=False)
    # Its first suggestion is a coarser answer.
    partial = models.BooleanField(default=False, db_default=False)
    # Decisions on similar texts, made since the training, had a say.
    corrected = models.BooleanField(default=False)
    # Whether each row has a `RowPrediction`; the suggestions are then their mean.
    by_rows = models.BooleanField(default=False)
    # What the rows' predictions depend on besides the version, such as the precision target.
    stamp = models.CharField(max_length=100, blank=True)
    exported = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)


class RowPrediction(models.Model):
    """What the model last proposed for one row, given its other columns."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+", db_constraint=False)
    suggestions = models.JSONField()
    sure = models.BooleanField()
    # Its first suggestion is a coarser answer.
    partial = models.BooleanField(default=False, db_default=False)
    # What it took into account: see `classifier.status.in_context`.
    weighed = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "item"], name="one_prediction_a_row")]


OPEN = (Case.State.PENDING, Case.State.REVIEW, Case.State.AUTO, Case.State.PARTIAL)
"""The states in which no label speaks for a text."""
CLOSED = (Case.State.DECIDED, Case.State.NO_CODE)


class Action(models.Model):
    """One act of a person or an import. Its labels stand or fall together."""

    class Kind(models.TextChoices):
        IMPORT = "import", _("Import")
        DECISION = "decision", _("Decision")
        BULK_ACCEPT = "bulk_accept", _("Bulk accept")
        BULK_RECODE = "bulk_recode", _("Bulk recode")
        CARRY_OVER = "carry_over", _("Change of rubricator")
        UNDO = "undo", _("Undo")

    project = models.ForeignKey(Project, models.CASCADE, related_name="actions")
    kind = models.CharField(max_length=12, choices=Kind)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    texts = models.PositiveIntegerField(default=0)
    undone_by = models.ForeignKey("self", models.CASCADE, null=True, related_name="undoes")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["project", "author", "id"], name="action_by_author")]


class LabelQuerySet(models.QuerySet):
    def live(self) -> "LabelQuerySet":
        """Neither undone, nor withdrawn, nor superseded."""
        # Given `IS NULL`, SQLite starts from the index on undone_by and so walks every label there is.
        return self.filter(superseded_by__isnull=True, votes__gt=0).exclude(action__undone_by__isnull=False)

    def in_project(self, project: Project | int) -> "LabelQuerySet":
        """For labels that are picked or ordered by something else. A join would start from the project."""
        return self.filter(Exists(Action.objects.filter(pk=OuterRef("action"), project=project)))


class Label(models.Model):
    """A statement that a text has a code. Never updated: `verdict` says which ones stand."""

    class Source(models.TextChoices):
        FILE = "file", _("Imported file")
        EDIT = "edit", _("Changed in a workbook")
        EXPERT = "expert", _("Expert")
        ADJUDICATOR = "adjudicator", _("Adjudicator")
        BULK_ACCEPT = "bulk_accept", _("Prediction accepted in bulk")
        BLIND = "blind", _("Blind coding")
        AUDIT = "audit", _("Audit")

    class Scope(models.TextChoices):
        ALL = "all", _("All rows")
        CHOSEN = "chosen", _("Chosen rows")
        REST = "rest", _("The other rows")

    case = models.ForeignKey(Case, models.CASCADE, related_name="labels")
    action = models.ForeignKey(Action, models.CASCADE, related_name="labels", db_index=False)
    # Null says that no code fits.
    code = models.ForeignKey(Code, models.RESTRICT, null=True, related_name="labels")
    source = models.CharField(max_length=12, choices=Source)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="labels")
    votes = models.PositiveIntegerField(default=1)
    scope = models.CharField(max_length=6, choices=Scope, default=Scope.ALL)
    # It leaves alone the rows decided apart, also those that an undo brings back later.
    keeps_apart = models.BooleanField(default=False)
    items = models.ManyToManyField(Item, related_name="labels")
    # The label that this one recounts or carries over to a new code, keeping its time, author and source.
    supersedes = models.ForeignKey("self", models.CASCADE, null=True, related_name="superseded_by")
    created_at = models.DateTimeField(default=timezone.now)

    objects = LabelQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["action", "id"], name="label_by_action")]


LabelItem = Label.items.through


class WaitingLabels(models.Model):
    """Some of a bulk action's labels, packed into one row until its job has written them all."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="waiting")
    first_case = models.BigIntegerField()
    last_case = models.BigIntegerField()
    case_ids = models.JSONField()
    # A case's code id or, if its rows each keep their own, [[code id, item ids], ...].
    code_ids = models.JSONField()
    overrules = models.BooleanField()
    keeps_apart = models.BooleanField()


class Refusal(models.Model):
    """A person's statement that a text does not have a code. It stands and falls with its action."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="refusals")
    code = models.ForeignKey(Code, models.CASCADE, related_name="+")
    action = models.ForeignKey(Action, models.CASCADE, related_name="refusals")


class Succession(models.Model):
    """What became of a code when the project moved to a new edition."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="successions", db_index=False)
    code = models.ForeignKey(Code, models.CASCADE, related_name="+")
    # Code ids: none, one, or those into which it was split.
    successors = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "code"], name="one_succession_a_code")]


class RuleList(models.Model):
    """A project's rules after a change. Earlier lists are kept until no case follows them."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rule_lists")
    # As `Rule.restored` takes each, with ids for codes.
    rules = models.JSONField(default=list)
    size = models.PositiveIntegerField(default=0)
    language = models.CharField(max_length=2)
    in_force = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)


class TotalChange(models.Model):
    """A change in a state's totals. Writers only add rows, so they never wait for each other here."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    # A case's state, or how it compares with the code that its rows came with.
    state = models.CharField(max_length=10)
    texts = models.BigIntegerField()
    rows = models.BigIntegerField()
    amount = models.FloatField()


class TwinGroup(models.Model):
    """Near-identical texts with different codes, which no adjudicator has ruled on yet."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="twin_groups", db_index=False)
    twin_key = models.BigIntegerField()
    texts = models.PositiveIntegerField()
    affected = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "twin_key"], name="one_group_a_key")]
        indexes = [models.Index(fields=["project", "affected", "id"], name="twins_by_rows")]
