import numpy as np
import pytest

from classifier.proof.estimate import Reliability, measured
from classifier.proof.spot_checks import Checked, granted_by, refutes, thresholds_for


def checks(right, confidence=0.99, **more):
    return [Checked(confidence, bool(each), **more) for each in right]


def test_the_thresholds_follow_the_target():
    assert thresholds_for(0.95) == [0.75, 0.9, 0.97]


def test_a_threshold_is_granted_moved_and_withdrawn():
    sure = checks([True] * 90)
    assert granted_by(sure[:60], 0.95) is None and granted_by(sure, 0.95) == 0.75
    assert granted_by(sure + checks([False] * 6, 0.8), 0.95) == 0.9
    assert granted_by(sure + checks([False] * 6), 0.95) is None


def test_checks_prove_nothing_below_where_they_were_drawn():
    assert granted_by(checks([True] * 90, floor=0.9), 0.95) == 0.9
    assert granted_by(checks([True] * 90, coarse=True), 0.95) is None


@pytest.mark.parametrize(("errors", "refuted"), [(1, False), (3, True)])
def test_only_errors_among_automatic_rows_refute(errors, refuted):
    right = [False] * errors + [True] * 10
    assert refutes([Checked(0.99, each, unattended=each) for each in right], 0.95) is refuted
    assert not refutes(checks(right), 0.95)


@pytest.mark.parametrize(("precision", "least", "most"), [(0.949, 0, 10), (0.99, 90, 100)])
def test_looking_again_and_again_seldom_proves_a_false_target(precision, least, most):
    runs = [checks(right) for right in np.random.default_rng(0).random((100, 400)) < precision]
    assert least <= sum(any(granted_by(run[:n], 0.95) for n in range(60, 401, 20)) for run in runs) <= most


@pytest.mark.parametrize(
    ("right", "checked", "population", "expected"),
    [
        (95, 100, 10**9, (0.8882, 0.9785)),  # Wilson's interval, as tables give it
        (20, 20, np.inf, (0.8389, 1)),
        (10, 20, 21, (0.4512, 0.5488)),  # as 400 rows of an endless population
        (18, 20, 20, (0.9, 0.9)),
    ],
)
def test_measured(right, checked, population, expected):
    assert measured(right, checked, population)[1:] == pytest.approx(expected, abs=1e-4)


def test_checks_correct_the_confidence_and_so_the_decisions_left():
    found = Reliability(checks([True, False] * 200, 0.9))
    confidence, rows = np.full(1000, 0.9), np.ones(1000)
    share = found.share_right(confidence, rows, settled=1000)
    assert share.low < 0.75 < share.high < share.low + 0.08
    # 500 rows are wrong and 100 may be, and every second decision mends one.
    assert found.decisions_until(0.95, confidence, rows, settled=1000) == pytest.approx(800, abs=15)
