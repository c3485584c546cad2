"""The compiled loops, each against a plain calculation of the same thing."""

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize

from classifier import Hierarchy
from classifier.methods.base import Context
from classifier.methods.default import alignment
from classifier.methods.default.network import Network
from classifier.methods.default.packed import Packed
from classifier.methods.default.reader import FeatureReader
from classifier.methods.default.signals import Candidates
from classifier.methods.default.strongest import Pool, best_matches, strongest, take_best
from classifier.methods.default.svm import fit_svms
from classifier.rows import Rows


def random_rows(rows, columns, seed=0):
    return sparse.random_array((rows, columns), density=0.3, format="csr", dtype=np.float32, rng=seed)


def test_best_matches_are_the_largest_products():
    queries, index = random_rows(20, 30), random_rows(30, 50, seed=1)
    found, scores = best_matches(Rows.of(queries), Rows.of(index), 50, 4)
    products = (queries @ index).toarray()
    assert found.tolist() == np.argsort(-products)[:, :4].tolist()
    assert scores == pytest.approx(-np.sort(-products)[:, :4], abs=1e-5)


@pytest.mark.parametrize("size", [0, 3, 20, 37, 500])
@pytest.mark.parametrize("distinct", [1, 4, 10_000])
def test_the_best_of_a_pool_come_in_the_order_of_a_stable_sort(size, distinct):
    values = np.random.default_rng(size).integers(0, distinct, size).astype(np.float32) - 2
    pool, best, scores = Pool.of(size), np.full(20, -1, np.int32), np.zeros(20, np.float32)
    pool.columns[:size], pool.values[:size] = np.arange(size), values
    take_best(pool, size, best, scores)
    order = np.argsort(-values, kind="stable")[:20]
    assert best.tolist() == [*order, *[-1] * (20 - len(order))]
    assert scores[: len(order)].tolist() == values[order].tolist()


def test_the_strongest_weights_survive_pruning_and_packing():
    kept = strongest(sparse.csr_array(np.array([[0.1, -0.9, 0.5, 0.2], [0.001, 0, 0, 1.5]])), 2, least=0.01)
    packed = Packed.of(kept)
    columns = [packed.column(column, np.arange(2)) for column in range(4)]
    assert np.transpose(columns) == pytest.approx(np.array([[0, -0.9, 0.5, 0], [0, 0, 0, 1.5]]), abs=1e-3)


def test_an_svm_minimises_the_squared_hinge_loss():
    vectors = random_rows(40, 25).toarray()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    costs = np.where(np.arange(40) < 10, 1.0, -0.5)

    def loss(weights):
        shortfall = np.where(costs > 0, 1 - vectors @ weights, vectors @ weights)
        return weights @ weights / 2 + np.abs(costs) @ np.maximum(shortfall, 0) ** 2

    found = fit_svms(Rows.of(sparse.csr_array(vectors)), 25, Rows.of(sparse.csr_array(costs[None])))
    assert loss(found.toarray()[0]) == pytest.approx(minimize(loss, np.zeros(25)).fun, rel=0.02)


@pytest.mark.parametrize(
    ("text", "other", "least", "most"),
    [
        ("столы белые", "белый стол", 0.99, 1.01),
        ("монитор", "мониторинг", 0.5, 0.9),
        ("стол", "принтер", 0, 0),
        ("250", "2500", 0, 0),
    ],
)
def test_likeness_forgives_order_and_endings_but_not_digits(text, other, least, most):
    _, encoded = FeatureReader.learn([text, other], [], Context(Hierarchy([]), "ru"))
    measures = alignment.compare(encoded.phrases, encoded.phrases, np.array([[[1]], [[-1]]]))
    assert least <= alignment.likeness(measures[0]).item() <= most
    assert not measures[1].any()


@pytest.fixture
def candidates():
    random = np.random.default_rng(0)
    return Candidates(
        np.zeros((600, 4), int),
        *(random.random(shape, np.float32) for shape in [(600, 4, 6), (600, 3)]),
        list("abcdefghi"),
    )


def test_the_network_is_a_softmax_with_none_of_these(candidates):
    network = Network.untrained(candidates)
    inputs = np.concatenate([candidates.signals, candidates.overall[:, None].repeat(4, axis=1)], axis=2)
    hidden = (inputs - network.centre) * network.scale @ network.weights[:-2] + network.weights[-2]
    powers = np.exp(np.maximum(hidden, 0) @ network.weights[-1])
    assert network.probabilities(candidates) == pytest.approx(
        powers / (1 + powers.sum(axis=1, keepdims=True)), abs=1e-5
    )


def test_the_network_learns_which_candidate_and_whether_any(candidates):
    best, answerable = candidates.signals[:, :, 5].argmax(axis=1), candidates.overall[:, 0] > 0.3
    targets = np.eye(4, dtype=np.float32)[best] * answerable[:, None]
    network = Network.untrained(candidates).fitted(
        candidates, targets, np.tile(np.arange(600), 30), 0.02, 0.0
    )
    chances = network.probabilities(candidates)
    assert np.mean(chances.argmax(axis=1) == best, where=answerable) > 0.9
    assert np.mean((chances.sum(axis=1) > 0.5) == answerable) > 0.95


def test_signals_are_matched_by_name(candidates):
    network, names = Network.untrained(candidates), candidates.names
    usual = candidates.signals.copy()
    usual[:, :, 0] = network.centre[0]
    # «a» is missing, «new» is unknown, and the rest come in another order.
    changed = candidates._replace(
        signals=candidates.signals[:, :, ::-1].copy(), names=[*"fedcb", "new", *"ghi"]
    )
    assert network.matched(names, changed).probabilities(changed) == pytest.approx(
        network.probabilities(candidates._replace(signals=usual)), abs=1e-5
    )
