from datetime import UTC, datetime

import pytest

from annotation.accounts.models import User
from annotation.jobs.models import Job
from annotation.storage.bulk import insert_rows, update_rows

AWKWARD = "tab\t, \\N, new\nline, '%s' and «кавычки»"
NOON = datetime(2026, 1, 2, 12, tzinfo=UTC)


@pytest.fixture(autouse=True, params=[0, 100], ids=["staged on PostgreSQL", "row by row"])
def either_way(request, monkeypatch):
    monkeypatch.setattr("annotation.storage.bulk.WORTH_STAGING", request.param)


def people():
    return list(User.objects.values_list("username", "first_name"))


def test_values_and_defaults_read_back_as_the_orm_writes_them():
    insert_rows(Job, ["kind", "result", "started_at", "progress"], [(AWKWARD, [1, {"a": AWKWARD}], NOON, 1)])
    insert_rows(Job, ["kind", "result", "started_at"], iter([("", None, None)]))
    full, bare = Job.objects.all()
    assert (full.kind, full.result, full.started_at, full.progress) == (AWKWARD, [1, {"a": AWKWARD}], NOON, 1)
    assert (bare.params, bare.state, bare.result, bare.lock) == ({}, "queued", None, None)
    assert bare.created_at is not None


def test_rows_that_exist_are_skipped_or_updated():
    fields = ["username", "first_name"]
    insert_rows(User, fields, [("a", "1"), ("b", "1"), ("a", "twice")], unique=["username"])
    insert_rows(User, fields, [("b", "2"), ("c", "2")], unique=["username"], update=["first_name"])
    assert people() == [("a", "1"), ("b", "2"), ("c", "2")]


def test_an_update_touches_only_rows_that_match_every_key():
    insert_rows(User, ["username", "first_name"], [("a", "old"), ("b", "changed"), ("c", "old")])
    rows = [("a", "old", "new"), ("b", "old", "new")]
    assert update_rows(User, ["username", "first_name", "first_name"], rows, keys=2) == 1
    assert people() == [("a", "new"), ("b", "changed"), ("c", "old")]


def test_no_rows_make_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        insert_rows(User, ["username"], [])
        assert update_rows(User, ["id", "username"], []) == 0
