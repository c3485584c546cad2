import pytest
from django.urls import reverse

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import import_list, receive_file
from annotation.imports.rubricators.drafts import revise_list
from classifier.messages import InputError
from tests.annotation.imports.steps import file_of, fresh, work
from tests.builders import make_project, make_rubricator
from tests.workbooks.samples import CASES
from tests.workbooks.test_published_lists import KEPT, REAL_LISTS, expected_of
from workbooks.list_drafts import ListChoices

TWO_WAYS = "A1;X7;Desk\nA2;X8;Chair\nB1;X9;Lamp"


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def send(signed_in, project):
    """Posts a form, lets the jobs run, and opens the last file's page."""

    def post(name, *arguments, **form):
        signed_in.post(reverse(name, args=[project.pk, *arguments]), form)
        work()
        return signed_in.get(reverse("upload", args=[project.pk, Upload.objects.latest("id").pk]))

    return post


def test_a_question_holds_the_import_until_it_is_answered(send):
    page = send("upload-new", file=file_of(TWO_WAYS), purpose="rubricator")
    upload = page.context["upload"]
    assert "several ways" in page.text
    assert send("upload-preview", upload.pk, **{"import": ""}).context["upload"].state == "draft"
    assert send("upload-preview", upload.pk, answer="1").context["draft"]["ready"]
    for _ in range(2):
        page = send("upload-preview", upload.pk, **{"import": ""})
    assert sorted(page.context["import"].rubricator.codes.values_list("code", flat=True)) == [
        "X7",
        "X8",
        "X9",
    ]


def test_the_columns_of_a_key_can_be_turned_round(send, user):
    page = send("edition-key", to=make_rubricator(owner=user).pk, file=file_of("old,new\n1.1,1.2"))
    page = send("upload-preview", page.context["upload"].pk, **{"role-A": "new", "role-B": "old"})
    assert [(pair["old"], pair["new"]) for pair in page.context["draft"]["samples"]] == [("1.2", "1.1")]


def test_the_api_shows_the_question_and_takes_choices(signed_in, project, user):
    upload = receive_file(project, file_of(TWO_WAYS), "rubricator", by=user)
    work()
    address = f"/api/v1/projects/{project.pk}/uploads/{upload.pk}/"
    choices = signed_in.get(address).json()["draft"]["question"]["options"][1]["choices"]
    with pytest.raises(InputError, match="several ways"):
        import_list(upload, by=user)
    with pytest.raises(InputError, match="no column"):
        revise_list(upload, ListChoices(columns={"Z": "code"}), by=user)
    assert signed_in.patch(address, {"choices": choices}, "application/json").json()["draft"]["ready"]
    assert signed_in.post(address + "import/", {}, "application/json").status_code == 202
    work()
    assert (fresh(upload).state, fresh(upload).rows) == ("imported", 3)


def imported_codes(send, path):
    upload = send("upload-new", file=file_of(path.read_bytes(), path.name), purpose="rubricator").context[
        "upload"
    ]
    page = send("upload-preview", upload.pk, **{"import": ""})
    rows = page.context["import"].rubricator.codes.values_list("code", "parent__code", "title")
    return {code: [parent, title] for code, parent, title in rows}


@pytest.mark.parametrize("name", KEPT)
def test_a_case_is_imported_without_a_question(send, name):
    codes = imported_codes(send, CASES / f"rub-{name}")
    title, tree = KEPT[name]
    assert {f"{code}<{parent}" if parent else code for code, (parent, _) in codes.items()} == {*tree.split()}
    assert codes[tree.split()[-1].partition("<")[0]][1] == title


@pytest.mark.parametrize("name", REAL_LISTS)
def test_a_published_list_is_imported_without_a_question(send, shared, name):
    codes, expected = imported_codes(send, shared / "data/lists" / name), expected_of(shared, name)
    assert (len(codes), sum(not parent for parent, _ in codes.values())) == (
        expected["codes"],
        expected["roots"],
    )
    assert expected["some"].items() <= codes.items()
