"""What a case stores of the status that `classifier.status` gives it."""

from typing import Any, NamedTuple

from annotation.labels.models import Case, without
from annotation.labels.seconds import gain_a_second
from annotation.labels.successors import ProjectCodes
from annotation.labels.verdict import Source, Verdict, votes_of
from classifier.status import NO_EFFECT, UNLABELLED, Resolution, RuleEffect, TextLabels, resolve

State = Case.State
# Named here since looking up an enum's member, for every case of a large project, takes seconds.
PREDICTED = frozenset({State.REVIEW.value, State.AUTO.value, State.PARTIAL.value})
UNANSWERED = frozenset({State.PENDING.value, State.COLLISION.value})


class Facts(NamedTuple):
    """What is known of a case besides its labels. The fields are `Case`'s."""

    rows: int
    amount: float
    given: list[Any]
    dispute: list[Any] | None
    prediction_id: int | None
    refused: list[int] | None = None


class CaseOutcome(NamedTuple):
    """What follows. The fields are `Case`'s."""

    state: str
    code_id: int | None
    confidence: float
    priority: float
    conflict: str
    affected: int
    decision_id: int | None
    first_coder_id: int | None
    successors: list[Any] | None
    split: bool
    differs_from_given: bool
    groups: list[Any] | None = None


def outcome_of(
    facts: Facts,
    verdict: Verdict,
    suggestions: list[Any],
    sure: bool,
    codes: ProjectCodes,
    effect: RuleEffect = NO_EFFECT,
    *,
    partial: bool = False,
) -> CaseOutcome:
    labelled = bool(verdict.claims) and not verdict.outdated
    labels = labels_of(verdict, facts.dispute)
    suggestions, sure = after_refusals(suggestions, sure, facts.refused)
    if facts.refused and not suggestions:
        labels = labels._replace(questioned=True)
    _, code_id, confidence, conflict = found = resolve(
        labels, suggestions, sure, codes.current, effect, partial
    )
    state = state_of(found, effect.narrowed(labels))
    # Labels that a rule has outranked leave the name as open as one that has none.
    labelled &= not effect.rules or state not in (State.RULE, State.REVIEW)
    decided = verdict.decisions if labelled else []
    right = [codes.code_of.get(accepted or 0) for accepted in (verdict.accepted if decided else [code_id])]
    split = len(right) > 1 or any(not decided or claim.code_id != code_id for claim in verdict.own_rows)
    answered = code_id is not None or bool(decided)
    return CaseOutcome(
        state=state,
        code_id=code_id,
        confidence=confidence,
        priority=priority_of(facts, verdict, gain_in(state, confidence, suggestions)),
        conflict=conflict,
        affected=(facts.rows or verdict.file_votes().total() or 1) if labelled else 0,
        decision_id=decided[0].id if decided else None,
        first_coder_id=verdict.first_coder,
        successors=verdict.successors or None,
        split=split,
        differs_from_given=answered and any(code not in right for code, _ in facts.given),
    )


def state_of(found: Resolution, labels: TextLabels) -> str:
    if found.status == State.REVIEW and found.conflict:
        return State.COLLISION.value
    if found.status == State.REVIEW and found.code is None and not labels.questioned:
        return State.PENDING.value
    return found.status.value


def other_codes(verdict: Verdict, outcome: CaseOutcome) -> set[int]:
    code_ids = [*verdict.accepted, *(claim.code_id for claim in verdict.own_rows)]
    code_ids += [group[1] for group in outcome.groups or ()]
    return {code_id for code_id in code_ids if code_id and code_id != outcome.code_id}


def labels_of(verdict: Verdict, dispute: list[Any] | None) -> TextLabels:
    if verdict.outdated:
        return TextLabels(questioned=True, successors=tuple(map(tuple, verdict.successors)))
    apart = tuple(dict.fromkeys(claim.code_id for claim in verdict.own_rows))
    if not verdict.claims:
        if verdict.first_coder:
            return TextLabels(questioned=True)
        return TextLabels(questioned=True, rows_apart=apart) if apart else UNLABELLED
    return TextLabels(
        votes=tuple((votes_of(verdict.decisions) + verdict.file_votes()).items()),
        accepted=tuple(verdict.accepted),
        objections=tuple(votes_of(label for label in verdict.imports if label.source != Source.FILE).items()),
        ruled=verdict.ruled,
        rows_apart=apart,
        dispute=tuple(dispute[:2]) if dispute else None,
        questioned=bool(dispute and dispute[0] is None and not verdict.decisions),
    )


def after_refusals(suggestions: list[Any], sure: bool, refused: list[int] | None) -> tuple[list[Any], bool]:
    """A prediction whose own code a person has refused is never sure."""
    if not (refused and suggestions):
        return suggestions, sure
    return without(suggestions, refused), sure and suggestions[0][0] not in refused


def priority_of(facts: Facts, verdict: Verdict, gain: float) -> float:
    """What a second of an expert's time is expected to put right, in money or else in rows still open."""
    rows_decided = sum(claim.votes for claim in verdict.own_rows)
    open_share = max(facts.rows - rows_decided, 1) / max(facts.rows, 1)
    return float(f"{gain * (abs(facts.amount) or facts.rows) * open_share:.3g}")


def gain_in(state: str, confidence: float, suggestions: list[Any]) -> float:
    if state in PREDICTED:
        return gain_a_second(confidence, suggestions)
    return gain_a_second(0, []) if state in UNANSWERED else 0.0
