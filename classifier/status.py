"""The one rule that turns a text's labels and its prediction into its status, code and confidence.

It only compares codes, so they may be strings, as in a model file, or a database's ids.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple, Self

from classifier.prediction import Status

Weighted = Sequence[Any]
"""A code, and its votes or its probability."""

DIFFERENT_LABELS, DISPUTED = "labels", "disputed"


class TextLabels(NamedTuple):
    """What people and files say of one text. A code of None says that none fits."""

    votes: Sequence[Weighted] = ()
    """Each code that a decision or a file gives it."""
    accepted: Sequence[Any] = ()
    """The codes of the decision in force: several, if an adjudicator ruled so."""
    objections: Sequence[Weighted] = ()
    """Codes put against the others in a returned workbook."""
    ruled: bool = False
    dispute: Weighted | None = None
    """The code that a model which had not seen the text is sure of, against its labels.

    With a code of None and `questioned`, the model only doubts them, and the user asked to check such.
    """
    questioned: bool = False
    """A person must look, however sure the model is: a label is out of date, partial or taken back."""
    successors: Sequence[Weighted] = ()
    """The codes into which its labels' codes were split, with those labels' votes."""
    rows_apart: Sequence[Any] = ()
    """The codes of those of its rows that were decided apart."""

    def recoded(self, code_of: Mapping[Any, Any]) -> Self:
        return self._replace(
            votes=tuple((code_of.get(code), votes) for code, votes in self.votes),
            accepted=tuple(map(code_of.get, self.accepted)),
            objections=tuple((code_of.get(code), votes) for code, votes in self.objections),
            dispute=self.dispute and (code_of.get(self.dispute[0]), self.dispute[1]),
            successors=tuple((code_of.get(code), votes) for code, votes in self.successors),
            rows_apart=tuple(map(code_of.get, self.rows_apart)),
        )


UNLABELLED = TextLabels()
NAME_ALONE, CONTEXT, CONTEXT_AND_LABELS, SAME_RECORD = range(4)
"""What a prediction has weighed. The labels are the text's; those of the same record all give its code."""


class RuleEffect(NamedTuple):
    """What the rules say together of one record."""

    rules: tuple[int, ...] = ()
    """The places in the list of those that have a say, the deciding one first."""
    code: Any = None
    """The code that is given."""
    review: bool = False
    limits: tuple[int, ...] = ()
    """The places of those that narrow the choice."""
    allows: Callable[[Any], bool] | None = None

    def narrowed(self, labels: TextLabels) -> TextLabels:
        """Without what the rules forbid. A model that was taught a forbidden code cannot be sure."""
        if labels.accepted or not self.rules:
            return labels
        if self.code is not None:
            return UNLABELLED
        kept = labels._replace(
            votes=self.among(labels.votes),
            objections=self.among(labels.objections),
            successors=self.among(labels.successors),
            dispute=next(iter(self.among([labels.dispute] if labels.dispute else [])), None),
        )
        if labels.votes and not kept.votes:
            return TextLabels(questioned=True)
        return kept._replace(questioned=labels.questioned or self.review)

    def among(self, pairs: Sequence[Weighted]) -> tuple[Weighted, ...]:
        return tuple(pair for pair in pairs if not self.allows or pair[0] is None or self.allows(pair[0]))


NO_EFFECT = RuleEffect()


class Resolution(NamedTuple):
    status: Status
    code: Any
    confidence: float
    conflict: str = ""


def resolve(
    labels: TextLabels,
    ranked: Sequence[Weighted],
    sure: bool,
    current: Container[Any],
    effect: RuleEffect = NO_EFFECT,
    partial: bool = False,
) -> Resolution:
    """People come first, then rules, files and the model. `current` holds the codes still in use."""
    if effect.rules and not labels.accepted:
        if effect.code is not None:
            return Resolution(Status.RULE, effect.code, 1.0)
        allowed = effect.among(ranked)
        labels, ranked, sure = effect.narrowed(labels), allowed, sure and allowed[:1] == tuple(ranked[:1])
    conflict = _conflict(labels, current)
    # The model may question a person's decision, but only another label reopens it.
    if labels.accepted and conflict != DIFFERENT_LABELS:
        code = labels.accepted[0]
        return Resolution(Status.NO_CODE if code is None else Status.DECIDED, code, 1.0, conflict)
    if labels.votes:
        code = labels.accepted[0] if labels.accepted else max(labels.votes, key=lambda pair: pair[1])[0]
        if conflict == DISPUTED and labels.dispute:
            return Resolution(Status.REVIEW, code, 1 - labels.dispute[1], conflict)
        if labels.questioned and labels.dispute and not conflict:
            return Resolution(Status.REVIEW, code, 1 - labels.dispute[1])
        return Resolution(
            Status.REVIEW if conflict or effect.review else Status.KNOWN,
            code,
            shares_of(labels)[code],
            conflict,
        )
    code, confidence = next(iter(offered(ranked, labels.successors, current)), (None, 0.0))
    auto = sure and code is not None and code == ranked[0][0] and not (labels.questioned or conflict)
    return Resolution(status_of(auto, partial), code, confidence, conflict)


def status_of(sure: bool, partial: bool) -> Status:
    """Of a prediction that nothing speaks against. A partial one has a coarser answer as its first code."""
    return (Status.PARTIAL if partial else Status.AUTO) if sure else Status.REVIEW


def in_context(labels: TextLabels, weighed: int, best: Any, sure: bool) -> TextLabels:
    """What a text's labels still say of one row, once its prediction has weighed the row's other columns."""
    if weighed == NAME_ALONE or labels.accepted or labels.objections:
        return labels
    codes = {code for code, _ in labels.votes}
    if weighed == SAME_RECORD and codes != {best} and (best in codes or best in labels.rows_apart):
        return TextLabels(votes=((best, 1),))
    if labels.rows_apart and not codes:
        return UNLABELLED
    if weighed == CONTEXT:
        return labels
    if len(codes) > 1:
        return UNLABELLED if sure and best in codes else TextLabels(objections=labels.votes)
    # The context contradicts the labels, or they have been taken back since the model learned them.
    return labels if codes == {best} or labels.questioned else TextLabels(questioned=True)


def offered(
    ranked: Sequence[Weighted], successors: Sequence[Weighted] | None, current: Container[Any]
) -> list[Any]:
    """The prediction's codes that are still in use or, after a split, only the successors, by their votes."""
    if successors and (votes := {code: count for code, count in successors if code in current}):
        chance = dict.fromkeys(votes, 0.0) | {pair[0]: pair[1] for pair in ranked}
        return [
            [code, chance[code]] for code in sorted(votes, key=lambda code: (-votes[code], -chance[code]))
        ]
    return [pair for pair in ranked if pair[0] in current]


def shares_of(labels: TextLabels) -> dict[Any, float]:
    totals: dict[Any, float] = {}
    for code, votes in (*labels.votes, *labels.objections):
        totals[code] = totals.get(code, 0) + votes
    return {code: votes / sum(totals.values()) for code, votes in totals.items()}


def threshold_within(threshold: float | None, least: float) -> float | None:
    """The confidence from which a text is `auto`, given the evidence's and a sample's; None when none is."""
    return None if threshold is None or least > 1 else max(threshold, least)


def _conflict(labels: TextLabels, current: Container[Any]) -> str:
    codes = {code for code, _ in (*labels.votes, *labels.objections)}
    if codes.difference(labels.accepted) if labels.accepted else (labels.objections or len(codes) > 1):
        return DIFFERENT_LABELS
    disputed = codes and labels.dispute and labels.dispute[0] in current and labels.dispute[0] not in codes
    return DISPUTED if disputed and not labels.ruled else ""
