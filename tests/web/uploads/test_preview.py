import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from annotation.corpora.books import layouts_of
from tests.annotation.imports.steps import fresh, rows_by_name, work
from tests.builders import make_project
from tests.workbooks.samples import CASES
from tests.workbooks.test_cases import READINGS


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def preview(signed_in, project):
    """Uploads a file, and gives its page and a function that sends the page's form."""

    def upload(data, name="names.csv"):
        form = {"file": ContentFile(data, name=name), "purpose": "names"}
        page = signed_in.post(reverse("upload-new", args=[project.pk]), form, follow=True)
        address = reverse("upload-preview", args=[project.pk, page.context["upload"].pk])
        return page, lambda form: signed_in.post(address, form, follow=True)

    return upload


@pytest.mark.parametrize("name", READINGS)
def test_a_case_is_imported_as_it_is_shown(preview, project, name):
    _, send = preview((CASES / name).read_bytes(), name)
    send({"import": ""})
    work()
    count, first, _ = READINGS[name]
    assert (sum(rows_by_name(project).values()), first in rows_by_name(project)) == (count, True)


def test_labels_in_lists_are_imported_as_codes(preview, project):
    page, send = preview((CASES / "examples-label-in-a-list.jsonl").read_bytes(), "a.jsonl")
    assert page.context["sheets"][0]["layout"].code_column
    send({"import": "", "trust": "compare"})
    work()
    assert sum(rows_by_name(project).values()) == 4


def test_the_id_and_the_code_are_not_offered_as_context(preview):
    page, _ = preview(b"id,name,city,code\n1,Desk,York,1.1\n2,Sofa,Hull,1.2")
    assert [column["name"] for column, *_ in page.context["sheets"][0]["context"]] == ["city"]


def test_a_workbook_of_many_sheets_is_imported(preview):
    page, send = preview((CASES / "names-125-sheets.xlsx").read_bytes(), "many.xlsx")
    fields = {f"{sheet}-field{number}": "" for sheet in range(125) for number in range(12)}
    assert send(fields | {"import": ""}).status_code == 200
    assert fresh(page.context["upload"]).state == "importing"


def test_the_encoding_is_asked_until_it_is_answered(preview, project):
    page, send = preview("Dell laptop\nDell №5".encode("cp1251"))
    assert "Dell №5" in page.text and "Dell ¹5" in page.text
    assert "Which line reads right" in send({"encoding": "", "0-header_row": "0", "0-keep_all": "on"}).text
    send({"import": ""})
    assert fresh(page.context["upload"]).state == "draft"
    send({"encoding": "", "answer-encoding": "cp1251", "import": ""})
    work()
    assert "Dell №5" in rows_by_name(project)


def test_a_level_and_single_rows_are_chosen_and_taken_back(preview):
    page, send = preview((CASES / "names-nested-report.xlsx").read_bytes(), "report.xlsx")
    form = {"0-header_row": layouts_of(page.context["upload"])[0].header_row, "0-left_out_rows": ""}
    assert send(form | {"0-level": "2"}).context["items"] == 1
    assert (
        send(form | {"0-level": "3", "0-leave_out": ["10", "14"], "0-put_back": "12"}).context["items"] == 5
    )
    assert send(form | {"0-left_out_rows": "10, 14", "0-put_back": ["10", "14"]}).context["items"] == 6


def test_an_amount_is_asked_about(preview):
    page, send = preview(b"name;amount\nDesk;1,234\nSofa;500")
    assert "Is the amount 1,234 the number 1234" in page.text
    send({"0-answer-decimal_mark": ",", "import": ""})
    work()
    assert sorted(page.context["upload"].items.values_list("amount", flat=True)) == [1.234, 500]


def test_the_api_shows_the_levels_and_takes_the_same_choices(preview, signed_in, project):
    page, _ = preview((CASES / "names-nested-report.xlsx").read_bytes(), "report.xlsx")
    address = f"/api/v1/projects/{project.pk}/uploads/{page.context['upload'].pk}/"
    chosen = {"level": 4, "kept_rows": [10], "left_out_rows": [12], "decimal_mark": ","}
    (sheet,) = signed_in.patch(address, {"sheets": [chosen]}, content_type="application/json").json()[
        "sheets"
    ]
    assert {name: sheet[name] for name in chosen} == chosen
    assert [level["rows"] for level in sheet["levels"]] == [1, 1, 6, 6]
