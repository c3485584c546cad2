"""Each row's own answer, for the coded file and for the page that says why."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.labels.groups import RowForecast, row_forecasts, row_outcome
from annotation.labels.models import Case, Label, without
from annotation.labels.outcome import after_refusals, labels_of
from annotation.labels.project_rules import NO_EFFECTS, CaseEffects, rules_in_force
from annotation.labels.successors import current_code_ids
from annotation.labels.verdict import NO_LABELS, Claim, Verdict, verdicts_for
from annotation.projects.models import Project
from classifier.status import offered

State = Case.State
STATUSES = {state: state for state in State.values} | {State.PENDING: "review", State.COLLISION: "review"}


class CaseAnswer(NamedTuple):
    """As much of a case as its rows' answers need. The fields are `Case`'s."""

    pk: int
    text_id: int
    state: str
    code_id: int | None
    confidence: float
    successors: list[Any] | None
    affected: int
    split: bool
    decision_id: int | None
    decision__author__username: str | None
    prediction__suggestions: list[Any] | None
    prediction__model_number: int | None
    prediction__sure: bool | None
    prediction__by_rows: bool | None
    prediction__partial: bool | None
    groups: list[Any] | None
    refused: list[int] | None

    @property
    def suggestions(self) -> list[Any]:
        return without(self.prediction__suggestions or [], self.refused)


class Answer(NamedTuple):
    item_id: int
    sheet: int
    row: int
    case_id: int | None
    code_id: int | None = None
    status: str = "review"
    """auto, review, known, rule, decided or no_code."""
    confidence: float | None = None
    alternatives: tuple[int, ...] = ()
    """The ids of the next four codes."""
    decided_by: str = ""
    """A username, if a person gave the code."""
    model_number: int | None = None
    """The model version, if a model did."""
    label_id: int | None = None
    """The person's label that gave it."""
    rule: str = ""
    """The number of the rule that did."""


def answers_for(project: Project, upload: Upload) -> Iterator[Answer]:
    """An answer for each of the upload's items, in the order of import."""
    rows = upload.items.order_by("pk").values_list("pk", "sheet", "row", "text_id", "given_code")
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:5000]):
        yield from answers_of(project, batch)
        last = batch[-1][0]


def answers_of(project: Project, items: Collection[tuple[int, int, int, int, str]]) -> Iterator[Answer]:
    """For a batch of items, each given as (id, sheet, row, text id, given code)."""
    cases = project.cases.filter(text_id__among={item[3] for item in items})
    found = list(map(CaseAnswer._make, cases.values_list(*CaseAnswer._fields)))
    # A row that was decided apart has its own author, even where it has the name's code.
    decided = [case.pk for case in found if case.decision_id]
    apart = Label.objects.filter(case_id__among=decided, scope=Label.Scope.CHOSEN)
    mixed = {case.pk for case in found if case.split or case.groups or case.state == State.COLLISION}
    rules = rules_in_force(project)
    undecided = [case for case in found if not case.decision_id or case.groups]
    effects = rules.effects_in([case.pk for case in undecided], [item[0] for item in items]) if rules else {}
    grouped = {case.pk: case for case in undecided if case.groups or effects.get(case.pk, NO_EFFECTS).rows}
    verdicts = verdicts_for(project, mixed.union(grouped, apart.values_list("case_id", flat=True)))
    author_ids = {claim.author_id for each in verdicts.values() for claim in each.claims + each.own_rows}
    authors = dict(User.objects.filter(pk__in=filter(None, author_ids)).values_list("pk", "username"))
    current = current_code_ids(project)
    id_of = project.tree().id_of if project.rubricator else {}
    shared: dict[int, Any] = {
        case.text_id: (case.pk, *_of_case(case, verdicts.get(case.pk), current)) for case in found
    }
    by_rows = _by_rows(list(grouped.values()), verdicts, effects, items, current)
    for item_id, sheet, row, text_id, given_code in items:
        answer = Answer(item_id, sheet, row, *by_rows.get(item_id) or shared.get(text_id, (None,)))
        if rules and answer.status == State.RULE:
            numbers = (rule.name for rule in rules.book.named(effects[answer.case_id or 0].of(item_id)))
            answer = answer._replace(alternatives=(), model_number=None, rule=next(numbers, ""))
        if verdict := verdicts.get(answer.case_id or 0):
            accepted = (claim for claim in verdict.in_force if claim.code_id == id_of.get(given_code, 0))
            if claim := verdict.by_row.get(item_id):
                status = "decided" if claim.code_id else "no_code"
                answer = _given_by(claim, answer, authors)._replace(status=status, confidence=1.0)
            elif claim := next(accepted, None):
                answer = _given_by(claim, answer, authors)
        yield answer


def _of_case(case: CaseAnswer, verdict: Verdict | None, current: frozenset[int]) -> tuple[Any, ...]:
    rivals = [claim.code_id for claim in verdict.claims] if verdict else []
    rivals += [pair[0] for pair in offered(case.suggestions, case.successors, current)]
    alternatives = tuple([code for code in dict.fromkeys(rivals) if code and code != case.code_id][:4])
    confidence = case.confidence if case.code_id else None
    # A workbook that changes some rows of a text leaves the others to the model.
    labelled = case.affected and (verdict is None or verdict.decisions or verdict.file_votes())
    model_number = None if labelled else case.prediction__model_number
    status, author = str(STATUSES[case.state]), case.decision__author__username or ""
    return case.code_id, status, confidence, alternatives, author, model_number, case.decision_id


def _by_rows(
    cases: list[CaseAnswer],
    verdicts: dict[int, Verdict],
    effects: dict[int, CaseEffects],
    items: Collection[tuple[Any, ...]],
    current: frozenset[int],
) -> dict[int, tuple[Any, ...]]:
    """The answers of the items that context or rules tell apart, from `Answer.case_id` on."""
    if not cases:
        return {}
    case_of, found = {case.text_id: case for case in cases}, {}
    forecasts = row_forecasts(
        [case.pk for case in cases if case.prediction__by_rows], [item[0] for item in items]
    )
    facts = Case.objects.filter(pk__among=[case.pk for case in cases]).values_list("pk", "dispute", "given")
    said = {pk: (labels_of(verdicts.get(pk, NO_LABELS), dispute), given) for pk, dispute, given in facts}
    for item_id, _, _, text_id, _ in items:
        if case := case_of.get(text_id):
            labels, given = said[case.pk]
            sure = bool(case.prediction__sure and not case.prediction__by_rows)
            forecast = forecasts.get(item_id) or RowForecast(
                *after_refusals(case.prediction__suggestions or [], sure, case.refused),
                partial=bool(case.prediction__partial),
            )
            effect = effects.get(case.pk, NO_EFFECTS).of(item_id)
            state, code_id, confidence, _ = row_outcome(effect, labels, forecast, given, current)
            ranked = offered(forecast.suggestions, case.successors, current)
            found[item_id] = (
                *(case.pk, code_id, str(STATUSES[state]), confidence if code_id else None),
                tuple([code for code, _ in ranked if code != code_id][:4]),
                *("", None if state == State.KNOWN else case.prediction__model_number),
            )
    return found


def _given_by(claim: Claim, answer: Answer, authors: dict[Any, str]) -> Answer:
    others = [code for code in (answer.code_id, *answer.alternatives) if code and code != claim.code_id]
    return answer._replace(
        code_id=claim.code_id,
        alternatives=tuple(others[:4]),
        decided_by=authors.get(claim.author_id, ""),
        model_number=None,
        label_id=claim.id,
        rule="",
    )
