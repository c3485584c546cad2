from django.conf import settings
from django.db import models

from annotation.dictionaries.models import StoredDictionary, StoredEntry
from annotation.dictionaries.snapshots import plain_entry
from annotation.projects.models import Project
from classifier.dictionary import Entry


class Proposal(models.Model):
    """An entry that an expert or content analysis would like to see in a dictionary."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    project = models.ForeignKey(Project, models.CASCADE, related_name="proposals")
    entry = models.JSONField()
    # Null for content analysis, which gives its evidence instead: pairs of names under one code.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    evidence = models.JSONField(default=list)
    texts = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # Where an accepted entry waits to be saved. If it is discarded there, the proposal is open again.
    waits_in = models.ForeignKey(StoredDictionary, models.SET_NULL, null=True, related_name="proposals")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def content(self) -> Entry:
        return plain_entry(**self.entry)

    @property
    def shown_entry(self) -> StoredEntry:
        return StoredEntry(**self.entry)


class Rating(models.Model):
    """How close an expert finds two words, from 0 to 1."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="ratings")
    word = models.CharField(max_length=200)
    other = models.CharField(max_length=200)
    closeness = models.FloatField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "word", "other", "author"], name="one_rating_a_pair")
        ]
