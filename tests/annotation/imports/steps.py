"""What a manager does with files, with the jobs run at once and no model trained."""

from io import BytesIO

import openpyxl
from django.core.files.base import ContentFile

from annotation.exports.requests import request_coded_file
from annotation.imports.files.uploads import receive_file
from annotation.imports.rows.import_job import start_import
from annotation.jobs.leases import due_jobs
from annotation.jobs.runner import run_job
from annotation.labels.examples import training_examples
from annotation.labels.settlement import CasePrediction, apply_predictions
from annotation.training.tasks import apply_decisions, classify, train
from tests.builders import case_of, code_of


def work(project=None):
    while job := due_jobs().first():
        if job.kind in (train.name, classify.name, apply_decisions.name):
            job.delete()
        else:
            run_job(job.pk, "tests", raise_bugs=True)
    if project:
        project.refresh_from_db()
        if project.rubricator:
            project.rubricator.refresh_from_db()


def manager_of(project):
    return project.memberships.order_by("id").first().user


def file_of(content, name=None):
    """Text is a CSV; a list of rows, or a dict of such lists by sheet, is a workbook."""
    if isinstance(content, str):
        return ContentFile(content.encode(), name=name or "file.csv")
    if isinstance(content, bytes):
        return ContentFile(content, name=name or "file.xlsx")
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (content if isinstance(content, dict) else {"Sheet": content}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return file_of(saved(book), name)


def saved(book):
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def receive(project, content, purpose="names", name=None, **options):
    upload = receive_file(project, file_of(content, name), purpose, by=manager_of(project), **options)
    work(project)
    return fresh(upload)


def bring_in(project, content, purpose="names", trusted=None, name=None, **answers):
    upload = receive(project, content, purpose, name)
    start_import(upload, trusted=trusted, **answers, by=manager_of(project))
    work(project)
    return fresh(upload)


def fresh(instance):
    return type(instance).objects.get(pk=instance.pk)


def download(project, upload, **options):
    export = request_coded_file(project, upload, by=manager_of(project), **options)
    work()
    with fresh(export).file.open("rb") as file:
        return file.read()


def cells(content):
    return [list(row) for row in openpyxl.load_workbook(BytesIO(content)).active.values]


def predict(project, name, *codes):
    ranked = [[code_of(project, code).pk, 0.6 / 2**place] for place, code in enumerate(codes)]
    apply_predictions(project, 1, {case_of(project, name).pk: CasePrediction(ranked)})


def lessons(project):
    return {(example.text, example.code): example.votes for example in training_examples(project)}


def rows_by_name(project):
    return dict(project.cases.filter(rows__gt=0).values_list("text__name", "rows"))
