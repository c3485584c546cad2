"""Outcomes written by hand, so that a report's figures can be worked out apart from any method."""

from classifier.evaluation import SplitOutcome


def scripted(experiment, method, answer):
    """`answer` gives a text's code, or None."""
    outcomes = []
    for split in range(experiment.protocol.splits):
        _, rows = experiment.rows(split)
        predicted = [
            experiment.hierarchy.position.get(answer(experiment.data.texts[row]), -1) for row in rows
        ]
        outcomes.append(
            SplitOutcome(
                method=method,
                split=split,
                fingerprint=experiment.fingerprint,
                predicted=predicted,
                confidence=[0.5] * len(rows),
                top5=[1.0] * len(rows),
                train_seconds=2.0,
                test_seconds=1.0,
            )
        )
    return outcomes


def first_word(text):
    return text.split()[0]
