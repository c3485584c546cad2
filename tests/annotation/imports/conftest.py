import pytest

from annotation.jobs.run import Run
from tests.builders import make_project


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def interrupt(monkeypatch, rows_a_step):
    """Call `action` once, just before the job's step of this number."""
    rows_a_step(8)

    def before_step(number, action):
        step, steps = Run.step, iter(range(1000))

        def counted(run, *cursor):
            if next(steps) == number:
                action(run.job)
            return step(run, *cursor)

        monkeypatch.setattr(Run, "step", counted)

    return before_step
