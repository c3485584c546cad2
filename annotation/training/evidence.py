"""What a model's held-out predictions say of it, and of its labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import TYPE_CHECKING, Any

from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.calibration import Evidence
    from classifier.examples import Example

CONFUSIONS = 10
DISPUTING_CONFIDENCE = 0.9
DISPUTED_PROBABILITY = 0.05
WORSE_BY_SHARE = 0.02
WORSE_BY_ERRORS = 2.33
"""In standard errors: chance alone gets this far once in a hundred trainings."""


def confusions(evidence: "Evidence") -> list[tuple[str, str, int]]:
    """The commonest errors, as the label, the prediction and how many texts."""
    pairs = zip(evidence.given, evidence.predicted, evidence.right.tolist(), strict=True)
    errors = Counter((given, predicted) for given, predicted, right in pairs if predicted and not right)
    return [(given, predicted, count) for (given, predicted), count in errors.most_common(CONFUSIONS)]


def disputes(evidence: "Evidence") -> dict[str, tuple[str, float]]:
    """For texts whose label the model all but rules out: the code that it is sure of, and how sure."""
    strong = (evidence.confidence >= DISPUTING_CONFIDENCE) & (
        evidence.given_probability < DISPUTED_PROBABILITY
    )
    return {
        evidence.texts[row]: (evidence.predicted[row], float(evidence.confidence[row]))
        for row in strong.nonzero()[0].tolist()
    }


def compare(new: "Evidence", old: "Evidence", examples: Iterable["Example"]) -> dict[str, Any] | None:
    """Two models on the texts that both held out, judged by today's labels. None if there are none."""
    labels = defaultdict(set)
    for example in examples:
        labels[fold(example.text)].add(example.code)
    by_new, by_old = (dict(zip(map(fold, each.texts), each.predicted, strict=True)) for each in (new, old))
    shared = by_new.keys() & by_old.keys()
    if not shared:
        return None
    outcomes = Counter((by_new[text] in labels[text], by_old[text] in labels[text]) for text in shared)
    both, gained, lost = outcomes[True, True], outcomes[True, False], outcomes[False, True]
    return {
        "texts": len(shared),
        "top1": (both + gained) / len(shared),
        "other_top1": (both + lost) / len(shared),
        "worse": clearly_worse(gained, lost, len(shared)),
    }


def clearly_worse(gained: int, lost: int, texts: int) -> bool:
    """By McNemar's test, and by enough to matter."""
    return lost - gained > max(WORSE_BY_ERRORS * sqrt(gained + lost), WORSE_BY_SHARE * texts)
