"""Learning from the examples' context: which columns help, and the reranker that hears those."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.calibration import HeldOutEvidence
from classifier.context import findings
from classifier.context.candidates import Clues
from classifier.context.columns import ContextColumn
from classifier.context.features import ContextFeatures
from classifier.context.findings import Finding
from classifier.context.keys import Key, Successors, successors_in, successors_of
from classifier.context.reranker import ContextReranker
from classifier.context.trials import Trial, Trials
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.known import digests_of
from classifier.methods.base import HeldOut, Method, Progress, Ranking
from classifier.methods.default.confidence import Scaling
from classifier.records import Cells, cells_in, key_of
from classifier.rows import Rows
from classifier.text.identity import fold

FEWEST_QUESTIONS = 30
TRIED_ON = 6000
STANDARD_ERRORS, LEAST_GAIN = 2.5, 0.002
"""A column is heard if it lowers the log loss by so much."""


class LabelledRecords(NamedTuple):
    """The examples, in the order in which they came."""

    texts: list[str]
    cells: Sequence[Cells]
    codes: np.ndarray
    weights: np.ndarray
    shares: sparse.csr_array
    """A 1 at each one's code."""

    @classmethod
    def of(cls, examples: Sequence[Example], columns: Sequence[str], hierarchy: Hierarchy) -> Self:
        examples = [example for example in examples if example.votes > 0 and example.text.strip()]
        codes = np.array([hierarchy.position[example.code] for example in examples], int)
        return cls(
            [example.text for example in examples],
            [cells_in(example.context, columns) for example in examples],
            codes,
            np.array([max(example.votes, 1) for example in examples], np.float32),
            Rows.of_lists(codes[:, None]).matrix(len(hierarchy)),
        )


def learn_context(
    examples: Sequence[Example],
    columns: Sequence[str],
    keys: Mapping[str, Key],
    method: Method,
    data: TrainingSet,
    progress: Progress,
) -> tuple[ContextReranker | None, dict[str, Any]]:
    """The reranker, unless no column helps, and a report. `method` has learned the examples as `data`."""
    hierarchy = method.context_.hierarchy
    spelling = {fold(name): name for name in reversed([*columns, *keys])}
    columns = list(dict.fromkeys(spelling[fold(name)] for name in [*columns, *keys]))
    successors = successors_in({spelling[fold(name)]: key for name, key in keys.items()}, hierarchy)
    records = LabelledRecords.of(examples, columns, hierarchy)
    found, readable = _looked_over(records, columns, hierarchy)
    trials = _trials(records, readable, {}, method, data)
    plain = None
    if readable and len(trials.rows) >= FEWEST_QUESTIONS:
        every = ceil(len(trials.rows) / TRIED_ON)
        plain = trials.run([], every)
        for done, column in enumerate(readable):
            progress(0.7 * done / len(readable))
            found[column.name] = _judged(found[column.name], plain, trials.run([column.name], every), records)
    heard = [column for column in readable if found[column.name].used]
    for name in successors:
        found[name] = found[name] if found[name].used else found[name]._replace(verdict=findings.KEYED)
    report: dict[str, Any] = {"columns": [finding._asdict() for finding in found.values()]}
    if not heard and not successors:
        return None, report
    progress(0.7)
    if successors or heard != readable:
        del trials
        trials = _trials(records, heard, successors, method, data)
    reranker, trial = _reranker(trials, records, successors, method, data)
    if trial:
        report["top1"] = trial.right().mean().item()
        report["top1_by_name"] = trials.by_name().right().mean().item()
    return reranker, report


def _looked_over(
    records: LabelledRecords, columns: list[str], hierarchy: Hierarchy
) -> tuple[dict[str, Finding], list[ContextColumn]]:
    """What can be said without a trial, and the columns that are worth one."""
    found, readable = {}, []
    codes = [hierarchy.codes[position] for position in records.codes]
    for name in columns:
        pairs = [
            (cells[name], code) for cells, code in zip(records.cells, codes, strict=True) if name in cells
        ]
        if not pairs:
            found[name] = Finding(name, "", findings.EMPTY)
            continue
        column = ContextColumn.of(name, [cell for cell, _ in pairs])
        repeats = findings.repeats_answer(pairs, hierarchy)
        found[name] = Finding(name, column.kind, findings.REPEATS if repeats else findings.UNTRIED)
        readable += [column] * (not repeats)
    return found, readable


def _judged(finding: Finding, plain: Trial, trial: Trial, records: LabelledRecords) -> Finding:
    saved = plain.losses() - trial.losses()
    helps = saved.mean() > max(STANDARD_ERRORS * saved.std() / np.sqrt(len(saved)), LEAST_GAIN)
    rows = zip(records.cells, records.texts, records.codes.tolist(), strict=True)
    triples = [(cells[finding.column], text, code) for cells, text, code in rows if finding.column in cells]
    verdict = findings.GIVES_AWAY if findings.gives_answer_away(triples) else findings.HELPS
    gain = (trial.right().mean() - plain.right().mean()).item()
    return finding._replace(verdict=verdict if helps else findings.USELESS, gain=round(gain, 4))


def _trials(
    records: LabelledRecords,
    columns: list[ContextColumn],
    successors: Successors,
    method: Method,
    data: TrainingSet,
) -> Trials:
    features = ContextFeatures.of(columns, records.texts, records.cells, method.context_)
    names = features.names_of(records.texts)
    by_name = Ranking(*(part[names] for part in _held_out(features, method.held_out_, data)))
    clues = Clues(
        features.read(records.texts, names, records.cells), by_name, successors_of(successors, records.cells)
    )
    return Trials(method.context_, features, clues, names, records.shares, records.weights)


def _held_out(features: ContextFeatures, held_out: HeldOut, data: TrainingSet) -> Ranking:
    """By the names' features."""
    names = features.names_of(data.texts)[held_out.rows]
    shape = len(features.names), held_out.ranking.positions.shape[1]
    found = Ranking(np.full(shape, -1, np.int32), np.zeros(shape, np.float32))
    found.positions[names], found.probabilities[names] = held_out.ranking
    return found


def _reranker(
    trials: Trials, records: LabelledRecords, successors: Successors, method: Method, data: TrainingSet
) -> tuple[ContextReranker, Trial | None]:
    context, features = method.context_, trials.features
    counts, overall = trials.counts(slice(None))
    heard, trial = features.column_names, None
    if len(trials.rows) >= FEWEST_QUESTIONS:
        network, trial = trials.final(heard)
    else:
        network = trials.neutral()
    columns = list(dict.fromkeys([*heard, *successors]))
    keys = (key_of(*record, columns) for record in zip(records.texts, records.cells, strict=True))
    digests, record_of, counts_of = np.unique(digests_of(keys), return_inverse=True, return_counts=True)
    agreed = np.full(len(digests), -1, np.int32)
    agreed[record_of] = records.codes
    agreed[record_of[agreed[record_of] != records.codes]] = -1
    # Only a record that is not among the examples can be `auto`, so only such ones are evidence.
    evidence = [
        _evidence(trials, trial, records, counts_of[record_of] == 1, known) for known in (False, True)
    ]
    held_out = _held_out(features, method.held_out_, data)
    parts = features, successors, counts, overall, network, held_out, digests, agreed, evidence
    return ContextReranker(context, *parts), trial


def _evidence(
    trials: Trials, trial: Trial | None, records: LabelledRecords, single: np.ndarray, known: bool
) -> HeldOutEvidence:
    asked = np.zeros(0, int)
    ranking = Ranking(np.zeros((0, 1), int), np.zeros((0, 1)))
    if trial:
        # A name whose other rows agree is never `auto`: it is `known`, or else its context contradicts them.
        asked = np.flatnonzero(
            (trials.known == known) & ((trials.contested() & single[trials.rows]) | ~trials.known)
        )
        ranking = Scaling().ranking(trial.codes[asked], trial.chances[asked], 5)
    labelled = TrainingSet(records.texts, records.shares, [])
    return HeldOutEvidence.of(HeldOut(trials.rows[asked], ranking), labelled, trials.hierarchy)
