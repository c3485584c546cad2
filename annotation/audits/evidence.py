"""What each file's spot checks prove, whether the desk or a manager drew them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q

from annotation.advisers.store import consent_of
from annotation.audits.models import Audit, Check
from annotation.labels.models import Case
from annotation.labels.totals import totals_by_state
from annotation.projects.models import Project
from annotation.training.proofs import change_proof
from annotation.training.tasks import classify, request, request_coding
from classifier.prediction import UNATTENDED, Status
from classifier.proof.estimate import freshness
from classifier.proof.spot_checks import Checked, granted_by, refutes


def checked(check: Check, decided: int = 0) -> Checked:
    unattended = check.right if check.status in UNATTENDED else None
    weight = freshness(check.decided, decided)
    return Checked(
        check.confidence, check.right, check.floor, unattended, weight, check.status == Status.PARTIAL
    )


def checks_of(project: Project, upload_id: int) -> list[Checked]:
    """Those of another method, adviser or rubricator say nothing of today's model."""
    checks = project.checks.filter(upload=upload_id, method=project.method, answered_at__isnull=False)
    if consent := consent_of(project):
        since = consent.switched_at
        checks = checks.filter(answered_at__gt=since).exclude(
            Q(shown_at__lt=since) | Q(audit__created_at__lt=since)
        )
    decided = names_decided(project)
    return [
        checked(check, decided)
        for check in checks.filter(predicted__rubricator=project.rubricator_id).order_by("pk")
    ]


def names_decided(project: Project) -> int:
    return totals_by_state(project)[Case.State.DECIDED].texts


def weigh_checks(sender: Any = None, *, project: Project, **more: Any) -> bool:
    """Grant, move or withdraw `auto` for each file. True if any file's terms changed."""
    rounds = project.audits.filter(state=Audit.State.MISSED, scope=Audit.Scope.AUTO, by_money=False)
    missed, changed = set(rounds.values_list("upload_id", flat=True)), False
    for proof in project.file_proofs.all():
        checks = checks_of(project, proof.upload_id)
        refuted = proof.upload_id in missed or refutes(checks, project.precision)
        changed |= change_proof(proof, refuted=refuted, granted=granted_by(checks, project.precision))
    return changed


def act_on_checks(project: Project) -> None:
    if weigh_checks(project=project):
        for proof in project.file_proofs.filter(revision__gt=F("applied")).select_related("upload"):
            request_coding(project, proof.upload)
        request(classify, project)


def reopen_undone(sender: Any, project: Project, case_ids: Iterable[int], **more: Any) -> None:
    """A check whose answer is taken back proves nothing, and is asked again."""
    undone = project.checks.filter(case_id__among=case_ids, action__undone_by__isnull=False)
    if ids := list(undone.values_list("pk", flat=True)):
        unanswered = dict.fromkeys(("answer", "answered_by", "answered_at", "action"))
        Check.objects.filter(pk__among=ids).update(**unanswered, right=False)
        act_on_checks(project)
