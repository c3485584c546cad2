import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection, transaction

from annotation.jobs.control import cancel, retry
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.leases import claim, due_jobs
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.runner import run_due_jobs
from annotation.jobs.transitions import end
from benchmarks.server import wait_for


@pytest.mark.django_db(transaction=True)
def test_many_askers_and_workers_never_run_two_jobs_with_one_key():
    running_at_once = []
    job_kind("test")(lambda run: running_at_once.append(Job.objects.filter(state="running").count()))

    def ask():
        for _ in range(40):
            enqueue(KINDS["test"], unique_key="key")
        connection.close()

    def work(name):
        while wait(askers, timeout=0.001).not_done:
            run_due_jobs(name, raise_bugs=True)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        askers = [pool.submit(ask) for _ in range(6)]
        for each in [*askers, pool.submit(work, "first"), pool.submit(work, "second")]:
            each.result()
    run_due_jobs("last")
    assert running_at_once == [1] * Job.objects.count()


@pytest.mark.django_db(transaction=True)
def test_jobs_with_one_subject_wait_for_each_other_and_for_nothing_else():
    job_kind("test")(lambda run: None)
    first, second, other = (
        enqueue(KINDS["test"], subject=name) for name in ("corpus:1", "corpus:1", "corpus:2")
    )
    running = claim(first.pk, "one")
    assert list(due_jobs()) == [other]
    assert claim(second.pk, "another") is None
    end(running, Job.State.DONE)
    assert claim(second.pk, "another") == second


def test_a_large_job_stays_out_of_the_quick_lane_when_it_is_tried_again():
    job_kind("test")(lambda run: None)
    small, large = enqueue(KINDS["test"]), enqueue(KINDS["test"], large=True)
    cancel(large)
    assert (small.lane, large.lane, retry(large).lane) == ("quick", "long", "long")


@pytest.mark.django_db(transaction=True)
def test_asking_for_a_job_just_as_it_starts_does_not_block_it():
    """On SQLite the asker simply comes second."""
    job_kind("test")(lambda run: None)
    job, asked, checked = enqueue(KINDS["test"], unique_key="key"), threading.Event(), threading.Event()

    def ask():
        with transaction.atomic():
            again = enqueue(KINDS["test"], unique_key="key")
            asked.set()
            checked.wait(30)
        connection.close()
        return again

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            claim(job.pk, "worker")
            asking = pool.submit(ask)
            wait_for(lambda: connection.vendor == "sqlite" or is_waiting(), "the asker to meet the lock")
        asked.wait(30)
        try:
            if connection.vendor == "postgresql":
                with transaction.atomic():
                    assert Job.objects.select_for_update(skip_locked=True).filter(pk=job.pk).exists()
        finally:
            checked.set()
    assert asking.result() != job
