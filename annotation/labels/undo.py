"""Taking back a decision or a whole bulk action. Its labels stay in history."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from annotation.accounts.models import User
from annotation.labels.decisions import conclude, may_rule
from annotation.labels.models import Action, Label, Refusal
from annotation.projects.models import Project
from annotation.storage.batches import batches
from classifier.messages import InputError, gettext_noop

UNDOABLE = (Action.Kind.DECISION, Action.Kind.BULK_ACCEPT, Action.Kind.BULK_RECODE)


def last_action(project: Project, user: User) -> Action | None:
    """What undo would take back next."""
    own = project.actions.filter(author=user, kind__in=UNDOABLE, undone_by=None)
    own = own.filter(Q(texts__gt=0) | Exists(Refusal.objects.filter(action=OuterRef("pk"))))
    return own.exclude(labels__source=Label.Source.AUDIT).last()


def first_label(action: Action) -> Label | None:
    return action.labels.select_related("code", "case__text").first()


def undo(action: Action, *, by: User) -> None:
    strike_out(action, by=by)
    for case_ids in batches(case_ids_in(action)):
        with transaction.atomic():
            conclude(action.project, case_ids)


@transaction.atomic
def strike_out(action: Action, *, by: User) -> None:
    """The action's labels stop counting. Its cases must then be settled."""
    project = action.project
    if action.kind not in UNDOABLE or action.labels.filter(source=Label.Source.AUDIT).exists():
        raise InputError(gettext_noop("Imports and audit answers cannot be undone here."))
    if action.author_id != by.pk and not may_rule(project, by):
        raise InputError(gettext_noop("Only an adjudicator or a manager can undo another person's decision."))
    undoing = project.actions.create(kind=Action.Kind.UNDO, author=by, texts=action.texts)
    if not Action.objects.filter(pk=action.pk, undone_by=None).update(undone_by=undoing):
        raise InputError(gettext_noop("That has been undone already."))


def case_ids_in(action: Action) -> list[int]:
    waiting = action.waiting.values_list("case_ids", flat=True)
    refused = action.refusals.values_list("case_id", flat=True)
    return sorted(set(action.labels.values_list("case_id", flat=True)).union(refused, *waiting))
