from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from classifier.dictionary import Kind, Polarity

SORT_KEY_LENGTH = 100
UNSAVED = models.Q(added_in=None) | models.Q(leaving=True)
KINDS = {
    Kind.SYNONYM.value: _("Synonyms"),
    Kind.ABBREVIATION.value: _("Abbreviation"),
    Kind.PHRASE.value: _("Set phrase"),
    Kind.EXPLANATORY.value: _("Definition"),
    Kind.STOP_WORD.value: _("Stop word"),
    Kind.SENTIMENT.value: _("Sentiment word"),
}
POLARITIES = {
    Polarity.POSITIVE.value: _("Positive"),
    Polarity.NEGATIVE.value: _("Negative"),
    Polarity.AMPLIFIER.value: _("Strengthens the next word"),
    Polarity.DIMINISHER.value: _("Weakens the next word"),
    Polarity.NEGATION.value: _("Negation"),
}


class StoredDictionary(models.Model):
    name = models.CharField(_("name"), max_length=200)
    # Whose team it belongs to. With no project, it is the administrators'.
    project = models.ForeignKey(
        "projects.Project", models.SET_NULL, null=True, editable=False, related_name="own_dictionaries"
    )
    published = models.BooleanField(_("published"), default=False, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("dictionary")
        verbose_name_plural = _("dictionaries")

    def __str__(self) -> str:
        return self.name


class Revision(models.Model):
    dictionary = models.ForeignKey(StoredDictionary, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    added = models.PositiveIntegerField()
    removed = models.PositiveIntegerField()
    restores = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("revision")
        verbose_name_plural = _("revisions")
        constraints = [models.UniqueConstraint(fields=["dictionary", "number"], name="one_revision_a_number")]


class EntryQuerySet(models.QuerySet["StoredEntry"]):
    def saved(self) -> Self:
        return self.filter(added_in__isnull=False, removed_in=None)

    def at(self, revision: int) -> Self:
        return self.filter(added_in__lte=revision).exclude(removed_in__lte=revision)

    def drafted(self) -> Self:
        """The entries as they will stand once the unsaved changes are saved."""
        return self.filter(removed_in=None, leaving=False)

    def unsaved(self) -> Self:
        return self.filter(UNSAVED)


class StoredEntry(models.Model):
    """Its content never changes: an edit removes one entry and adds another, so every revision survives."""

    dictionary = models.ForeignKey(
        StoredDictionary, models.CASCADE, related_name="entries", db_index=False, verbose_name=_("dictionary")
    )
    kind = models.CharField(_("kind"), max_length=12, choices=KINDS)
    word = models.TextField(_("word or phrase"))
    synonyms = models.JSONField(default=list, blank=True)
    strength = models.FloatField(_("strength"), default=1)
    definition = models.TextField(_("definition"), blank=True)
    broader = models.JSONField(default=list, blank=True)
    topics = models.JSONField(default=list, blank=True)
    polarity = models.CharField(_("effect"), max_length=12, choices=POLARITIES, blank=True)
    # The start of the folded word, to sort by; and all the entry's words, folded, to search in.
    sort_key = models.CharField(max_length=SORT_KEY_LENGTH)
    folded = models.TextField()
    # Null until the addition is saved.
    added_in = models.PositiveIntegerField(null=True)
    removed_in = models.PositiveIntegerField(null=True)
    # A removal that is not saved yet.
    leaving = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        indexes = [
            models.Index(fields=["dictionary", "sort_key", "id"], name="entry_order"),
            models.Index(fields=["dictionary"], condition=UNSAVED, name="entry_unsaved"),
        ]

    def __str__(self) -> str:
        return self.word


class DictionaryDraft(models.Model):
    """A file that waits in its preview, with what the user has overruled."""

    dictionary = models.ForeignKey(StoredDictionary, models.CASCADE, related_name="drafts")
    file = models.CharField(max_length=100)
    name = models.TextField()
    kind = models.CharField(max_length=12, choices=KINDS, blank=True)
    encoding = models.CharField(max_length=50, blank=True)
    # Each sheet's `SheetChoice`, by its name.
    sheets = models.JSONField(default=dict)
    # Null until the file has been read with the present choices.
    preview = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
