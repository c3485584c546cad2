"""Ending an audit: its precision, and the tighter threshold if that misses the target."""

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from annotation.accounts.models import User
from annotation.audits.estimates import interval, tightened
from annotation.audits.models import Audit
from annotation.audits.samples import FEWEST_ROWS
from annotation.labels.models import Case
from annotation.training.settings import set_least_threshold
from classifier.messages import InputError, gettext_noop


@transaction.atomic
def finish_audit(audit: Audit, *, by: User) -> None:
    """It may end before all is answered, at the price of a wider interval."""
    lock_open(audit)
    rows = checked_rows(audit)
    if len(rows) < min(FEWEST_ROWS, audit.size):
        raise InputError(
            gettext_noop("Check at least %(least)s rows before ending the audit."), least=FEWEST_ROWS
        )
    audit.checked, audit.right = len(rows), sum(right for _, right in rows)
    audit.low, audit.high = interval(audit.right, audit.checked, audit.population)
    audit.state, audit.finished_at = Audit.State.MET, timezone.now()
    if audit.right / audit.checked < audit.target:
        project = audit.project
        project.refresh_from_db(fields=["least_threshold"])
        audit.state = Audit.State.MISSED
        audit.threshold = max(tightened(rows, audit.target), project.least_threshold)
        below = project.cases.filter(state=Case.State.AUTO, rows__gt=0, confidence__lt=audit.threshold)
        audit.returned_rows = below.aggregate(rows=Sum("rows", default=0))["rows"]
        set_least_threshold(project, audit.threshold, by=by)
    audit.save()


@transaction.atomic
def cancel_audit(audit: Audit, *, by: User) -> None:
    """The answers given stay as decisions."""
    lock_open(audit)
    audit.state, audit.finished_at = Audit.State.CANCELLED, timezone.now()
    audit.save()


def checked_rows(audit: Audit) -> list[tuple[float, bool]]:
    """The confidence and verdict of each row drawn before the first unanswered one.

    Later ones are left out: they would favour common names, whose answers come early and count many times.
    """
    checks = list(audit.checks.all())
    end = min((check.draws[0] for check in checks if not check.answered_at), default=audit.size)
    return [(check.confidence, check.right) for check in checks for place in check.draws if place < end]


def lock_open(audit: Audit) -> None:
    audit.refresh_from_db(fields=["state"], from_queryset=Audit.objects.select_for_update())
    if audit.state != Audit.State.OPEN:
        raise InputError(gettext_noop("This audit has ended."))
