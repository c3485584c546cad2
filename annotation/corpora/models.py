from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Corpus(models.Model):
    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def subject(self) -> str:
        """Of the jobs that change it or read it whole. Two at once could count some votes twice."""
        return f"corpus:{self.pk}"

    def count_rows(self) -> int:
        """Of all its files of names and examples, even withdrawn ones, whose texts stay."""
        files = self.uploads.filter(purpose__in=[Upload.Purpose.NAMES, Upload.Purpose.EXAMPLES])
        return files.aggregate(all=models.Sum("rows", default=0))["all"]


class Upload(models.Model):
    class Purpose(models.TextChoices):
        NAMES = "names", _("Names to code")
        EXAMPLES = "examples", _("Coded examples")
        RUBRICATOR = "rubricator", _("Rubricator")
        KEY = "key", _("Transition key")

    class State(models.TextChoices):
        READING = "reading", _("Reading")
        DRAFT = "draft", _("Waiting for you")
        IMPORTING = "importing", _("Importing")
        STORED = "stored", _("Importing")  # its rows are in, and its labels are being recorded
        IMPORTED = "imported", _("Imported")
        REPLACED = "replaced", _("Replaced")  # later files have taken the place of all its rows
        FAILED = "failed", _("Failed")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    IN_FORCE = [State.IMPORTED, State.REPLACED]

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="uploads")
    digest = models.CharField(max_length=64)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.NAMES)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # How the file is read: its format, encoding and delimiter, and a layout for each sheet.
    reading = models.JSONField(default=dict)
    size = models.PositiveBigIntegerField(default=0)
    rows = models.PositiveIntegerField(default=0)
    # The same for the same rows, however the file was saved.
    rows_digest = models.CharField(max_length=32, blank=True)
    # Whether it has Keta's own columns: a coded file that came back.
    returned = models.BooleanField(default=False)
    # Ids are compared only among files of one register. A file that is added, ids and all, starts another.
    register = models.PositiveBigIntegerField(default=0)
    # When its import was asked for, which is its place among the other files and people's answers.
    imported_at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def sheet_names(self) -> list[str]:
        """What the `sheet` of its items and row errors counts through."""
        return [layout["sheet"] for layout in self.reading.get("layouts", [])]


class Text(models.Model):
    """A distinct name. Items whose names fold to the same string share it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="texts", db_index=False)
    digest = models.CharField(max_length=32)
    name = models.TextField()
    # SQLite folds only ASCII, so searches compare with this.
    folded = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="one_text_a_name")]

    def __str__(self) -> str:
        return self.name


class Item(models.Model):
    """One uploaded row."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="items")
    text = models.ForeignKey(Text, models.CASCADE, related_name="items", db_index=False)
    sheet = models.PositiveSmallIntegerField(default=0)
    row = models.PositiveIntegerField()
    external_id = models.TextField(blank=True)
    amount = models.FloatField(null=True)
    # As the rubricator spells it or, while in doubt (unlisted, retired, ambiguous), as the file does.
    given_code = models.TextField(blank=True)
    code_in_doubt = models.BooleanField(default=False)
    votes = models.PositiveIntegerField(default=1)
    # What a person wrote over Keta's code, in a coded file that came back.
    corrected_code = models.TextField(blank=True)
    # In such a file, the id of the item that this row is a copy of, back through any earlier copies.
    origin = models.BigIntegerField(null=True)
    # [header, value] pairs, since PostgreSQL reorders an object's keys.
    cells = models.JSONField(default=list)
    # False for examples, and once withdrawn or replaced by a later upload's row with the same id.
    counted = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["text", "upload"], name="item_by_text")]

    def columns(self) -> list[tuple[str, str]]:
        """The row's other filled columns, as (header, value)."""
        return [(header, value) for header, value in self.cells]


class RowError(models.Model):
    """A row that did not become an item, or whose code could not be used."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="row_errors")
    sheet = models.PositiveSmallIntegerField(default=0)
    row = models.PositiveIntegerField()
    message = models.JSONField()
    # True for a total, a heading or the like, which is left out on purpose.
    expected = models.BooleanField(default=False)
    values = models.JSONField(default=list)


class CodedCopy(models.Model):
    """What a download said in each row. It outlives the file, to tell what people change in it."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="coded_copies")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="+")
    edition = models.ForeignKey("rubricators.Rubricator", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32)
    packed_rows = models.TextField()
