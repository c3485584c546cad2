"""What an experiment found, as JSON."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from statistics import median
from typing import Any

import numpy as np

from classifier.evaluation import uncertainty
from classifier.evaluation.confusion import confused_pairs, label, readable_matrix, whole_if_so
from classifier.evaluation.experiment import Experiment, SplitOutcome
from classifier.evaluation.missed import most_missed
from classifier.evaluation.scores import CodeFigures, SplitScore, confusion_of, figures
from classifier.evaluation.sweeps import curves
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Progress, ignore_progress, part_of

Report = dict[str, Any]


def evaluate(experiment: Experiment, methods: Iterable[str], progress: Progress = ignore_progress) -> Report:
    """Run a whole experiment at once. A method's refusal ends it."""
    steps = experiment.steps(methods)
    outcomes = []
    for done, (method, split) in enumerate(steps):
        outcome = experiment.run(method, split, part_of(progress, done / len(steps), (done + 1) / len(steps)))
        if error := outcome.get("error"):
            raise InputError(error["template"], **error["values"])
        outcomes.append(outcome)
        progress((done + 1) / len(steps))
    return build_report(experiment, outcomes)


def build_report(experiment: Experiment, outcomes: Iterable[SplitOutcome]) -> Report:
    """The outcomes may be those of an unfinished experiment."""
    by_method: dict[str, dict[int, SplitScore]] = defaultdict(dict)
    failures = {}
    for outcome in outcomes:
        if outcome["fingerprint"] != experiment.fingerprint:
            raise InputError(gettext_noop("The examples changed during the experiment. Start it again."))
        if "error" in outcome:
            failures[outcome["method"]] = outcome["error"]
        else:
            by_method[outcome["method"]][outcome["split"]] = SplitScore.of(experiment, outcome)
    results = [
        {"method": method, **_result(experiment, [scores[split] for split in sorted(scores)])}
        for method, scores in by_method.items()
        if method not in failures
    ]
    best = max(results, key=lambda result: (result["accuracy"], result["macro_f1"]), default=None)
    for result in results:
        result["best"] = result is best
        result["against_best"] = None
        if best and result is not best:
            result["against_best"] = _compared(
                experiment, by_method[result["method"]], by_method[best["method"]]
            )
    return {
        "protocol": asdict(experiment.protocol),
        "language": experiment.context.language,
        "texts": len(experiment.data),
        "codes": len(np.unique(experiment.data.shares.indices)),
        "best": best and best["method"],
        "methods": results,
        "failures": [{"method": method, **error} for method, error in failures.items()],
        "curves": curves(results),
    }


def _result(experiment: Experiment, scores: list[SplitScore]) -> dict[str, Any]:
    found = figures(experiment, scores)
    values = {name: _share(figure[0]) for name, figure in found.items()}
    by_split = [float(score.credit.mean()) for score in scores]
    texts = len(np.unique(np.concatenate([score.rows for score in scores])))
    confusion = confusion_of(experiment, scores)
    return {
        **values,
        "intervals": {name: uncertainty.interval(values[name], found[name][1:], texts) for name in found},
        "sd": uncertainty.deviation(by_split),
        "mean_interval": uncertainty.interval_of_mean(values["accuracy"], by_split),
        "splits": by_split,
        "train_seconds": median(score.outcome["train_seconds"] for score in scores),
        "test_seconds": median(score.outcome["test_seconds"] for score in scores),
        "confusion": readable_matrix(confusion, experiment.hierarchy),
        "confused": confused_pairs(confusion, experiment.hierarchy),
        "missed": most_missed(experiment, scores),
        "by_code": _by_code(experiment, scores),
    }


def _by_code(experiment: Experiment, scores: list[SplitScore]) -> list[dict[str, Any]]:
    codes = CodeFigures.of(experiment, scores)
    measured = codes.by_code()
    return [
        label(experiment.hierarchy, position)
        | {"texts": whole_if_so(codes.given[0, column])}
        | {name: _share(values[0, column]) for name, values in measured.items()}
        for column, position in enumerate(codes.positions)
    ]


def _compared(
    experiment: Experiment, own: dict[int, SplitScore], best: dict[int, SplitScore]
) -> dict[str, Any] | None:
    shared = sorted(own.keys() & best.keys())
    if not shared:
        return None
    ours, theirs = (figures(experiment, [scores[split] for split in shared]) for scores in (own, best))
    difference = ours["accuracy"] - theirs["accuracy"]
    interval, p_value = uncertainty.paired(float(difference[0]), difference[1:])
    by_text = np.concatenate([own[split].credit - best[split].credit for split in shared])
    return {
        "difference": round(float(difference[0]), 6),
        "interval": interval,
        "p_value": p_value,
        "significant": p_value < 0.05,
        "wins": int((by_text > 0).sum()),
        "losses": int((by_text < 0).sum()),
    }


def _share(value: float) -> float:
    """Votes are kept in single precision, so the digits past the sixth are noise."""
    return round(float(value), 6)
