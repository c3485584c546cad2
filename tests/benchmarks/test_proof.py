import numpy as np

from benchmarks.proof import CodedFile, simulate
from classifier.proof.terms import Proof


def simulated(seed, resemblance, shift):
    random = np.random.default_rng(seed)
    odds = random.normal(1, 2, 500)
    confidence, chance = (1 / (1 + np.exp(-each)) for each in (odds, odds + shift))
    sure = (confidence > 0.9) & (resemblance == "alike")
    file = CodedFile(confidence, random.random(500) < chance, random.geometric(0.3, 500), sure)
    return simulate(file, Proof(resemblance), held_out=5000, precision=0.95, runs=1)


def test_the_interval_covers_the_truth_and_auto_keeps_its_promise():
    """On files where the model is right as often as it thinks, far less often, and more often."""
    kinds = [("alike", 0), ("unlike", -1.5), ("unlike", 1)] * 33
    runs = [simulated(seed, *kind) for seed, kind in enumerate(kinds)]
    mean = {figure: np.mean([run[figure] for run in runs]) for figure in runs[0]}
    assert min(mean["rows_last"], mean["money_last"], mean["kept"]) >= 0.93
    assert mean["width"] < 0.25 and mean["checks"] < 60
