"""The examples that a method gets wrong most often. Many of them turn out to be wrongly coded."""

from collections import Counter
from typing import Any

import numpy as np

from classifier.evaluation.confusion import label
from classifier.evaluation.experiment import Experiment
from classifier.evaluation.scores import SplitScore

MOST_MISSED = 50


def most_missed(experiment: Experiment, scores: list[SplitScore]) -> list[dict[str, Any]]:
    """By the number of misses, then by how sure the wrong answers were."""
    data, hierarchy = experiment.data, experiment.hierarchy
    rows = np.concatenate([score.rows for score in scores])
    predicted = np.concatenate([score.predicted for score in scores])
    confidence = np.concatenate([score.outcome["confidence"] for score in scores])
    wrong = np.concatenate([score.credit for score in scores]) == 0
    tested, missed = np.bincount(rows), np.bincount(rows, wrong)
    worst = np.lexsort((-np.bincount(rows, wrong * confidence), -missed))[:MOST_MISSED]
    examples = []
    for row in worst[missed[worst] > 0]:
        [(answer, _)] = Counter(predicted[wrong & (rows == row)].tolist()).most_common(1)
        examples.append(
            {
                "text": data.texts[row],
                "given": [label(hierarchy, position) for position in data.shares[[row]].indices],
                "predicted": label(hierarchy, answer) if answer >= 0 else None,
                "missed": int(missed[row]),
                "tested": int(tested[row]),
            }
        )
    return examples
