import pytest
from django.urls import reverse

from annotation.corpora.models import Upload
from annotation.projects.models import Role
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in, cells, file_of, fresh, lessons, rows_by_name, work
from tests.builders import add_member, make_project

BILINGUAL = [["Name", "Наименование"], ["Oak office desk", "Стол офисный"], ["Red chair", "Стул красный"]]


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def send(signed_in, project):
    def post(name, *arguments, **form):
        address = reverse(name, args=[project.pk, *arguments])
        return signed_in.post(
            address, form, follow=True, headers={"Referer": reverse("uploads", args=[project.pk])}
        )

    return post


def test_an_ambiguous_column_is_asked_once_for_all_like_sheets(send, project):
    sheets = {"A": BILINGUAL, "B": BILINGUAL}
    page = send("upload-new", file=file_of(sheets), purpose="names")
    upload = page.context["upload"]
    assert page.text.count("Which column holds the names?") == 2
    assert "Which column" in send("upload-preview", upload.pk, **{"import": ""}).text
    assert fresh(upload).state == "draft"
    send("upload-preview", upload.pk, **{"1-answer-text": "B", "import": ""})
    work()
    assert rows_by_name(project) == {"Стол офисный": 2, "Стул красный": 2}


def test_the_user_overrules_the_delimiter_and_the_header(send, project):
    upload = send("upload-new", text="name;size\nСтол;big\nСтул;small", purpose="names").context["upload"]
    send("upload-preview", upload.pk, delimiter="")
    send("upload-preview", upload.pk, **{"0-header_row": "0", "import": ""})
    work()
    assert set(rows_by_name(project)) == {"name;size", "Стол;big", "Стул;small"}


@pytest.mark.parametrize(
    "form", [{"encoding": "no such"}, {"delimiter": "ab"}, {"0-header_row": "x"}, {"0-header_row": "99"}]
)
def test_a_choice_that_cannot_be_followed_is_refused(send, form):
    upload = send("upload-new", text="name;code\nСтол;1.1\nСтул;1.2", purpose="names").context["upload"]
    assert 'role="alert"' in send("upload-preview", upload.pk, **form).text
    assert fresh(upload).reading == upload.reading


def test_an_empty_file_and_a_repeated_one_are_explained(send, project):
    assert "is empty" in send("upload-new", file=file_of(""), purpose="names").text
    bring_in(project, "name\nСтол\nСтул\n")
    assert (
        "already has this file"
        in send("upload-new", file=file_of("name\nСтол\nСтул\n"), purpose="names").text
    )
    assert Upload.objects.count() == 1


def test_rows_that_were_not_used_are_shown_as_text_and_downloaded(signed_in, project):
    upload = bring_in(project, "name,code\nСтол,1.1\n<b>=Шкаф</b>,\nСтул,1.2\n", "examples", name="<i>.csv")
    page = signed_in.get(reverse("upload", args=[project.pk, upload.pk]) + "?follow", follow=True)
    assert "&lt;b&gt;=Шкаф" in page.text and "<i>" not in page.text
    file = signed_in.get(reverse("upload-left-out", args=[project.pk, upload.pk]))
    assert cells(file.getvalue())[1][1:4] == [3, "The example has no code.", "<b>=Шкаф</b>"]


def test_a_choice_in_the_table_comes_before_the_rest(send, project):
    upload = bring_in(project, "name,code\nСтол,1.1\nСтул,7\nДиван,8\n", "examples")
    chair = upload.unlisted_codes.get(written="7")
    send("unlisted-codes", upload.pk, rest="add", **{f"action-{chair.pk}": "map:1.2"})
    work(project)
    assert lessons(project).keys() == {("Стол", "1.1"), ("Стул", "1.2"), ("Диван", "8")}


def test_a_ruling_is_undone_on_the_page_and_changed_through_the_api(send, signed_in, project):
    upload = bring_in(project, "name,code\nСтол,1.1\nСтул,7\n", "examples")
    assert "1 code was added without a title" in send("unlisted-codes", upload.pk, rest="add").text
    work(project)
    address = f"/api/v1/projects/{project.pk}/uploads/{upload.pk}/unlisted-codes/"
    assert signed_in.post(address, {"mapped": {"7": "1.2"}}, "application/json").json()["kind"] == "remap"
    work()
    assert lessons(project).keys() == {("Стол", "1.1"), ("Стул", "1.2")}
    send("unlisted-codes", upload.pk, **{f"action-{upload.unlisted_codes.get().pk}": "reopen"})
    work()
    assert lessons(project).keys() == {("Стол", "1.1")}


def test_a_download_waits_for_what_keta_is_learning(send, project, user):
    upload = bring_in(project, "name,code\nСтол,1.1\nСтул,1.2\n", trusted=True)
    bring_up_to_date(project, user)
    page = send("download", upload.pk).text
    assert "Codes are still changing" in page and "Training the model" in page


def test_a_viewer_downloads_only_this_projects_files(client, project, user):
    upload = bring_in(project, "name,code\nСтол,1.1\nСтул,1.2\n", trusted=True)
    other = make_project(user, "Other")
    foreign = bring_in(other, "name\nСейф\nЛампа\n")
    client.force_login(add_member(project, "viewer", Role.VIEWER))
    ready = client.post(reverse("download", args=[project.pk, upload.pk])).url
    work()
    assert cells(client.get(ready + "file/").getvalue())[1][:3] == ["Стол", "1.1", "1.1"]
    for name in ("upload", "download", "upload-left-out"):
        assert client.get(reverse(name, args=[project.pk, foreign.pk])).status_code == 404


def test_the_api_asks_add_or_update_with_the_counts(signed_in, project):
    first = bring_in(project, "id,name\nA1,Стол\nA2,Стул\n")
    address = f"/api/v1/projects/{project.pk}/uploads/"
    draft = signed_in.post(address, {"file": file_of("id,name\nA1,Шкаф\nA2,Стул\nA3,Сейф\n")}).json()
    assert draft["effects"] == {"same": 1, "renamed": 1, "new": 1, "changed": 0, "taken_back": 0}
    asked = signed_in.post(f"{address}{draft['id']}/import/")
    assert (asked.status_code, asked.json()["error"]["code"]) == (409, "add_or_update")
    signed_in.post(f"{address}{draft['id']}/import/", {"same_ids": "update"}, "application/json")
    work()
    assert signed_in.get(f"{address}{first.pk}/").json()["state"] == "replaced"


@pytest.mark.parametrize(("limit", "rows"), [("KETA_MAX_FILE_MB", 300_000), ("KETA_MAX_ROWS", 3)])
def test_a_file_past_a_limit_is_answered_with_413(signed_in, project, monkeypatch, limit, rows):
    monkeypatch.setenv(limit, "1")
    answer = signed_in.post(f"/api/v1/projects/{project.pk}/uploads/", {"file": file_of("Стол\n" * rows)})
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")
    assert limit in answer.json()["error"]["message"]
