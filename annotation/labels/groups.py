"""A name's rows, where context or rules tell them apart: their statuses, and the groups that they form."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from typing import Any, NamedTuple

from annotation.labels.models import Case, RowPrediction
from annotation.labels.outcome import (
    CaseOutcome,
    Facts,
    after_refusals,
    gain_in,
    labels_of,
    priority_of,
    state_of,
)
from annotation.labels.project_rules import CaseEffects
from annotation.labels.refusals import refused_codes
from annotation.labels.successors import ProjectCodes
from annotation.labels.verdict import NO_LABELS, Verdict
from classifier.status import NAME_ALONE, RuleEffect, TextLabels, in_context, resolve

State = Case.State
URGENT_FIRST = (State.COLLISION, State.REVIEW, State.PENDING, State.PARTIAL, State.AUTO, State.KNOWN)
CLEAR_LEAD = 0.3
"""A row leaves its name's main group only if its own code is so much likelier than that group's."""
SUGGESTED = 5


class RowForecast(NamedTuple):
    """The fields are `RowPrediction`'s."""

    suggestions: list[Any]
    sure: bool = False
    weighed: int = NAME_ALONE
    partial: bool = False


class RowOutcome(NamedTuple):
    state: str
    code_id: int | None
    confidence: float
    conflict: str = ""


class OpenRow(NamedTuple):
    """One that nobody has decided."""

    item_id: int
    amount: float
    suggestions: list[Any]
    outcome: RowOutcome

    def chance(self, code_id: int | None) -> float:
        if code_id == self.outcome.code_id:
            return self.outcome.confidence
        return dict(self.suggestions).get(code_id, 0.0)


class Group(NamedTuple):
    """Rows that one answer can settle."""

    code_id: int | None
    rows: list[OpenRow]

    def count(self, state: str) -> int:
        return sum(row.outcome.state == state for row in self.rows)

    @property
    def state(self) -> str:
        return most_urgent(row.outcome.state for row in self.rows)

    @property
    def suggestions(self) -> list[Any]:
        return averaged([row.suggestions for row in self.rows])


class NameRows(NamedTuple):
    open: list[OpenRow]
    decided: list[tuple[float, Any]]
    """The amount and the claim of each row that was decided apart."""
    given: set[tuple[str, int | None]]
    """The codes that rows came with, each beside the one that such a row has now."""


class NameState(NamedTuple):
    """All that the rows of a case share."""

    facts: Facts
    verdict: Verdict
    forecast: RowForecast
    """For a row that has no prediction of its own."""
    by_rows: bool
    """Whether rows have predictions of their own."""
    effects: CaseEffects


def row_outcome(
    effect: RuleEffect, labels: TextLabels, forecast: RowForecast, given: list[Any], current: Container[int]
) -> RowOutcome:
    """For settling a case and for a download alike. `given` is the case's."""
    best = next((code_id for code_id, _ in forecast.suggestions if code_id in current), None)
    own = in_context(labels, forecast.weighed, best, forecast.sure)
    found = resolve(own, forecast.suggestions, forecast.sure, current, effect, forecast.partial)
    # Examples that differ by their context are no collision: that is what the context is for.
    if own is not labels and len(given) < 2:
        found = found._replace(conflict="")
    return RowOutcome(state_of(found, effect.narrowed(own)), *found[1:4])


def row_forecasts(
    case_ids: Collection[int], item_ids: Collection[int] | None = None
) -> dict[int, RowForecast]:
    """By item. The cases are of one project."""
    stored = RowPrediction.objects.filter(case_id__among=case_ids)
    stored = stored if item_ids is None else stored.filter(item_id__among=item_ids)
    refused = refused_codes(case_ids)
    rows = stored.values_list("item_id", "case_id", *RowForecast._fields)
    return {
        item_id: RowForecast(*after_refusals(suggestions, sure, refused.get(case_id)), *rest)
        for item_id, case_id, suggestions, sure, *rest in rows
    }


def rows_by_case(cases: dict[int, NameState], current: Container[int]) -> dict[int, NameRows]:
    forecasts = row_forecasts([case_id for case_id, case in cases.items() if case.by_rows])
    found = {case_id: NameRows([], [], set()) for case_id in cases}
    labels = {case_id: labels_of(verdict, facts.dispute) for case_id, (facts, verdict, *_) in cases.items()}
    items = Case.objects.filter(pk__among=cases, text__items__counted=True).order_by("text__items")
    fields = "pk", "text__items", "text__items__amount", "text__items__given_code"
    for case_id, item_id, amount, given_code in items.values_list(*fields):
        (facts, verdict, shared, _, effects), rows = cases[case_id], found[case_id]
        if claim := verdict.by_row.get(item_id):
            rows.decided.append((amount or 0, claim))
            code_id = claim.code_id
        else:
            forecast = forecasts.get(item_id) or shared
            outcome = row_outcome(effects.of(item_id), labels[case_id], forecast, facts.given, current)
            rows.open.append(OpenRow(item_id, amount or 0, forecast.suggestions, outcome))
            code_id = outcome.code_id
        if given_code:
            rows.given.add((given_code, code_id))
    return found


def groups_of(rows: Sequence[OpenRow]) -> list[Group]:
    """The one that most needs a person comes first."""
    support: dict[int | None, float] = defaultdict(float)
    for row in rows:
        if row.outcome.state != State.RULE:
            support[row.outcome.code_id] += row.outcome.confidence
    main = max(support, key=support.__getitem__, default=None)
    grouped = defaultdict(list)
    for row in rows:
        is_settled = row.outcome.state not in URGENT_FIRST[:3]
        stands_apart = is_settled or row.outcome.confidence - row.chance(main) >= CLEAR_LEAD
        grouped[row.outcome.code_id if stands_apart else main, row.outcome.state == State.RULE].append(row)
    groups = [Group(code_id, own) for (code_id, _), own in grouped.items()]
    return sorted(groups, key=lambda group: (_urgency(state := group.state), -group.count(state)))


def outcome_by_rows(by_name: CaseOutcome, facts: Facts, rows: NameRows, codes: ProjectCodes) -> CaseOutcome:
    """The case stands for the rows that most need a person, and counts all of them by state and code."""
    totals: dict[tuple[str, int | None], list[Any]] = defaultdict(lambda: [0, 0.0])
    for key, amount in [
        *((row.outcome[:2], row.amount) for row in rows.open),
        *(((_decided(claim.code_id), claim.code_id), amount) for amount, claim in rows.decided),
    ]:
        totals[key][0] += 1
        totals[key][1] += amount
    if not totals:
        return by_name
    groups = groups_of(rows.open)
    outcome = by_name._replace(
        groups=[[*key, *counts] for key, counts in totals.items()],
        split=by_name.split
        or len(groups) > 1
        or len({group.code_id for group in groups} | {c.code_id for _, c in rows.decided}) > 1,
        differs_from_given=any(
            code_id and codes.code_of.get(code_id) != code for code, code_id in rows.given
        ),
    )
    if not groups:
        [(claim, _)] = Counter(claim for _, claim in rows.decided).most_common(1)
        return outcome._replace(
            state=_decided(claim.code_id),
            code_id=claim.code_id,
            confidence=1.0,
            priority=0.0,
            conflict="",
            decision_id=claim.id,
        )
    code_id, state = groups[0].code_id, groups[0].state
    leading = [row for row in groups[0].rows if row.outcome.state == state]
    gain = sum(gain_in(state, row.outcome.confidence, row.suggestions) for row in leading) / len(leading)
    at_stake = facts._replace(rows=len(leading), amount=sum(row.amount for row in leading))
    return outcome._replace(
        state=state,
        code_id=code_id,
        confidence=round(sum(row.chance(code_id) for row in leading) / len(leading), 4),
        priority=priority_of(at_stake, NO_LABELS, gain),
        conflict=leading[0].outcome.conflict,
        # Labels that differ by context show that the name means several things, even if today's rows agree.
        split=outcome.split or (by_name.conflict == Case.Conflict.LABELS and not leading[0].outcome.conflict),
        affected=0 if state == State.RULE else outcome.affected,
    )


def averaged(suggestions: Sequence[list[Any]]) -> list[Any]:
    totals: dict[int, float] = defaultdict(float)
    for own in suggestions:
        for code_id, chance in own:
            totals[code_id] += chance
    best = sorted(totals, key=totals.__getitem__, reverse=True)[:SUGGESTED]
    return [[code_id, round(totals[code_id] / len(suggestions), 4)] for code_id in best]


def most_urgent(states: Iterable[str]) -> str:
    return min(set(states), key=_urgency)


def _urgency(state: str) -> int:
    return URGENT_FIRST.index(state) if state in URGENT_FIRST else len(URGENT_FIRST)


def _decided(code_id: int | None) -> str:
    return (State.DECIDED if code_id else State.NO_CODE).value
