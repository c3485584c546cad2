import os
from pathlib import Path

import numpy as np
import pytest

pytest_plugins = ["tests.browser_fixtures"]

PASSWORD = "correct horse battery"
ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

# Commands that tests start in subprocesses choose their own settings.
os.environ.pop("DJANGO_SETTINGS_MODULE", None)


def missing(reason):
    """Skip for want of a browser or a server, except in CI, where that would hide a broken set-up."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if item.path.is_relative_to(ROOT / "tests/faults"):
            item.add_marker("server")


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the public data sets in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path_factory, request):
    if request.node.get_closest_marker("database"):
        settings.MEDIA_ROOT = tmp_path_factory.mktemp("files")


@pytest.fixture(autouse=True)
def seeded_checks(monkeypatch):
    generator = np.random.default_rng(0)
    monkeypatch.setattr("annotation.audits.desk_checks.generator", lambda: generator)


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread."""
    from django.utils import translation

    yield
    translation.deactivate()


@pytest.fixture
def user(db, django_user_model):
    return django_user_model.objects.create_user("user", password=PASSWORD)


@pytest.fixture
def administrator(db, django_user_model):
    return django_user_model.objects.create_superuser("administrator", password=PASSWORD)


@pytest.fixture
def signed_in(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def run_jobs(db, django_capture_on_commit_callbacks):
    """Run every queued job, and those that they queue, in this process."""
    from annotation.jobs.runner import run_due_jobs

    def run():
        jobs = {}
        while True:
            with django_capture_on_commit_callbacks(execute=True):
                ran = run_due_jobs("tests", raise_bugs=True)
            if not ran:
                return list(jobs.values())
            jobs |= {job.pk: job for job in ran}

    return run


@pytest.fixture
def rows_a_step(monkeypatch):
    """Hold jobs' steps to one size, whatever time they take."""

    def hold(rows):
        for name in ("FIRST_ROWS", "FEWEST_ROWS", "MOST_ROWS"):
            monkeypatch.setattr(f"annotation.jobs.pace.{name}", rows)

    return hold
