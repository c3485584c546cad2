"""Keeping two experts from being handed the same case."""

from collections.abc import Collection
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


@transaction.atomic
def take_all(project: Project, case_ids: Collection[int], user: User) -> set[int]:
    """Returns those of the cases that the user now holds."""
    now = timezone.now()
    project.leases.filter(Q(user=user, case_id__among=case_ids) | Q(until__lt=now)).delete()
    leases = [Lease(case_id=each, project=project, user=user, until=now + LEASE_TIME) for each in case_ids]
    Lease.objects.bulk_create(leases, ignore_conflicts=True)
    return set(Lease.objects.filter(case_id__among=case_ids, user=user).values_list("case_id", flat=True))


def release(case_ids: Collection[int], user: User) -> None:
    Lease.objects.filter(case_id__among=case_ids, user=user).delete()


def held_by_others(project: Project, user: User) -> list[int]:
    """Case ids."""
    leases = project.leases.filter(until__gte=timezone.now()).exclude(user=user)
    return list(leases.values_list("case_id", flat=True))
