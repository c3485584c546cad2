from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotation.jobs.models import Job
from annotation.storage.prepared import prepared

AWKWARD = "'%s' 100% «кавычки»"


def test_one_build_serves_every_call_and_reads_as_the_orm_does(user):
    builds = []

    @prepared
    def jobs(kind, ids, since):
        builds.append(kind)
        return Job.objects.filter(kind=kind, pk__among=ids, created_at__gt=since).select_related("created_by")

    first, second, other = (
        Job.objects.create(kind=kind, params={"a": [1]}, created_by=user)
        for kind in (AWKWARD, AWKWARD, "other")
    )
    ids, early = [first.pk, second.pk, other.pk], timezone.now() - timedelta(minutes=1)
    assert jobs(AWKWARD, ids, early) == [first, second]
    assert jobs(AWKWARD, ids, first.created_at) == [second]
    assert jobs(AWKWARD, [], early) == []
    [found] = jobs("other", ids, early)
    assert (found.params, found.large, found.created_at) == ({"a": [1]}, False, other.created_at)
    assert (found.created_by.username, len(builds)) == (user.username, 1)


def test_a_number_too_large_for_the_database_matches_nothing():
    assert prepared(lambda pk: Job.objects.filter(pk=pk))(2**70) == []


@pytest.mark.django_db(transaction=True)
def test_threads_keep_their_own_values():
    kind_of = prepared(lambda pk: Job.objects.filter(pk=pk).values_list("kind", flat=True))
    jobs = [Job.objects.create(kind=str(number)) for number in range(4)]

    def ask(job):
        found = {kind for _ in range(50) for kind in kind_of(job.pk)}
        connection.close()
        return found

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, jobs)) == [{"0"}, {"1"}, {"2"}, {"3"}]
