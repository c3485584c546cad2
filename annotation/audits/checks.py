"""Answering spot checks."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from annotation.accounts.models import User
from annotation.audits.evidence import act_on_checks
from annotation.audits.models import Audit, Check
from annotation.audits.results import finish_audit, lock_open
from annotation.corpora.books import layouts_of
from annotation.corpora.models import Item
from annotation.labels.decisions import decide
from annotation.labels.models import Action, Label
from annotation.projects.models import Project
from annotation.rubricators.models import Code
from annotation.rubricators.trees import Tree
from classifier.messages import InputError, gettext_noop
from classifier.prediction import Status
from classifier.proof.coarse import covers
from classifier.text.identity import fold

HELD_FOR = timedelta(minutes=10)


def next_check(audit: Audit, *, by: User) -> Check | None:
    """The first unanswered text that nobody else has open or, failing that, the one open the longest."""
    waiting = audit.checks.filter(answered_at=None).select_related("case__text")
    free = Q(shown_at=None) | Q(shown_to=by) | Q(shown_at__lt=timezone.now() - HELD_FOR)
    with transaction.atomic():
        lock_open(audit)
        check = waiting.filter(free).order_by("id").first() or waiting.order_by(F("shown_at")).first()
        if check:
            check.shown_to, check.shown_at = by, timezone.now()
            check.save(update_fields=["shown_to", "shown_at"])
    return check


def last_answered(audit: Audit, user: User) -> Check | None:
    return audit.checks.filter(answered_by=user).order_by("-answered_at", "-id").first()


@transaction.atomic
def answer_check(check: Check, code: Code | None, *, by: User) -> None:
    """Record the code (None: no code fits), also as a decision. A round's last answer finishes it.

    Until then people can change their own answers, since one slip could tighten the threshold.
    """
    audit = check.audit
    if audit is None:
        note_answer(check, decide(check.case, code, by=by), code)
        return
    lock_open(audit)
    if check.predicted and check.predicted.rubricator_id != audit.project.rubricator_id:
        raise InputError(
            gettext_noop("The project has another rubricator now. Cancel this sample and draw a new one.")
        )
    check.refresh_from_db(fields=["answered_by", "answered_at"])
    if check.answered_at and check.answered_by_id != by.pk:
        raise InputError(gettext_noop("Someone else has answered this one. Go on to the next."))
    # Where a name's rows have different codes, the answer is for the row that was shown.
    item = _item_of(check) if check.case.split else None
    action = decide(check.case, code, by=by, source=Label.Source.AUDIT, item_ids=[item.pk] if item else ())
    note_answer(check, action, code)
    if not audit.checks.filter(answered_at=None).exists():
        finish_audit(audit, by=by)


def note_answer(check: Check, action: Action, code: Code | None) -> None:
    """For a check that has just been answered by this decision."""
    check.answer, check.action = code, action
    check.answered_by, check.answered_at = action.author, timezone.now()
    check.right = _is_right(check, code, action.project)
    check.save(update_fields=["answer", "action", "right", "answered_by", "answered_at"])
    act_on_checks(action.project)


def cells_to_check(check: Check) -> list[tuple[str, str]]:
    """The other columns of one of the text's rows, without the code that the row came with."""
    item = _item_of(check)
    if item is None:
        return []
    hidden = {layout.code_header for layout in layouts_of(item.upload)}
    return [
        (header, value)
        for header, value in item.columns()
        if header not in hidden and value != item.given_code
    ]


def _item_of(check: Check) -> Item | None:
    items = check.case.text.items.filter(counted=True).select_related("upload").order_by("id")
    return items.filter(pk=check.item_id or 0).first() or items.first()


def _is_right(check: Check, code: Code | None, project: Project) -> bool:
    if code is None or check.predicted is None:
        return code is None and check.status == Status.NO_CODE
    tree = project.tree()
    if check.predicted_id not in tree.code_of:
        return False
    if check.status == Status.PARTIAL:
        return covers(project.coarseness, tree.hierarchy, check.predicted.code, code.code)
    return _meaning(code, tree) == _meaning(check.predicted, tree)


def _meaning(code: Code, tree: Tree) -> str:
    """A merged code means its successor, and a parent means its only child if they share a title."""
    node = tree.node(code.replaced_by_id or code.pk)
    while len(below := tree.children(node.code)) == 1 and fold(below[0].title) == fold(node.title):
        node = below[0]
    return node.code
