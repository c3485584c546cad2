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
from annotation.labels.models import LABELLED, Case
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.signed_rows import signed_lines
from annotation.projects.models import Project, Role
from annotation.review.history import Event, basis_of, histories
from annotation.review.models import Report
from annotation.review.report_rows import ReportRows
from annotation.review.selection import Selection, selected_ids
from annotation.rubricators.models import Code
from annotation.rules.reasons import reasons_by_number
from annotation.storage.batches import batches
from annotation.training.predictions.explanations import Question, precedents_for
from classifier.explanation import Precedent
from classifier.messages import gettext_noop
from workbooks.coded.wording import status_in

REPORTS_KEPT = timedelta(days=7)
CASES_AT_ONCE = 2000
CASE_FIELDS = ("pk", "project_id", "text_id", "code_id", "state", "labelled", "name", "predicted_by")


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
    upload: Upload | None = None,
    ledger: Ledger | None = None,
    wording: str = "",
) -> None:
    """With an upload, only its rows; with that file's ledger too, as the ledger has them."""
    from workbooks.tables import write_table

    source = ReportRows(project, upload, ledger)
    codes: dict[int, Code] = {}
    header = [
        *(_("File"), _("Sheet"), _("Row"), _("Name"), _("Code"), _("Title"), _("Status"), _("Confidence")),
        *(_("Given by"), _("When"), _("Precedents"), _("History"), *source.header),
    ]

    def rows() -> Iterator[list[Any]]:
        for done, batch in enumerate(batches(case_ids, CASES_AT_ONCE)):
            progress(done * CASES_AT_ONCE / len(case_ids))
            cases: Any = Case.objects.filter(pk__among=batch).order_by("pk")
            cases = cases.annotate(name=F("text__name"), predicted_by=F("prediction__model_number"))
            found = cases.annotate(labelled=LABELLED).values_list(*CASE_FIELDS, named=True)
            yield from _rows(
                source, [case for case in found if case.project_id == project.pk], wording, codes
            )

    write_table(out, header, rows(), format="xlsx")


def answers_by_item(project: Project, items: Sequence[Item]) -> list[tuple[Item, Answer]]:
    """A row of a signed file has the answer that was signed, if the project still has that code."""
    rows = [(item.pk, item.sheet, item.row, item.text_id, item.given_code) for item in items]
    answers = {answer.item_id: answer for answer in answers_of(project, rows)}
    frozen = signed_lines(project, [(item.pk, item.upload_id) for item in items])
    for item_id, (line, _ledger) in frozen.items():
        if line.answer.code_id is None or line.answer.code_id in project.tree().code_of:
            answers[item_id] = line.answer
    return [(item, answers[item.pk]) for item in items]


def _rows(source: ReportRows, cases: list[Any], wording: str, codes: dict[int, Code]) -> Iterator[list[Any]]:
    """Each case has `CASE_FIELDS`, since making a model of it would take a tenth of the job."""
    project = source.project
    events, lines = histories(project, cases, codes), source.by_text([case.text_id for case in cases])
    coded = [(case, row.code) for case in cases for row in lines[case.text_id] if row.code]
    precedents, written, ruled = _precedents(project, coded), cache(_time), reasons_by_number(project)
    for case in cases:
        history = "\n".join([_line(event, written(event.time)) for event in events[case.pk]])
        for place, answer, code, title, details, signed in lines[case.text_id]:
            basis = None if signed else basis_of(case, events[case.pk], answer.code_id, answer.label_id)
            who, when = (basis.who, written(basis.time)) if basis else (signed, "")
            if answer.rule and not signed:
                who, when = ruled.get(answer.rule, answer.rule), ""
            status = status_in(wording, answer.status)
            outcome = (code, title, status, answer.confidence, answer.decided_by or who, when)
            others = [each for each in precedents.get((case.name, code), ()) if each.text != case.name]
            near = "\n".join([f"{each.text[:200]} → {each.code}" for each in others])
            yield [*place, case.name, *outcome, near, history, *details]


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
        upload = Upload.objects.filter(pk=run.params["selection"].get("upload_id") or 0).first()
        write_report(file, report.project, case_ids, run.progress, upload)
        report.file.save(f"{report.pk}.xlsx", File(file), save=False)
    with run.step():
        report.save(update_fields=["file"])


@job_kind(
    "prune-reports", lane="background", title=gettext_noop("Removing old reports"), every=timedelta(days=1)
)
def prune_reports(run: Run) -> dict[str, int]:
    return {"reports": Report.objects.filter(created_at__lt=timezone.now() - REPORTS_KEPT).delete()[0]}
