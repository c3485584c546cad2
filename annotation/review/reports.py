"""The workbook for an auditor: each row's code, who gave it and when, its precedents and its history."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cache
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.jobs.kinds import job_kind
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.answers import Answer, answers_of
from annotation.labels.models import Case
from annotation.projects.archive import counted_items
from annotation.projects.models import Project, Role
from annotation.review.history import Event, basis_of, histories
from annotation.review.models import Report
from annotation.review.selection import Selection, selected_ids
from annotation.rules.reasons import reasons_by_number
from annotation.storage.batches import batches
from annotation.training.predictions.explanations import Question, precedents_for
from classifier.explanation import Precedent
from classifier.messages import gettext_noop

REPORTS_KEPT = timedelta(days=7)
CASES_AT_ONCE = 2000

Place = tuple[str, str, int | str]
"""A row's file, sheet and number."""


@transaction.atomic
def request_report(
    project: Project, selection: Selection, case_ids: Sequence[int] = (), *, by: User
) -> Report:
    """For the cases with these ids or, with none, for the whole selection."""
    report = project.reports.create()
    params: dict[str, Any] = {
        "selection": asdict(selection),
        "cases": list(case_ids),
        "language": translation.get_language(),
    }
    report.job = enqueue(write_why_report, by=by, project_id=project.pk, report=report.pk, **params)
    report.save(update_fields=["job"])
    return report


def write_report(
    out: IO[bytes],
    project: Project,
    case_ids: Sequence[int],
    progress: Callable[[float], None] = lambda share: None,
) -> None:
    from workbooks.tables import write_table

    header = [
        *(_("File"), _("Sheet"), _("Row"), _("Name"), _("Code"), _("Title"), _("Status"), _("Confidence")),
        *(_("Given by"), _("When"), _("Precedents"), _("History")),
    ]

    def rows() -> Iterator[list[Any]]:
        for done, batch in enumerate(batches(case_ids, CASES_AT_ONCE)):
            progress(done * CASES_AT_ONCE / len(case_ids))
            cases = (
                Case.objects.filter(pk__among=batch)
                .only("project", "text", "code", "affected", "state")
                .order_by("pk")
            )
            cases = cases.annotate(name=F("text__name"), predicted_by=F("prediction__model_number"))
            yield from _rows(project, [case for case in cases if case.project_id == project.pk])

    write_table(out, header, rows(), format="xlsx")


def answers_by_item(project: Project, items: Sequence[Item]) -> list[tuple[Item, Answer]]:
    rows = [(item.pk, item.sheet, item.row, item.text_id, item.given_code) for item in items]
    return list(zip(items, answers_of(project, rows), strict=True))


def _rows(project: Project, cases: list[Any]) -> Iterator[list[Any]]:
    """Each case comes with its `name`, and the number of the version that it was `predicted_by`."""
    events, answered = histories(project, cases), _answers_by_text(project, cases)
    lines = {case.pk: answered[case.text_id] or [_without_rows(project, case)] for case in cases}
    code_ids = {answer.code_id for of_case in lines.values() for _, answer in of_case}
    nodes = {code_id: project.tree().node(code_id) for code_id in code_ids if code_id}
    coded = [(case, answer.code_id) for case in cases for _, answer in lines[case.pk]]
    precedents = _precedents(project, [(case, nodes[code_id].code) for case, code_id in coded if code_id])
    written, ruled = cache(_time), reasons_by_number(project)
    for case in cases:
        history = "\n".join([_line(event, written(event.time)) for event in events[case.pk]])
        for place, answer in lines[case.pk]:
            node = nodes.get(answer.code_id or 0)
            basis = basis_of(case, events[case.pk], answer.code_id, answer.label_id)
            code, title = (node.code, node.title) if node else ("", "")
            who, when = (basis.who, written(basis.time)) if basis else ("", "")
            if answer.rule:
                who, when = ruled.get(answer.rule, answer.rule), ""
            outcome = (code, title, answer.status, answer.confidence, answer.decided_by or who, when)
            near = [f"{each.text[:200]} → {each.code}" for each in precedents.get((case.name, code), ())]
            yield [*place, case.name, *outcome, "\n".join(near), history]


def _answers_by_text(project: Project, cases: list[Case]) -> dict[int, list[tuple[Place, Answer]]]:
    items = counted_items(project).filter(text_id__among=[case.text_id for case in cases]).order_by("pk")
    rows: Any = items.values_list("pk", "sheet", "row", "text_id", "given_code", "upload_id", named=True)
    uploads = Upload.objects.filter(pk__in={row.upload_id for row in rows})
    files = {upload.pk: (upload.name, dict(enumerate(upload.sheet_names))) for upload in uploads}
    answered: dict[int, list[tuple[Place, Answer]]] = defaultdict(list)
    for row, answer in zip(rows, answers_of(project, [row[:5] for row in rows]), strict=True):
        name, sheets = files[row.upload_id]
        answered[row.text_id].append(((name, sheets.get(row.sheet, ""), row.row), answer))
    return answered


def _without_rows(project: Project, case: Case) -> tuple[Place, Answer]:
    """The line of a name met only among the examples."""
    return ("", "", ""), next(answers_of(project, [(0, 0, 0, case.text_id, "")]))


def _precedents(project: Project, coded: list[tuple[Any, str]]) -> dict[Question, list[Precedent]]:
    """A prediction is explained by the version that made it."""
    by_version: dict[int | None, set[Question]] = defaultdict(set)
    for case, code in coded:
        by_version[None if case.labelled else case.predicted_by].add((case.name, code))
    found: dict[Question, list[Precedent]] = {}
    for number, questions in by_version.items():
        found |= precedents_for(project, list(questions), number)
    return found


def _line(event: Event, time: str) -> str:
    parts = [time, event.who, event.what, event.code.code if event.code else "", event.detail]
    return " · ".join(filter(None, parts))


def _time(time: datetime) -> str:
    return timezone.localtime(time).strftime("%Y-%m-%d %H:%M %Z")


@job_kind(
    "why-report",
    role=Role.VIEWER,
    lane="background",
    title=gettext_noop("Writing why each name has its code"),
)
def write_why_report(run: Run) -> None:
    report = Report.objects.select_related("project__rubricator").get(pk=run.params["report"])
    case_ids = run.params["cases"] or selected_ids(report.project, run.params["selection"])
    with TemporaryFile() as file, translation.override(run.params["language"]):
        write_report(file, report.project, case_ids, run.progress)
        report.file.save(f"{report.pk}.xlsx", File(file), save=False)
    with run.step():
        report.save(update_fields=["file"])


@job_kind(
    "prune-reports", lane="background", title=gettext_noop("Removing old reports"), every=timedelta(days=1)
)
def prune_reports(run: Run) -> dict[str, int]:
    return {"reports": Report.objects.filter(created_at__lt=timezone.now() - REPORTS_KEPT).delete()[0]}
