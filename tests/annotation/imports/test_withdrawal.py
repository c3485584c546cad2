import pytest

from annotation.imports.facets import add_facet
from annotation.imports.files.withdrawal import withdraw
from annotation.jobs.control import cancel, retry
from annotation.labels.answers import answers_for
from annotation.labels.decisions import decide
from annotation.projects.deletion import delete_project
from tests.annotation.imports.steps import bring_in, download, fresh, lessons, rows_by_name, work
from tests.builders import case_of, code_of

REGISTER = "id,name,code\nA1,Стол,1.1\nA2,Стол,1.3\nA3,Стул,1.2\n"


@pytest.mark.parametrize("step", [None, 0, 1, 2])
def test_a_cancelled_withdrawal_changes_nothing_and_can_be_repeated(project, user, interrupt, step):
    upload = bring_in(project, REGISTER, trusted=True)
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=user)
    before = download(project, upload, format="csv"), lessons(project), rows_by_name(project)
    job = withdraw(project, upload, by=user)
    if step is None:
        cancel(job)
    else:
        interrupt(step, lambda running: cancel(fresh(running)))
    work()
    assert fresh(job).state == "cancelled"
    assert (download(project, upload, format="csv"), lessons(project), rows_by_name(project)) == before
    retry(job) if step else withdraw(project, upload, by=user)
    work()
    assert (fresh(upload).state, lessons(project), rows_by_name(project)) == (
        "withdrawn",
        {("Стол", "1.1"): 1},
        {},
    )


def test_a_ruling_stands_after_another_version_has_come_and_gone(project, user):
    first = bring_in(project, REGISTER, trusted=True)
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=user)
    before = download(project, first, format="csv")
    withdraw(project, bring_in(project, REGISTER.replace("1.3", "2.1"), trusted=True), by=user)
    work()
    assert case_of(project, "Стол").state == "decided"
    assert download(project, first, format="csv") == before


@pytest.mark.parametrize("removed", [True, False])
def test_a_deleted_projects_names_can_be_withdrawn_by_the_one_that_is_left(project, user, removed):
    upload = bring_in(project, REGISTER, trusted=True)
    facet = add_facet(project, "Second", by=user)
    work()
    delete_project(project, project.name, by=user)
    if removed:
        work()
    withdraw(facet, upload, by=user)
    work()
    assert (fresh(upload).state, rows_by_name(facet)) == ("withdrawn", {})


def test_a_row_decided_apart_keeps_its_code_when_its_version_is_withdrawn(project, user):
    first = bring_in(project, "id,name\nA1,Мышь\nA2,Мышь\n")
    second = bring_in(project, "id,name\nA1,Мышь\nA2,Мышь\nA3,Стол\n")
    row = second.items.get(external_id="A2")
    decide(case_of(project, "Мышь"), code_of(project, "2.1"), by=user, item_ids=[row.pk])
    withdraw(project, second, by=user)
    work(project)
    assert [row.status for row in answers_for(project, first)] == ["review", "decided"]
