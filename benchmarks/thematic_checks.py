"""On the coded sets: the thematic method's speed and pruning, and what words do for the default."""

from functools import cache
from time import perf_counter
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks import coding_sets
from classifier import Dictionary, train
from classifier.examples import TrainingSet
from classifier.methods import create
from classifier.methods.base import Context
from classifier.methods.thematic import Thematic
from classifier.text import guess_language
from classifier.text.identity import fold
from workbooks.dictionaries import read_dictionary

MOST_ASKED = 3000
PRUNING_SETS = ("assets", "procurement", "diagnoses")
PRUNING_ASKED = 400
SIGNAL_SETS = ("assets", "procurement", "diagnoses", "naics", "products")
SIGNAL_FOLDS = 5
RUSSIAN_SETS = ("assets", "procurement", "diagnoses", "products", "goods")


def speed() -> dict[str, Any]:
    """On products, from strings in memory to the top five, over distinct texts that were never seen."""
    name = "products"
    examples, rows = (
        coding_sets.examples_of(name),
        [row.text for row in coding_sets.examples_of(name, "test")],
    )
    distinct = list({fold(text): text for text in rows}.values())
    started = perf_counter()
    model = train(examples, coding_sets.hierarchy_of(name), method="thematic")
    trained = perf_counter()
    found = dict(zip(map(fold, distinct), model.classify(distinct), strict=True))
    rate = len(distinct) / (perf_counter() - trained)
    quality = coding_sets.score(name, [found[fold(text)] for text in rows])
    peer = coding_sets.run_peer("omikuji", name)
    own = {
        "rows_per_s": round(rate),
        "train_s": round(trained - started, 1),
        "top1": quality["top1"],
        "top5": quality["top5"],
    }
    return {
        "thematic": own | {"classify_ratio": round(rate / peer["rows_per_s"], 2)},
        "omikuji": {key: peer[key] for key in own},
    }


def pruning() -> dict[str, Any]:
    figures = {}
    for name in PRUNING_SETS:
        taught, asked, context = _split(name, PRUNING_ASKED)
        method = Thematic().fit_ranks(taught, context)
        pruned = method.rank(asked.texts, 1).positions
        exhaustive = method.set_params(search="exhaustive").rank(asked.texts, 1).positions
        figures[name] = {
            "texts": len(asked),
            "same_answer": round(float(np.mean(pruned == exhaustive)), 3),
            "pruned_top1": _top1(asked, pruned),
            "exhaustive_top1": _top1(asked, exhaustive),
        }
    return figures


def signal() -> dict[str, Any]:
    """Rerank the default method's candidates with the thematic score, by folds within train.csv."""
    figures = {}
    for name in SIGNAL_SETS:
        taught, asked, context = _split(name, MOST_ASKED)
        positions, probabilities = create("default").fit_set(taught, context).rank(asked.texts, 10)
        rows = np.arange(len(asked))
        thematic = (
            Thematic()
            .fit_ranks(taught, context)
            .scores(asked.texts)[rows[:, None], np.maximum(positions, 0)]
            .toarray()
        )
        signals = np.stack([np.log(probabilities + 1e-6), thematic, thematic > 0], axis=2)
        shares = asked.shares_of(rows, positions)
        chosen = np.empty(len(asked), np.int64)
        for part in range(SIGNAL_FOLDS):
            tested = rows % SIGNAL_FOLDS == part
            chosen[tested] = (signals[tested] @ _weights(signals[~tested], shares[~tested])).argmax(axis=1)
        gains = shares[rows, chosen] - shares[:, 0]
        figures[name] = {
            "texts": len(asked),
            "default_top1": _top1(asked, positions[:, :1]),
            "gain": round(float(gains.mean()), 4),
            "standard_error": round(float(gains.std() / np.sqrt(len(gains))), 4),
        }
    return figures


def general() -> dict[str, Any]:
    """The default method's top1 on the Russian sets, without and with the three general dictionaries."""
    dictionaries, figures = general_dictionaries(), {}
    for name in RUSSIAN_SETS:
        examples, hierarchy = coding_sets.examples_of(name), coding_sets.hierarchy_of(name)
        texts = [example.text for example in coding_sets.examples_of(name, "test")]
        figures[name] = {
            key: coding_sets.score(name, train(examples, hierarchy, dictionaries=given).classify(texts))[
                "top1"
            ]
            for key, given in {"without": [], "with": dictionaries}.items()
        }
    return figures


@cache
def general_dictionaries() -> list[Dictionary]:
    return [
        read_dictionary(path) for path in sorted((coding_sets.SHARED / "data" / "dictionaries").glob("ru-*"))
    ]


def _weights(signals: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Of a softmax over each text's candidates."""
    start = np.array([1.0, 0.0, 0.0])
    return minimize(lambda weights: -(shares * log_softmax(signals @ weights, axis=1)).sum(), start).x


def _split(name: str, most_asked: int) -> tuple[TrainingSet, TrainingSet, Context]:
    hierarchy = coding_sets.hierarchy_of(name)
    data = TrainingSet.of(coding_sets.examples_of(name), hierarchy)
    fold_of = data.folds(4)
    asked = np.random.default_rng(0).permutation(np.flatnonzero(fold_of == 0))[:most_asked]
    return (
        data.subset(np.flatnonzero(fold_of)),
        data.subset(asked),
        Context(hierarchy, guess_language(data.texts)),
    )


def _top1(asked: TrainingSet, positions: np.ndarray) -> float:
    return round(float(asked.shares_of(np.arange(len(asked)), positions).mean()), 3)
