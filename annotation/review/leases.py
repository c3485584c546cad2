"""Keeping two experts from being handed the same case."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation.accounts.models import User
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.review.models import Lease

LEASE_TIME = timedelta(minutes=10)


@transaction.atomic
def take(case: Case, user: User) -> User:
    """Returns the case's holder, who may have come first. A user holds one case for each open desk."""
    now = timezone.now()
    finished = Q(user=user, case=case) | Q(until__lt=now)
    Lease.objects.filter(finished, project=case.project_id).delete()
    lease = Lease(case=case, project_id=case.project_id, user=user, until=now + LEASE_TIME)
    Lease.objects.bulk_create([lease], ignore_conflicts=True)
    return next((lease.user for lease in Lease.objects.filter(case=case).select_related("user")), user)


def release(case_id: int, user: User) -> None:
    Lease.objects.filter(case=case_id, user=user).delete()


def held_by_others(project: Project, user: User) -> list[int]:
    """Case ids."""
    leases = project.leases.filter(until__gte=timezone.now()).exclude(user=user)
    return list(leases.values_list("case_id", flat=True))
