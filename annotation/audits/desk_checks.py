"""The spot checks that the desk mixes in among a person's names."""

from functools import lru_cache

import numpy as np
from django.db.models import Max, Q
from django.utils import timezone

from annotation.accounts.models import User
from annotation.audits.checks import HELD_FOR
from annotation.audits.estimates import trusts_confidence
from annotation.audits.evidence import checks_of, names_decided
from annotation.audits.file_names import FileNames, names_in
from annotation.audits.models import Check
from annotation.labels.models import OPEN, Action, Case
from annotation.labels.successors import current_code_ids
from annotation.projects.models import Project
from annotation.training.models import FileProof
from annotation.training.tasks import classify, jobs_under_way
from classifier.proof.plan import ANSWERS_BETWEEN, FEWEST_OPEN, OpenNames, Wanted, wanted_check

OFFERED, TRIES = 5, 20
MANY_NAMES, REREAD_AFTER = 10_000, 200
"""A file with so many is read again only after so many answers."""


def due_check(project: Project, user: User, *, idle: bool = False) -> Check | None:
    """The user's open check or, after a few answers or when there is nothing else to do, a new one."""
    waiting = project.checks.filter(audit=None, answered_at=None).select_related("case__text")
    for check in waiting.filter(Q(shown_to=user) | Q(shown_at__lt=timezone.now() - HELD_FOR)):
        if check.case.state in OPEN and check.case.rows and not check.case.first_coder_id:
            waiting.filter(pk=check.pk).update(shown_to=user, shown_at=timezone.now())
            return check
        check.delete()
    if not (idle or _has_answered_enough(project, user)) or jobs_under_way(project).of(classify).exists():
        return None
    for proof in project.file_proofs.filter(names__gte=FEWEST_OPEN).order_by("-upload_id"):
        names = _names_of(project, proof)
        own = OpenNames(*(part[names.checkable] for part in (names.confidence, names.rows, names.unattended)))
        checks, calibrated = checks_of(project, proof.upload_id), trusts_confidence(project, proof)
        wanted = wanted_check(own, checks, project.precision, calibrated)
        if wanted and (drawn := _draw(project, proof, names, wanted, user)):
            return drawn
    return None


def open_check(case: Case, user: User) -> Check | None:
    if case.state not in OPEN:
        return None
    unanswered = Q(answered_at=None) | Q(action__undone_by__isnull=False)
    return Check.objects.filter(unanswered, case=case, audit=None, shown_to=user).first()


def drop_check(case: Case) -> None:
    """Another is drawn in place of one that is skipped."""
    Check.objects.filter(case=case, audit=None, answered_at=None).delete()


def _has_answered_enough(project: Project, user: User) -> bool:
    last = project.checks.filter(audit=None, answered_by=user).aggregate(last=Max("action", default=0))[
        "last"
    ]
    answers = project.actions.filter(author=user, pk__gt=last, undone_by=None)
    count = answers.exclude(kind__in=[Action.Kind.UNDO, Action.Kind.IMPORT]).count()
    return count > 0 and count % ANSWERS_BETWEEN == 0


def _names_of(project: Project, proof: FileProof) -> FileNames:
    if proof.names < MANY_NAMES:
        return names_in(project, proof.upload_id)
    return _remembered(
        project, proof.upload_id, (proof.basis, proof.applied, names_decided(project) // REREAD_AFTER)
    )


@lru_cache(maxsize=4)
def _remembered(project: Project, upload_id: int, moment: object) -> FileNames:
    return names_in(project, upload_id)


def _draw(project: Project, proof: FileProof, names: FileNames, wanted: Wanted, user: User) -> Check | None:
    """A row, so that a name's chance follows how often it occurs."""
    weights = names.rows * (names.checkable & wanted.fits(names.confidence, names.unattended))
    drawn = generator().choice(names.case_ids, TRIES, p=weights / weights.sum()).tolist()
    free = Case.objects.filter(
        pk__among=drawn, state__in=OPEN, first_coder=None, confidence__gte=wanted.floor
    )
    free = free.exclude(pk__in=project.checks.filter(answered_at=None).values("case")).exclude(
        Q(code=None) | Q(split=True)
    )
    cases = free.select_related("text", "prediction").in_bulk()
    case = next((cases[case_id] for case_id in drawn if case_id in cases), None)
    if case is None:
        return None
    code_of, current = project.tree().code_of, current_code_ids(project)
    offered = [code_id for code_id, _ in case.suggestions[:OFFERED] if code_id in current]
    return project.checks.create(
        case=case,
        upload_id=proof.upload_id,
        floor=wanted.floor,
        draws=[0],
        predicted_id=case.code_id,
        confidence=case.confidence,
        status=case.state,
        method=project.method,
        decided=names_decided(project),
        options=sorted(offered, key=code_of.__getitem__),
        shown_to=user,
        shown_at=timezone.now(),
    )


def generator() -> np.random.Generator:
    """Tests and benchmarks put a seeded one in its place."""
    return np.random.default_rng()
