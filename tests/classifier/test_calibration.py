import numpy as np
import pytest

from classifier.calibration import HeldOutEvidence, calibration_error, independence, wilson


def evidence(confidence, right, weights=None):
    texts, confidence, right = [""] * len(right), np.array(confidence, float), np.array(right, bool)
    return HeldOutEvidence(
        texts,
        texts,
        texts,
        confidence,
        right,
        right,
        confidence,
        np.ones(len(right)) if weights is None else weights,
    )


@pytest.mark.parametrize(("right", "taken", "bound"), [(81, 263, 0.2553), (15, 148, 0.0624), (0, 20, 0)])
def test_wilsons_bound(right, taken, bound):
    assert wilson(right / taken, taken)[0] == pytest.approx(bound, abs=1e-4)


@pytest.mark.parametrize(("texts", "threshold"), [(0, None), (51, None), (52, 0.99)])
def test_a_flawless_run_must_be_long_enough(texts, threshold):
    # n / (n + 1.645²) passes 0.95 at n = 52.
    assert evidence([0.99] * texts, [True] * texts).threshold_for(0.95) == threshold


def test_the_threshold_stops_before_errors_begin():
    found = evidence([0.99] * 200 + [0.9] * 100 + [0.8] * 100, [True] * 350 + [False] * 50)
    assert found.threshold_for(0.95) == 0.9
    assert found.figures() == pytest.approx(
        {"texts": 400, "top1": 0.875, "top5": 0.875, "ece": 0.105, "auto": 0.75, "auto_right": 1}
    )
    assert [point[:3] for point in found.curve()] == [(0.99, 0.5, 1), (0.9, 0.75, 1), (0.8, 1, 0.875)]


def test_easy_texts_do_not_carry_doubtful_ones():
    found = evidence([0.99] * 1000 + [0.2] * 10, [True] * 1000 + [False] * 10)
    assert found.threshold_for(0.95) == pytest.approx(0.75)


def test_variants_of_one_product_do_not_vouch_for_other_names():
    texts = [f"Штора {width} см" for width in range(400)] + ["Кисть"] * 100
    weights = independence(texts, ["curtains"] * 400 + [str(code) for code in range(100)])
    assert (weights[0], weights[-1]) == (0.05, 1)
    confidence, right = [0.99] * 400 + [0.9] * 100, [True] * 490 + [False] * 10
    assert evidence(confidence, right).threshold_for(0.95) == 0.9
    assert evidence(confidence, right, weights).threshold_for(0.95) == 0.99


def test_the_target_holds_on_new_texts():
    random = np.random.default_rng(0)
    reached = []
    for _ in range(100):
        confidence = random.beta(2, 0.5, 1500)
        threshold = evidence(confidence, random.random(1500) < confidence**1.5).threshold_for(0.95)
        reached.append(np.mean(confidence[confidence >= threshold] ** 1.5) >= 0.95)
    assert np.mean(reached) >= 0.88


def test_calibration_error():
    assert calibration_error(np.array([0.9, 0.9, 0.2, 1.0]), np.array([1, 0, 0, 1])) == pytest.approx(0.25)
