"""Each row's own answer, for the coded file and for the page that says why."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from annotation.corpora.models import Upload
from annotation.labels.models import Case, LabelItem
from annotation.labels.verdict import Verdict, current_code_ids, verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from classifier.status import offered

State = Case.State
STATUSES = {state: state for state in State.values} | {State.PENDING: "review", State.COLLISION: "review"}
CASE_FIELDS = (
    "pk",
    "text_id",
    "state",
    "code_id",
    "confidence",
    "suggestions",
    "successors",
    "labelled",
    "split",
)


class Answer(NamedTuple):
    item_id: int
    sheet: int
    row: int
    case_id: int | None
    code_id: int | None = None
    status: str = "review"
    """auto, review, known, decided or no_code."""
    confidence: float | None = None
    alternatives: tuple[int, ...] = ()
    """The ids of the next four codes."""
    decided_by: str = ""
    """A username, if a person gave the code."""
    model_number: int | None = None
    """The model version, if a model did."""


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
    found = list(cases.values_list(*CASE_FIELDS, "decided_by__username", "model_number", named=True))
    verdicts = verdicts_for(
        project, [case.pk for case in found if case.split or case.state == State.COLLISION]
    )
    own = _own_labels(verdicts.values(), {item[0] for item in items})
    current = current_code_ids(project)
    id_of = project.tree().id_of if project.rubricator else {}
    shared = {case.text_id: (case.pk, *_of_case(case, verdicts.get(case.pk), current)) for case in found}
    for item_id, sheet, row, text_id, given_code in items:
        answer = Answer(item_id, sheet, row, *shared.get(text_id, (None,)))
        if verdict := verdicts.get(answer.case_id or 0):
            if item_id in own:
                code_id, author = own[item_id]
                status = "decided" if code_id else "no_code"
                answer = _with_code(answer, code_id)._replace(
                    status=status, confidence=1.0, decided_by=author
                )
            elif id_of.get(given_code, 0) in verdict.accepted:
                answer = _with_code(answer, id_of[given_code])
        yield answer


def _of_case(case: Any, verdict: Verdict | None, current: frozenset[int]) -> tuple[Any, ...]:
    rivals = [claim.code_id for claim in verdict.claims] if verdict else []
    rivals += [
        pair[0] for pair in offered(case.suggestions, None if case.labelled else case.successors, current)
    ]
    alternatives = tuple([code for code in dict.fromkeys(rivals) if code and code != case.code_id][:4])
    confidence = case.confidence if case.code_id else None
    model_number = None if case.labelled else case.model_number
    status = str(STATUSES[case.state])
    return case.code_id, status, confidence, alternatives, case.decided_by__username or "", model_number


def _with_code(answer: Answer, code_id: int | None) -> Answer:
    others = [code for code in (answer.code_id, *answer.alternatives) if code and code != code_id]
    return answer._replace(code_id=code_id, alternatives=tuple(others[:4]), model_number=None)


def _own_labels(verdicts: Iterable[Verdict], item_ids: set[int]) -> dict[int, tuple[int | None, str]]:
    """The code and author of the last label that names each item."""
    claims = [claim for verdict in verdicts for claim in verdict.own_rows]
    place = {claim.id: at for at, claim in enumerate(claims)}
    links: list[tuple[Any, ...]] = []
    for label_ids in batches(place):
        named = LabelItem.objects.filter(label_id__in=label_ids)
        links += named.values_list("label_id", "item_id", "label__code_id", "label__author__username")
    links.sort(key=lambda link: place[link[0]])
    return {item_id: (code_id, author or "") for _, item_id, code_id, author in links if item_id in item_ids}
