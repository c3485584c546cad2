from functools import lru_cache

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.corpora.models import Corpus
from annotation.dictionaries.models import StoredDictionary
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import Tree, rows_of, tree_of
from classifier.messages import InputError, gettext_noop

ARCHIVED = gettext_noop("This project is archived. Restore it in its settings to change it.")


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    VIEWER = 1, _("Viewer")
    EXPERT = 2, _("Expert")
    ADJUDICATOR = 3, _("Adjudicator")
    MANAGER = 4, _("Manager")


class Project(models.Model):
    name = models.CharField(max_length=200)
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="projects")
    # A new project has none until its first file is read.
    rubricator = models.ForeignKey(Rubricator, models.PROTECT, null=True, related_name="projects")
    dictionaries = models.ManyToManyField(StoredDictionary, blank=True, related_name="projects")
    method = models.CharField(max_length=500, default="default")
    # Empty means guessed from the data.
    language = models.CharField(max_length=2, blank=True)
    precision = models.FloatField(default=0.95)
    # Raised by an audit that missed the target; it outlives retraining.
    least_threshold = models.FloatField(default=0)
    # How coarse a `partial` answer may be, as the library writes it. Empty allows none.
    coarseness = models.CharField(max_length=300, blank=True, default="", db_default="")
    blind_share = models.FloatField(default=0)
    auto_retrain = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    # Hidden from everybody while a job removes its rows.
    deleted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def lock(self) -> "Project":
        """Make others who ask wait until the transaction ends. Gives the project as it is now."""
        return Project.objects.select_for_update(no_key=True).get(pk=self.pk)

    def check_not_archived(self) -> None:
        if self.archived:
            raise InputError(ARCHIVED)

    def require_rubricator(self) -> Rubricator:
        """For work that makes no sense without one."""
        if self.rubricator is None:
            raise InputError(gettext_noop("The project has no rubricator yet."))
        return self.rubricator

    def tree(self) -> Tree:
        """An archived project keeps its codes as they were, whatever others do to the rubricator."""
        rubricator = self.require_rubricator()
        if self.archived:
            outdated = Snapshot.objects.filter(project=self).exclude(revision=rubricator.revision)
            if snapshot := outdated.defer("codes", "uploads", "replaced_items").first():
                return _archived_tree(snapshot, rubricator, (snapshot.created_at, rubricator.revision))
        return tree_of(rubricator)


class Snapshot(models.Model):
    """What an archived project shares with others, as it was when the project was archived."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    # The rubricator's revision, and the rows of its tree.
    revision = models.PositiveIntegerField(default=0)
    codes = models.JSONField(default=list)
    # The state of each of the corpus's files of names, by id.
    uploads = models.JSONField(default=dict)
    # The ids of the rows that later ones had replaced, in the files that still had any.
    replaced_items = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)


@lru_cache(maxsize=4)
def _archived_tree(snapshot: Snapshot, rubricator: Rubricator, version: object) -> Tree:
    # A search of the rubricator may find a later code, so the tree must know it too.
    kept = {row[0]: row for row in snapshot.codes}
    return Tree([kept.get(row[0], row) for row in rows_of(rubricator)])


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_a_member")]


class InvitationQuerySet(models.QuerySet):
    def open(self) -> "InvitationQuerySet":
        """A link works only while its author could make it."""
        manages = Membership.objects.filter(
            project=models.OuterRef("project"), user=models.OuterRef("author"), role=Role.MANAGER
        )
        return self.filter(
            models.Q(author__is_staff=True) | models.Exists(manages),
            author__is_active=True,
            expires_at__gt=timezone.now(),
            used_by=None,
            project__archived=False,
            project__deleted=False,
        )

    def revoke(self) -> None:
        """The rows stay, or a form that is sent again would bring its link back."""
        self.filter(expires_at__gt=timezone.now()).update(expires_at=timezone.now())


class Invitation(models.Model):
    """A link that admits one person. Only its hash is kept, so the database gives no working link away."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=200, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    used_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    objects = InvitationQuerySet.as_manager()
