"""Whether a newly trained model is clearly worse than the one in use."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import Any

from classifier.calibration import HeldOutEvidence
from classifier.examples import Example
from classifier.text.identity import fold

WORSE_BY_SHARE = 0.02
WORSE_BY_ERRORS = 2.33
"""In standard errors: chance alone gets this far once in a hundred trainings."""


def compare(new: HeldOutEvidence, old: HeldOutEvidence, examples: Iterable[Example]) -> dict[str, Any] | None:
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
