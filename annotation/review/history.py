"""All that has happened to a text: labels, their undoing, predictions, advice and comments."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.advisers.models import StoredAdvice
from annotation.labels.models import Case, Label, Prediction, Refusal
from annotation.labels.verdict import NO_LABELS, Verdict, verdicts_for
from annotation.projects.models import Project
from annotation.review.blind import HIDDEN
from annotation.review.models import Comment
from annotation.rubricators.models import Code
from classifier.adviser.advice import Advice


class Event(NamedTuple):
    time: datetime
    kind: str
    """label, refusal, undo, prediction, advice or comment."""
    who: str
    what: str
    code: Code | None = None
    detail: str = ""
    stands: bool = False
    """Whether it is a label that still counts."""
    label_id: int | None = None
    votes: float = 0


def histories(
    project: Project, cases: Collection[Case], codes: dict[int, Code] | None = None
) -> dict[int, list[Event]]:
    """Each case's events, newest first. A blind answer is hidden until the second is in.

    `codes` keeps the predicted codes from one call to the next.
    """
    ids = [case.pk for case in cases]
    verdicts = verdicts_for(project, ids)
    events: dict[int, list[Event]] = defaultdict(list)
    labels = Label.objects.filter(case_id__among=ids).order_by("pk").defer("upload__reading")
    for label in labels.annotate(hidden=HIDDEN).select_related(
        "code", "author", "upload", "supersedes__code", "action__undone_by__author"
    ):
        events[label.case_id] += _of_label(label, verdicts.get(label.case_id, NO_LABELS), label.hidden)
    for case_id, event in chain(
        _of_predictions(ids, {} if codes is None else codes), _of_advice(project, ids)
    ):
        events[case_id].append(event)
    for refusal in Refusal.objects.filter(case_id__among=ids).select_related(
        "code", "action__author", "action__undone_by__author"
    ):
        events[refusal.case_id] += _of_refusal(refusal)
    for comment in Comment.objects.filter(case_id__among=ids).order_by("pk").select_related("author"):
        said = Event(
            comment.created_at, "comment", comment.author.username, _("Comment"), detail=comment.text
        )
        events[comment.case_id].append(said)
    return {case_id: sorted(events[case_id], key=lambda event: event.time)[::-1] for case_id in ids}


def who_said(label: Label) -> str:
    if label.upload and label.source == Label.Source.FILE:
        return label.upload.name
    return label.author.username if label.author else ""


def _of_label(label: Label, verdict: Verdict, hidden: bool) -> Iterator[Event]:
    if hidden:
        detail = _("Hidden until a second person has answered")
        yield Event(label.created_at, "label", who_said(label), label.get_source_display(), detail=detail)
    else:
        stands = any(claim.id == label.pk for claim in verdict.claims + verdict.own_rows)
        detail = "; ".join(_details(label))
        yield Event(
            label.created_at,
            "label",
            who_said(label),
            label.get_source_display(),
            label.code,
            detail,
            stands,
            label.pk,
            label.votes,
        )
    if undoing := label.action.undone_by:
        what = _("File withdrawn") if label.upload_id else _("Undone")
        author = undoing.author.username if undoing.author else ""
        yield Event(undoing.created_at, "undo", author, what, None if hidden else label.code)


def _of_refusal(refusal: Refusal) -> Iterator[Event]:
    acts = (refusal.action, "refusal", _("Not this code")), (refusal.action.undone_by, "undo", _("Undone"))
    for action, kind, what in acts:
        if action:
            yield Event(action.created_at, kind, str(action.author or ""), what, refusal.code)


def _details(label: Label) -> Iterator[str]:
    if label.code is None:
        yield _("No code fits")
    if label.source == Label.Source.FILE:
        yield _("Rows: %(count)s") % {"count": label.votes}
    elif label.scope == Label.Scope.CHOSEN:
        yield _("Chosen rows: %(count)s") % {"count": label.votes}
    if label.supersedes and label.supersedes.code and label.supersedes.code_id != label.code_id:
        yield _("Carried over from %(code)s") % {"code": label.supersedes.code.code}


def _of_predictions(case_ids: list[int], codes: dict[int, Code]) -> Iterator[tuple[int, Event]]:
    fields = ("case_id", "model_number", "code_id", "sure", "confidence", "corrected", "created_at")
    rows = list(
        Prediction.objects.filter(case_id__among=case_ids).order_by("pk").values_list(*fields, named=True)
    )
    new = {row.code_id for row in rows if row.code_id} - codes.keys()
    codes |= Code.objects.defer("notes", "attributes").in_bulk(new)
    # Translated once: a report has hundreds of thousands of these.
    who, what = _("Model version %(number)s"), (_("Prediction"), _("Coded automatically"))
    confidence, following = _("Confidence %(percent)s%%"), _("following decisions on similar names")
    last: dict[int, tuple[int, int | None, bool]] = {}
    for row in rows:
        # A confidence that only drifts with each nearby decision would flood the history.
        if last.get(row.case_id) == (news := (row.model_number, row.code_id, row.sure)):
            continue
        last[row.case_id] = news
        detail = confidence % {"percent": round(row.confidence * 100)} + f", {following}" * row.corrected
        author, code = who % {"number": row.model_number}, codes.get(row.code_id or 0)
        yield row.case_id, Event(row.created_at, "prediction", author, what[row.sure], code, detail)


def _of_advice(project: Project, case_ids: list[int]) -> Iterator[tuple[int, Event]]:
    rows = StoredAdvice.objects.filter(case_id__among=case_ids).values_list("case_id", "said")
    if not (given := [(case_id, Advice(**said)) for case_id, said in rows]):
        return
    picked = {advice.picks[0] for case_id, advice in given if advice.picks}
    found = Code.objects.filter(rubricator=project.rubricator, code__among=picked)
    codes = {code.code: code for code in found.defer("notes", "attributes")}
    what, none_fits, unusable = (
        _("Advice"),
        _("None of the candidates fits"),
        _("The adviser's reply could not be used"),
    )
    for case_id, advice in given:
        remarks = [none_fits * (advice.picks == []), unusable * advice.unusable]
        detail = "; ".join(filter(None, [advice.specific, advice.broader, *remarks]))
        code = codes.get(advice.picks[0]) if advice.picks else None
        yield (
            case_id,
            Event(datetime.fromisoformat(advice.time), "advice", advice.adviser, what, code, detail),
        )


def basis_of(
    case: Case, events: list[Event], code_id: int | None, label_id: int | None = None
) -> Event | None:
    """The event that gave this code to the case or, as that label, to some of its rows."""
    if case.state == Case.State.RULE and not label_id:
        return None
    standing = [event for event in events if event.stands and (event.code and event.code.pk) == code_id]
    standing = [event for event in standing if event.label_id == label_id] or standing
    if standing and (label_id or case.labelled or code_id != case.code_id):
        return standing[-1]
    return next((event for event in events if event.kind == "prediction"), None)
