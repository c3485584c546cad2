"""The exam that an adviser sits before its advice counts, and that sets the weight of what it says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from classifier.adviser.advice import Advice
from classifier.adviser.prompts import leaves_of
from classifier.adviser.signals import (
    DEFAULT_WEIGHTS,
    ELSEWHERE,
    SIGNALS,
    Chances,
    SignalTable,
    chances_in,
    signals_of,
    vector_of,
)
from classifier.calibration import HeldOutEvidence, independence
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Ranking
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.model import Model

NAMES, FEWEST_NAMES, MOST_MARKED = 150, 30, 2000
LINES = 40
PASS_ON_NAMES, PASS_ON_LINES = 0.4, 0.7
"""Of the questions whose answer was among the candidates. A guess is right about once in ten."""
FOLDS = 5


@dataclass(frozen=True)
class Exam:
    on_labels: bool
    """Otherwise it was on the rubricator's own lines."""
    questions: int
    unusable: int
    adviser_right: int
    passed: bool
    own_right: int | None = None
    together_right: int | None = None
    weights: dict[str, float] = field(default_factory=lambda: dict(DEFAULT_WEIGHTS))
    evidence: HeldOutEvidence | None = None
    """The joint answers, each by weights fitted without it: the only ground for an advised `auto`."""

    def state(self) -> dict[str, Any]:
        state = asdict(self)
        if self.evidence:
            state["evidence"] = {name: np.asarray(part).tolist() for name, part in state["evidence"].items()}
        return state

    @classmethod
    def restored(cls, state: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {name: np.array(part) for name, part in (state["evidence"] or {}).items()}
        return replace(cls(**state), evidence=HeldOutEvidence(**parts) if parts else None)


def lot(text: str) -> bytes:
    """An order that looks random, and that a retraining does not change."""
    return blake2b(fold(text).encode(errors="replace"), digest_size=8).digest()


def held_out_chances(model: "Model") -> dict[str, Chances]:
    """By folded text: what a model that had not seen the text thought of it."""
    evidence = model.evidence
    ranked = chances_in(Ranking(evidence.positions, evidence.chances), model.method.context_.hierarchy)
    return dict(zip(map(fold, evidence.texts), ranked, strict=False))


def doubtful_labelled(model: "Model") -> list[str]:
    """Held-out names that are like those on which advice is sought: the model was not sure of them."""
    evidence, threshold = model.evidence, model.threshold or np.inf
    rows = np.flatnonzero(evidence.confidence[: len(evidence.positions)] < threshold)
    texts = sorted((evidence.texts[row] for row in rows), key=lot)
    labels = model.known.find([fold(text) for text in texts])
    return [text for text, said in zip(texts, labels, strict=True) if said.votes]


def exam_paper(model: "Model", advice: Mapping[str, Advice]) -> list[Advice]:
    """The questions, unanswered. Names that were advised on and then labelled come first, being free."""
    names = doubtful_labelled(model)
    if len(names) < FEWEST_NAMES and (lines := line_questions(model.hierarchy)):
        return lines
    free = [name for name in names if fold(name) in advice and not advice[fold(name)].open_step]
    rest = sorted(names, key=lambda name: fold(name) not in advice)
    return [
        Advice(name) for name in list(dict.fromkeys(free + rest))[: min(max(NAMES, len(free)), MOST_MARKED)]
    ]


def line_questions(hierarchy: Hierarchy) -> list[Advice]:
    return [Advice(title, title, line=True) for title in _lines(hierarchy)]


def current_exam(model: "Model", advice: Mapping[str, Advice]) -> Exam | None:
    """Marked on the answers at hand, which a retraining may have thinned out. None if they are too few."""
    for paper in (exam_paper(model, advice), line_questions(model.hierarchy)):
        found = (advice.get(blank.key, blank) for blank in paper)
        answers = [each for each in found if not (each.open_step or each.outdated(model.hierarchy))]
        if paper and len(answers) >= min(FEWEST_NAMES, len(paper)):
            return mark(model, answers)
    return None


def answer_to(line: Advice, hierarchy: Hierarchy) -> str:
    return _lines(hierarchy)[line.text]


def mark(model: "Model", answers: Sequence[Advice]) -> Exam:
    usable = [each for each in answers if each.picks is not None]
    counts = len(answers), len(answers) - len(usable)
    is_answered = 2 * len(usable) > len(answers)
    if any(each.line for each in answers):
        hits = sum(answer_to(each, model.hierarchy) in (each.picks or ())[:1] for each in usable)
        return Exam(False, *counts, hits, passed=is_answered and hits >= PASS_ON_LINES * len(usable))
    if not usable:
        return Exam(True, *counts, 0, passed=False)

    keys, held_out = [each.key for each in usable], held_out_chances(model)
    labels = [{code for code, _ in each.votes} for each in model.known.find(keys)]
    own = [held_out[key] for key in keys]
    table, right = marked_table(model, usable, own, labels)
    start, fold_of = vector_of(DEFAULT_WEIGHTS), np.arange(len(usable)) % FOLDS
    chances = np.zeros(right.shape)
    for part in range(FOLDS):
        chances[fold_of == part] = table.chances(table.fitted(right, fold_of != part, start))[fold_of == part]
    evidence = _evidence([each.text for each in usable], table.ranked(chances), labels)

    pairs = list(zip(usable, labels, strict=True))
    hits = sum(not codes.isdisjoint((each.picks or ())[:1]) for each, codes in pairs)
    answerable = sum(not codes.isdisjoint(each.offered) for each, codes in pairs)
    own_right = sum(next(iter(ours), None) in codes for ours, codes in zip(own, labels, strict=True))
    together = int(evidence.right.sum())
    passed = is_answered and hits >= max(PASS_ON_NAMES * answerable, 1) and together >= own_right
    fitted = table.fitted(right, np.ones(len(usable)), start).round(3).tolist()
    weights = dict(zip(SIGNALS, fitted, strict=True))
    return Exam(True, *counts, hits, passed, own_right, together, weights, evidence)


def marked_table(
    model: "Model", advice: Sequence[Advice], own: Sequence[Chances], labels: Sequence[set[str]]
) -> tuple[SignalTable, np.ndarray]:
    """The names' signals, as if the model had not seen their labels, and which candidates are right."""
    uses = Counter(model.evidence.given)
    given = dict(zip(map(fold, model.evidence.texts), model.evidence.given, strict=True))
    names = []
    for each, ours in zip(advice, own, strict=True):
        others = {code: uses[code] - (given.get(each.key) == code) for code in (*ours, *each.offered)}
        names.append(signals_of(each, ours, model.hierarchy, others))
    table = SignalTable.of(names)
    right = np.zeros(table.present.shape, bool)
    right[table.present] = [
        code in wanted or (code == ELSEWHERE and wanted.isdisjoint(codes))
        for codes, wanted in zip(table.codes, labels, strict=True)
        for code in codes
    ]
    return table, right


def _evidence(texts: list[str], ranked: list[Chances], labels: list[set[str]]) -> HeldOutEvidence:
    predicted, pairs = [next(iter(each), "") for each in ranked], list(zip(ranked, labels, strict=True))
    return HeldOutEvidence(
        texts=texts,
        given=[min(codes, default="") for codes in labels],
        predicted=predicted,
        confidence=np.array([max(each.values(), default=0.0) for each in ranked]),
        right=np.array([code in codes for code, codes in zip(predicted, labels, strict=True)]),
        right_in_five=np.array([not codes.isdisjoint(list(each)[:5]) for each, codes in pairs]),
        given_probability=np.array([sum(each.get(code, 0.0) for code in codes) for each, codes in pairs]),
        independence=independence(texts, predicted),
    )


@lru_cache(maxsize=4)
def _lines(hierarchy: Hierarchy) -> dict[str, str]:
    """Titles that only one narrowest line has, each with its group; in a flat list, with its own code."""
    leaves = leaves_of(hierarchy)
    times = Counter(fold(node.title) for node in leaves)
    answers = {
        node.title: node.parent or node.code
        for node in leaves
        if times[fold(node.title)] == 1 and node.title.strip()
    }
    titles = (title for title, code in answers.items() if code in hierarchy.current_codes)
    return {title: answers[title] for title in sorted(titles, key=lot)[:LINES]}
