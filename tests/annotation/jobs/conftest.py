import pytest

from annotation.jobs.kinds import KINDS


@pytest.fixture(autouse=True)
def own_handlers(db):
    """Kinds of job that a test registers are forgotten after it."""
    before = dict(KINDS)
    yield
    KINDS.clear()
    KINDS.update(before)
