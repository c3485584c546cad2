"""Keta's five promises, held against random histories. CONTRIBUTING.md says how to run and extend this."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.promises import workers
from tests.promises.rules.archive import ArchiveRules
from tests.promises.rules.codes import CodeRules
from tests.promises.rules.context import ContextRules
from tests.promises.rules.downloads import DownloadRules
from tests.promises.rules.firm_rules import FirmRuleRules
from tests.promises.rules.jobs import JobRules
from tests.promises.rules.signatures import SignatureRules
from tests.promises.rules.spot_checks import SpotCheckRules


class Promises(
    SpotCheckRules,
    SignatureRules,
    ArchiveRules,
    CodeRules,
    ContextRules,
    DownloadRules,
    FirmRuleRules,
    JobRules,
):
    pass


@pytest.mark.parametrize("number", os.environ.get("PROMISES_SEEDS", "1").split())
def test_promises(number, transactional_db, monkeypatch, rows_a_step):
    # So that a handful of names makes a bulk action large, and a job long.
    monkeypatch.setattr("annotation.review.bulk.AT_ONCE", 2)
    monkeypatch.setattr("annotation.imports.job_kinds.LARGE_BYTES", 150)
    monkeypatch.setattr("annotation.jobs.run.Run.step", workers.step)
    rows_a_step(3)
    limits = settings(
        max_examples=int(os.environ.get("PROMISES_RUNS", 20)),
        stateful_step_count=25,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, *([Phase.shrink] if os.environ.get("PROMISES_SHRINK") else [])],
    )
    run_state_machine_as_test(seed(int(number))(Promises), settings=limits)
