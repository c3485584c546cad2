import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotation.accounts.models import User
from annotation.storage import turns


@pytest.mark.skipif(sys.platform == "win32", reason="needs shared file locks")
@pytest.mark.django_db(transaction=True)
def test_a_job_does_not_come_between_a_requests_writes(monkeypatch, rf):
    monkeypatch.setattr(turns, "LONGEST_COURTESY", 60)

    def job():
        turns.give_way()
        User.objects.create(username="job")
        connection.close()

    def view(request):
        User.objects.create(username="request, first")
        wait([pool.submit(job)], timeout=0.3)
        User.objects.create(username="request, second")

    with ThreadPoolExecutor(1) as pool:
        turns.pages_first(view)(rf.post("/"))
    assert [user.username for user in User.objects.order_by("id")] == [
        "request, first",
        "request, second",
        "job",
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("method", "noticed"), [("post", True), ("get", False)])
def test_a_job_notices_people_who_change_something(rf, settings, tmp_path, method, noticed):
    settings.KETA_HOME = tmp_path
    (tmp_path / "writers.lock").touch()
    os.utime(tmp_path / "writers.lock", (0, 0))
    before = timezone.now() - timedelta(seconds=1)
    turns.pages_first(lambda request: User.objects.create(username="person"))(getattr(rf, method)("/"))
    assert turns.people_write(before) == noticed
    assert not turns.people_write(timezone.now() + timedelta(seconds=1))
