"""Whether `auto` keeps its promise on any file, and whether a file's interval covers the truth."""

import argparse
from collections import defaultdict
from itertools import product
from typing import Any, NamedTuple

import numpy as np

import classifier
from benchmarks import coding_sets
from classifier import Model
from classifier.proof.estimate import Reliability, freshness, is_calibrated
from classifier.proof.plan import ANSWERS_BETWEEN, OpenNames, wanted_check
from classifier.proof.spot_checks import Checked, granted_by, refutes
from classifier.proof.terms import Proof
from classifier.text.identity import fold

SETS = ("assets", "procurement", "diagnoses", "naics", "products", "goods")
SHARING = ("procurement", "products")
"""Both code to ОКПД2."""
RUNS, FILE, FEW = 100, 3000, 10


class CodedFile(NamedTuple):
    confidence: np.ndarray
    right: np.ndarray
    rows: np.ndarray
    sure: np.ndarray
    """By held-out labels, if the file's names pass their test."""


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks proof")
    parser.add_argument("sets", nargs="*", default=SETS, help="the sets to train on")
    parser.add_argument("--runs", type=int, default=RUNS)
    chosen, figures = parser.parse_args(arguments), {}
    for name in chosen.sets:
        model = classifier.train(coding_sets.examples_of(name), coding_sets.hierarchy_of(name))
        for other in SHARING if name in SHARING else [name]:
            figures[f"{name} on {other}"] = measure(model, other, chosen.runs)
        if name in SHARING:
            bare = classifier.train([], model.hierarchy)
            figures[f"no examples on {name}"] = measure(bare, name, chosen.runs)
    return figures


def measure(model: Model, name: str, runs: int) -> dict[str, Any]:
    labels = defaultdict(list)
    for example in coding_sets.examples_of(name, "test"):
        labels[fold(example.text)].append(example)
    texts, survey = [examples[0].text for examples in labels.values()], model.survey()
    found = model.classify(texts, survey=survey)
    right = np.array(
        [p.code in {e.code for e in given} for p, given in zip(found, labels.values(), strict=True)]
    )
    statuses, confidence = np.array([p.status for p in found]), np.array([p.confidence for p in found])
    open_, auto = statuses != "known", statuses == "auto"
    untested = open_ & (confidence >= (model.threshold or np.inf))
    few = [p for at in range(0, min(len(texts), FILE), FEW) for p in model.classify(texts[at : at + FEW])]
    alone = np.array([p.status == "auto" for p in few])
    file = CodedFile(confidence, right, np.array(list(map(len, labels.values()))), auto)
    file = CodedFile(*(part[open_] for part in file))
    return {
        "verdict": survey.resemblance.value,
        **_shares("untested", untested, right),
        **_shares("auto", auto, right),
        **_shares("few", alone, right[: len(few)]),
        **simulate(file, Proof(survey.resemblance), len(model.evidence), model.precision, runs),
    }


def _shares(name: str, taken: np.ndarray, right: np.ndarray) -> dict[str, float | None]:
    return {name: float(taken.mean()), f"{name}_right": float(right[taken].mean()) if taken.any() else None}


def simulate(file: CodedFile, proof: Proof, held_out: int, precision: float, runs: int) -> dict[str, Any]:
    """Each run takes some of the names as a file, and answers checks for as long as the desk asks them."""
    covered, widths, counts, kept, shares = defaultdict(list), [], [], [], []
    for seed in range(runs):
        random = np.random.default_rng(seed)
        chosen = random.permutation(len(file.rows))[: min(FILE, round(0.8 * len(file.rows)))]
        own, money = CodedFile(*(part[chosen] for part in file)), random.lognormal(0, 2, len(chosen))
        for looks, open_, checks, now in _work(own, proof, held_out, precision, random):
            reliability = Reliability(checks, is_calibrated(now, held_out))
            for unit, weights in (("rows", own.rows), ("money", money * own.rows)):
                share = reliability.share_right(own.confidence[open_], weights[open_], weights[~open_].sum())
                assert share is not None
                truth = np.average(own.right | ~open_, weights=weights)
                covered[unit, looks].append(share.low - 1e-9 <= truth <= share.high + 1e-9)
                widths += [share.high - share.low] * ((unit, looks) == ("rows", "last"))
        auto = open_ & _automatic(own, now)
        error = 2 * np.sqrt(precision * (1 - precision) / max(auto.sum(), 1))
        kept.append(not auto.any() or own.right[auto].mean() >= precision - error)
        counts.append(len(checks))
        shares.append(auto.mean())
    coverage = {
        f"{u}_{k}": float(np.mean(covered[u, k])) for u, k in product(("rows", "money"), ("first", "last"))
    }
    averages: dict[str, list[Any]] = {"width": widths, "checks": counts, "checked_auto": shares, "kept": kept}
    return coverage | {name: float(np.mean(values)) for name, values in averages.items()}


def _automatic(file: CodedFile, proof: Proof) -> np.ndarray:
    return (file.sure & (not proof.refuted)) | (file.confidence >= (proof.granted or np.inf))


def _work(file: CodedFile, proof: Proof, held_out: int, precision: float, random: np.random.Generator) -> Any:
    """The state before any check and after the last. Between checks, the most doubtful names are decided."""
    open_ = np.ones(len(file.rows), bool)
    drawn: list[tuple[Checked, int]] = []
    checks: list[Checked] = []
    yield "first", open_, checks, proof
    urgent = np.argsort((file.confidence - 1) * file.rows, kind="stable")
    while True:
        auto, decided = _automatic(file, proof), int((~open_).sum())
        checks = [check._replace(weight=freshness(then, decided)) for check, then in drawn]
        names = OpenNames(file.confidence[open_], file.rows[open_], auto[open_])
        if (wanted := wanted_check(names, checks, precision, is_calibrated(proof, held_out))) is None:
            break
        weights = file.rows * (open_ & wanted.fits(file.confidence, auto))
        at = random.choice(len(weights), p=weights / weights.sum())
        right, open_[at] = bool(file.right[at]), False
        drawn.append(
            (Checked(file.confidence[at], right, wanted.floor, right if auto[at] else None), decided)
        )
        checks = [check for check, _ in drawn]
        proof = proof._replace(refuted=refutes(checks, precision), granted=granted_by(checks, precision))
        open_[urgent[(open_ & ~auto)[urgent]][:ANSWERS_BETWEEN]] = False
    yield "last", open_, checks, proof


def show(figures: dict[str, Any]) -> str:
    columns = list(next(iter(figures.values())))
    lines = [f"| trained and given | {' | '.join(columns)} |", "|---" * (len(columns) + 1) + "|"]
    for name, row in figures.items():
        cells = (f"{value:.3f}" if isinstance(value, float) else value or "" for value in row.values())
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines)
