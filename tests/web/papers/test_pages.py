import pytest
from django.urls import reverse
from django.utils import translation

from annotation.imports.files.uploads import receive_key
from annotation.imports.files.withdrawal import withdraw
from annotation.jobs.control import cancel, retry
from annotation.jobs.models import Job
from annotation.labels.decisions import decide
from annotation.papers.downloads import request_reasons
from annotation.papers.signatures import reopen
from annotation.projects.models import Project
from tests.annotation.imports.steps import bring_in, file_of, fresh, work
from tests.annotation.papers.books import REGISTER, sheets_of
from tests.builders import add_examples, case_of, make_project


def page_of(client, books, name="summary", **query):
    response = client.get(reverse(name, args=[books.project.pk, books.upload.pk]), query)
    assert response.status_code == 200
    return response.text


@pytest.mark.parametrize(
    ("name", "words"),
    [("summary", "Signed off by user"), ("summary-rows", "Шкаф низкий"), ("summary-table", "By code")],
)
def test_a_signed_file_has_its_pages(signed_in, books, name, words):
    books.link()
    books.sign()
    assert words in page_of(signed_in, books, name)


def test_rows_that_differ_are_named_with_the_code_that_their_value_comes_from(signed_in, books):
    books.link()
    assert "The code gives another “Группа” than the file has" in page_of(signed_in, books)
    page = page_of(signed_in, books, "summary-rows", **{"finding:group": "differs"})
    # 1.1 has no group of its own, and 1.3 has.
    assert (page.count("Change it in the rubricator"), page.count("taken from 1 above it")) == (2, 1)
    assert "largest differences" not in page_of(signed_in, books, "summary-rows")


def test_the_desk_is_not_offered_when_only_collisions_are_left(signed_in, books):
    assert "Start reviewing" in page_of(signed_in, books)
    books.decide("Кресло", "1.2")
    add_examples(books.project, [("Ноутбук", "2.2")])
    work(books.project)
    page = page_of(signed_in, books)
    assert "Settle collisions" in page and "Start reviewing" not in page


def test_the_reasons_of_an_open_file_are_named_after_it_and_in_words(books):
    with translation.override("ru"):
        export = request_reasons(books.project, books.upload, by=books.user)
    work(books.project)
    [rows] = sheets_of(fresh(export).file).values()
    assert fresh(export).name == "assets-reasons.xlsx"
    assert [row[6] for row in rows] == ["Статус", *["известно по меткам"] * 6, "на проверку"]


def test_a_signed_project_leads_to_the_next_which_tells_of_its_labels(signed_in, books):
    books.sign()
    link = f"{reverse('project-new')}?start_from={books.project.pk}"
    assert link in signed_in.get(reverse("project", args=[books.project.pk])).text
    assert f'value="{books.project.pk}" selected' in signed_in.get(link).text
    overview = signed_in.post(link, {"name": "Next", "start_from": books.project.pk}).url
    cancel(job := Job.objects.get(kind="take-over"))
    assert "This job was cancelled" in signed_in.get(overview).text
    retry(fresh(job))
    work(Project.objects.get(name="Next"))
    assert "Names that have labels already: 5" in signed_in.get(overview).text


def test_removing_a_transition_key_leads_back_to_the_unlisted_codes(signed_in, user):
    project = make_project(user)
    upload = bring_in(project, "name,code\nСтол,1.1\nДиван,77\n", trusted=True)
    key = receive_key(project, file_of("old,new\n77,1.2\n"), "code", at_once=False, by=user)
    work(project)
    response = signed_in.post(reverse("upload-discard", args=[project.pk, key.pk]))
    assert response.url == reverse("unlisted-codes", args=[project.pk, upload.pk])


@pytest.mark.parametrize("fate", ["replaced", "withdrawn"])
def test_a_reopened_file_that_has_no_summary_keeps_its_record_and_papers(signed_in, books, fate):
    books.sign()
    reopen(signature := books.project.sign_offs.get(), "A wrong group", by=books.user)
    if fate == "replaced":
        bring_in(books.project, [*REGISTER[:-1], ["A8", "Диван", "1.2", 4, 1]], trusted=True)
    else:
        withdraw(books.project, books.upload, by=books.user)
        work(books.project)
    address = reverse("sign-off-summary", args=[books.project.pk, signature.pk])
    page = page_of(signed_in, books, "upload")
    assert fresh(books.upload).state == fate and "A wrong group" in page and address in page
    signed_in.post(address)
    work(books.project)
    assert len(sheets_of(books.project.exports.get().file)["All rows"]) == 8


def test_an_unlisted_code_whose_names_are_decided_says_so(signed_in, books):
    books.upload = bring_in(books.project, "name,code\nДиван,77\nСейф,88\n", trusted=True)
    books.decide("Диван", "1.2")
    assert page_of(signed_in, books, "unlisted-codes").count("People have decided all its names") == 1


def test_the_overview_s_figures_add_up_to_all_rows(signed_in, books):
    decide(case_of(books.project, "Ноутбук"), None, by=books.user)
    whole, *parts = signed_in.get(reverse("project", args=[books.project.pk])).context["tiles"]
    assert sum(totals.rows for _, _, totals in parts) == whole[2].rows == 7
