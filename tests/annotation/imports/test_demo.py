from io import BytesIO

import openpyxl
import pytest
from django.utils import translation

from annotation.imports.demo import create_demo
from annotation.labels.totals import totals_by_state
from tests.annotation.imports.steps import bring_in, download, saved


def test_the_demo_fills_every_queue_and_its_coded_file_comes_back_with_one_correction(user, run_jobs):
    project = create_demo(by=user)
    assert {job.state for job in run_jobs()} == {"done"}
    totals = totals_by_state(project)
    assert all(totals[state].texts >= 5 for state in ("auto", "review", "known", "collision")), totals
    assert sum(total.rows for total in totals.values()) == 456

    book = openpyxl.load_workbook(BytesIO(download(project, project.corpus.uploads.get(purpose="names"))))
    row = next(row for row in book.active if row[7].value == "auto" and "06.40" not in row[8].value)
    row[4].value, row[5].value = "06.40", project.rubricator.codes.get(code="06.40").title
    corrected = bring_in(project, saved(book)).items.exclude(corrected_code="")
    assert list(corrected.values_list("row", "corrected_code")) == [(row[0].row, "06.40")]


def test_the_demo_is_russian_first_for_a_russian_user(user, run_jobs):
    with translation.override("ru"):
        project = create_demo(by=user)
    assert {job.state for job in run_jobs()} == {"done"}
    assert project.rubricator.codes.get(code="01.10").title == "Столы / Desks and tables"
    rows = list(
        openpyxl.load_workbook(
            BytesIO(download(project, project.corpus.uploads.get(purpose="names")))
        ).active.values
    )
    assert rows[0][:2] == ("Инвентарный номер", "Наименование")
    assert len(rows) == 1 + 456
    assert all(not row[1].isascii() for row in rows[1:100])


@pytest.mark.parametrize(
    ("language", "name", "codes"),
    [
        ("en", "Rack", {"Furniture works": "01.50", "Computer shop": "02.40"}),
        ("ru", "Стойка", {"Мебельная фабрика": "01.50", "Компьютерный салон": "02.40"}),
    ],
)
def test_the_supplier_tells_the_demos_racks_apart(user, run_jobs, language, name, codes):
    with translation.override(language):
        project = create_demo(by=user)
    run_jobs()
    book = openpyxl.load_workbook(BytesIO(download(project, project.corpus.uploads.get(purpose="names"))))
    assert {(row[2], row[4]) for row in book.active.values if row[1] == name} == set(codes.items())
    turnstiles = {row[4] for row in book.active.values if row[1] == "Турникет-трипод"}
    assert turnstiles == {"06.40"}, "the supplier's other goods must not drown a code that has no example"
