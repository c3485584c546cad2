"""Ending a round of spot checks: its precision, and what follows if that misses the target."""

from math import inf

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from annotation.accounts.models import User
from annotation.audits.evidence import act_on_checks, checked
from annotation.audits.models import Audit, Check
from annotation.audits.samples import FEWEST_ROWS
from annotation.training.proofs import own_cases
from annotation.training.settings import set_least_threshold
from classifier.messages import InputError, gettext_noop
from classifier.prediction import UNATTENDED
from classifier.proof.estimate import measured
from classifier.proof.spot_checks import NEVER, granted_by


@transaction.atomic
def finish_audit(audit: Audit, *, by: User) -> None:
    """It may end before all is answered, at the price of a wider interval."""
    lock_open(audit)
    rows = checked_rows(audit)
    if len(rows) < min(FEWEST_ROWS, audit.size):
        raise InputError(
            gettext_noop("Check at least %(least)s rows before ending the sample."), least=FEWEST_ROWS
        )
    audit.checked, audit.right = len(rows), sum(row.right for row in rows)
    _, audit.low, audit.high = measured(
        audit.right, audit.checked, inf if audit.by_money else audit.population
    )
    audit.state = Audit.State.MET if audit.right / audit.checked >= audit.target else Audit.State.MISSED
    audit.finished_at = timezone.now()
    audit.save()
    if audit.state == Audit.State.MISSED and audit.judges_auto:
        _take_auto_away(audit, by)


def _take_auto_away(audit: Audit, by: User) -> None:
    """Held-out labels have promised too much, so only what checks prove is left."""
    project = audit.project
    project.refresh_from_db(fields=["least_threshold"])
    checks = [checked(check) for check in audit.checks.exclude(answered_at=None).order_by("pk")]
    audit.threshold = granted_by(checks, audit.target) or NEVER
    if audit.upload_id is None:
        audit.threshold = max(audit.threshold, project.least_threshold)
        set_least_threshold(project, audit.threshold, by=by)
    act_on_checks(project)
    for proof in project.file_proofs.filter(**{"upload": audit.upload_id} if audit.upload_id else {}):
        cases = own_cases(project, proof.upload_id).filter(state__in=UNATTENDED)
        below = cases.filter(confidence__lt=min(audit.threshold, proof.granted or NEVER))
        audit.returned_rows += below.aggregate(rows=Sum("rows", default=0))["rows"]
    audit.save()


@transaction.atomic
def cancel_audit(audit: Audit, *, by: User) -> None:
    """The answers given stay as decisions."""
    lock_open(audit)
    audit.state, audit.finished_at = Audit.State.CANCELLED, timezone.now()
    audit.save()


def checked_rows(audit: Audit) -> list[Check]:
    """The check of each row drawn before the first unanswered one.

    Later ones are left out: they would favour common names, whose answers come early and count many times.
    """
    checks = list(audit.checks.all())
    end = min((check.draws[0] for check in checks if not check.answered_at), default=audit.size)
    return [check for check in checks for place in check.draws if place < end]


def lock_open(audit: Audit) -> None:
    audit.refresh_from_db(fields=["state"], from_queryset=Audit.objects.select_for_update())
    if audit.state != Audit.State.OPEN:
        raise InputError(gettext_noop("This sample has ended."))
