import numpy as np
import pytest

from annotation.audits import desk_checks


@pytest.fixture(autouse=True)
def seeded_checks(monkeypatch):
    generator = np.random.default_rng(0)
    monkeypatch.setattr(desk_checks, "generator", lambda: generator)
