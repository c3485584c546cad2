"""Keta alone, an adviser alone and both together, with no examples and with all of them."""

import argparse
import os
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

import classifier
from benchmarks import coding_sets
from classifier import Example, Model, Status
from classifier.adviser.advice import DESCRIBE, Advice
from classifier.adviser.consultation import BATCH_SERVICE_NAMES, Consultation
from classifier.adviser.counsel import Counsel
from classifier.adviser.endpoint import Endpoint
from classifier.adviser.exam import exam_paper, held_out_chances, lot, mark, marked_table
from classifier.adviser.folder import AdviceFolder
from classifier.adviser.signals import SIGNALS, SignalTable, chances_in
from classifier.calibration import calibration_error
from classifier.text.identity import fold

SETS = ("procurement", "naics", "diagnoses")
TRAINING_NAMES = 120
"""Asked about with no examples, for the default weights."""


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks advice")
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--advice", type=Path, required=True, help="the folder of requests and replies")
    parser.add_argument("--adviser", help="an endpoint that answers the requests")
    parser.add_argument("--adviser-model", default="")
    parser.add_argument("--names", type=int, default=300, help="test names a set")
    parser.add_argument("--weights", action="store_true", help="fit default weights on the training names")
    options = parser.parse_args(arguments)
    key = os.environ.get("KETA_ADVISER_KEY", "")
    endpoint = Endpoint(options.adviser, options.adviser_model, key) if options.adviser else None
    trials = [Trial(name, options.advice / name, endpoint, options.names) for name in options.sets]
    if waiting := [str(folder) for trial in trials for folder in trial.waiting]:
        return {"waiting": waiting}
    if options.weights:
        return {"weights": default_weights(trials)}
    return {"sets": {trial.name: {mode: trial.figures(mode) for mode in trial.models} for trial in trials}}


def labels_of(examples: Sequence[Example]) -> dict[str, set[str]]:
    labels = defaultdict(set)
    for example in examples:
        labels[fold(example.text)].add(example.code)
    return labels


def sample_of(examples: Sequence[Example], count: int) -> list[Advice]:
    return [
        Advice(text) for text in sorted({fold(e.text): e.text for e in examples}.values(), key=lot)[:count]
    ]


class Trial:
    """Each part has a folder, so that whoever writes its replies sees no label that another part shows."""

    def __init__(self, name: str, folder: Path, endpoint: Endpoint | None, names: int) -> None:
        self.name, self.folder, self.endpoint = name, folder, endpoint
        self.waiting: list[Path] = []
        hierarchy, training = coding_sets.hierarchy_of(name), coding_sets.examples_of(name)
        test = coding_sets.examples_of(name, "test")
        self.test_labels, self.training_labels = labels_of(test), labels_of(training)
        self.models = {"none": classifier.train([], hierarchy), "all": classifier.train(training, hierarchy)}
        size = endpoint.names_a_request if endpoint else BATCH_SERVICE_NAMES
        self.consultations = {mode: Consultation(model, size) for mode, model in self.models.items()}

        self.described = AdviceFolder(folder / "descriptions").advice
        # Once an exam has been set, a change in the method must not add questions to it.
        asked = AdviceFolder(folder / "all-exam").advice or self.described
        paper = exam_paper(self.models["all"], asked)
        parts = {
            "none-test": sample_of(test, names),
            "none-exam": exam_paper(self.models["none"], {}) + sample_of(training, TRAINING_NAMES),
            "all-test": sample_of(test, names),
            "all-exam": [blank for blank in paper if endpoint or not asked or blank.key in asked],
        }
        self._describe(list({each.key: each for part in parts.values() for each in part}.values()))
        if not self.waiting:
            self.advice = {part: self._choose(part, blanks) for part, blanks in parts.items()}

    def figures(self, mode: str) -> dict[str, Any]:
        model, advice = self.models[mode], self.advice[f"{mode}-test"]
        exam = mark(model, [each for each in self.advice[f"{mode}-exam"] if each.line or mode == "all"])
        advised = replace(model, counsel=Counsel(exam, {each.key: each for each in advice}))
        pairs = [(each, self.test_labels[each.key]) for each in advice]
        return {
            "names": len(advice),
            "keta": self._score(model, advice),
            "adviser": {"top1": np.mean([not codes.isdisjoint((a.picks or ())[:1]) for a, codes in pairs])},
            "together": self._score(advised, advice),
            "offered": np.mean([not codes.isdisjoint(each.offered) for each, codes in pairs]),
            "unusable": sum(each.unusable for each in advice),
            "tokens": np.mean([each.tokens for each in advice]),
            "exam": exam.state() | {"evidence": None},
        }

    def _score(self, model: Model, advice: list[Advice]) -> dict[str, Any]:
        found = model.classify([each.text for each in advice])
        hits = [
            [code in self.test_labels[a.key] for code in p.codes] for a, p in zip(advice, found, strict=True)
        ]
        right, auto = (
            np.array([any(row[:1]) for row in hits]),
            np.array([p.status == Status.AUTO for p in found]),
        )
        return {
            "top1": right.mean(),
            "top5": np.mean([any(row) for row in hits]),
            "ece": calibration_error(np.array([each.confidence for each in found]), right),
            "auto": auto.mean(),
            "auto_right": right[auto].mean() if auto.any() else None,
        }

    def _describe(self, blanks: list[Advice]) -> None:
        self.described = self._ask("descriptions", "none", blanks, only=DESCRIBE)

    def _choose(self, part: str, blanks: list[Advice]) -> list[Advice]:
        drafts = [self.described.get(blank.key, blank) for blank in blanks]
        hidden = {blank.key for blank in blanks} if part == "all-exam" else set()
        stored = self._ask(part, part.partition("-")[0], drafts, hidden)
        return [stored.get(draft.key, draft) for draft in drafts]

    def _ask(
        self, part: str, mode: str, drafts: list[Advice], hidden: Container[str] = (), only: str = ""
    ) -> dict[str, Advice]:
        store, consultation = AdviceFolder(self.folder / part), self.consultations[mode]
        while True:
            latest = [
                d for d in consultation.latest(drafts, store.advice) if d.open_step == (only or d.open_step)
            ]
            questions = consultation.questions(latest, hidden)
            if not (questions and self.endpoint):
                break
            for question, reply in self.endpoint.replies(questions):
                store.save(question.answered(reply))
        store.request(questions)
        self.waiting += [store.path] * bool(questions)
        return store.advice


def training_tables(trial: Trial) -> list[tuple[SignalTable, np.ndarray]]:
    tables = []
    for mode, model in trial.models.items():
        advice = [each for each in trial.advice[f"{mode}-exam"] if each.picks is not None and not each.line]
        ranked = chances_in(model.method.rank([each.text for each in advice]), model.hierarchy)
        held_out = held_out_chances(model)
        own = [held_out.get(each.key, chances) for each, chances in zip(advice, ranked, strict=True)]
        tables.append(marked_table(model, advice, own, [trial.training_labels[each.key] for each in advice]))
    return tables


def default_weights(trials: list[Trial]) -> dict[str, float]:
    tables = [table for trial in trials for table in training_tables(trial)]
    width = max(right.shape[1] for _, right in tables)

    def stacked(parts: list[np.ndarray]) -> np.ndarray:
        return np.concatenate([np.insert(p, [p.shape[1]] * (width - p.shape[1]), 0, axis=1) for p in parts])

    whole = SignalTable([], stacked([t.values for t, _ in tables]), stacked([t.present for t, _ in tables]))
    right = stacked([right for _, right in tables])
    weights = whole.fitted(right, np.ones(len(right)), np.zeros(len(SIGNALS)))
    return dict(zip(SIGNALS, weights.round(2).tolist(), strict=True))


def show(figures: dict[str, Any]) -> str:
    if "waiting" in figures:
        return "\n".join(["Put replies.jsonl beside requests.jsonl in these folders:", *figures["waiting"]])
    if "weights" in figures:
        return "\n".join(f'"{signal}": {weight},' for signal, weight in figures["weights"].items())
    columns = ("top1", "top5", "ece", "auto", "auto_right")
    lines = [" " * 14 + "".join(f"{column:>11}" for column in columns)]
    for name, modes in figures["sets"].items():
        for mode, found in modes.items():
            exam = found["exam"]
            lines.append(
                f"{name}, examples: {mode}. {found['names']} names, {found['tokens']:.0f} tokens a name, "
                f"{found['unusable']} unusable, right code offered {found['offered']:.3f}. Exam "
                f"{'passed' if exam['passed'] else 'failed'}: {exam['adviser_right']} of {exam['questions']}."
            )
            for system in ("keta", "adviser", "together"):
                cells = (found[system].get(column) for column in columns)
                row = "".join(" " * 11 if cell is None else f"{cell:>11.3f}" for cell in cells)
                lines.append(f"  {system:<12}{row}".rstrip())
    return "\n".join(lines)
