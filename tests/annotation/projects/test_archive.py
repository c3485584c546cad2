import pytest

from annotation.exports.readiness import stopped_changes
from annotation.imports.facets import add_facet
from annotation.imports.files.uploads import uploads_of
from annotation.imports.files.withdrawal import withdraw
from annotation.jobs.models import Job
from annotation.projects.lifecycle import create_project, set_archived
from annotation.review.desk import rows_of
from annotation.review.selection import Selection, matching
from annotation.rubricators.edits import describe_code, set_retired
from annotation.training.settings import restore_project
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, download, fresh, rows_by_name, work
from tests.builders import case_of, code_of, make_project


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def upload(project):
    return bring_in(project, "id,name,code\nA1,Стол,1.1\nA2,Стул,1.2\n", trusted=True)


def test_edits_of_a_shared_rubricator_reach_it_only_when_it_is_restored(project, upload, user):
    create_project("Other", by=user, rubricator=project.rubricator)
    before = download(project, upload, format="csv")
    set_archived(project, True, by=user)
    set_retired(code_of(project, "1.1"), True, by=user)
    describe_code(code_of(project, "1.2"), title="Табуреты", notes="", by=user)
    work(project)
    assert download(project, upload, format="csv") == before
    restore_project(project, by=user)
    work(project)
    assert case_of(project, "Стол").state == "review"
    assert "Табуреты" in download(project, upload, format="csv").decode()


def test_a_download_waits_for_edits_that_failed_to_reach_a_restored_project(project, upload, user):
    create_project("Other", by=user, rubricator=project.rubricator)
    set_archived(project, True, by=user)
    set_retired(code_of(project, "1.1"), True, by=user)
    work(project)
    restore_project(project, by=user)
    Job.objects.active().filter(kind="follow-edits").update(state=Job.State.FAILED)
    assert [job.kind for job in stopped_changes(project)] == ["follow-edits"]


def test_a_facets_names_reach_it_only_when_it_is_restored(project, upload, user, signed_in):
    facet = add_facet(project, "Second", by=user)
    before = download(project, upload, format="csv")
    set_archived(project, True, by=user)
    bring_in(facet, "id,name\nA1,Шкаф\nA2,Стул\nA3,Стул\n", same_ids="update")
    assert (list(uploads_of(project)), rows_by_name(project)) == ([upload], {"Стол": 1, "Стул": 1})
    assert download(project, upload, format="csv") == before
    assert "Download with codes" in signed_in.get(f"/projects/{project.pk}/files/").text
    restore_project(project, by=user)
    work()
    assert (fresh(upload).state, rows_by_name(project)) == ("replaced", {"Шкаф": 1, "Стул": 2})


def test_its_own_rubricator_cannot_be_edited(project, user, signed_in):
    address, code = f"/api/v1/rubricators/{project.rubricator_id}/codes/", {"code": "3", "title": "Прочее"}
    set_archived(project, True, by=user)
    assert signed_in.post(address, code, "application/json").status_code == 422
    restore_project(project, by=user)
    assert signed_in.post(address, code, "application/json").status_code == 201


def test_it_cannot_be_archived_halfway_through_a_change(project, upload, user):
    withdraw(project, upload, by=user)
    with pytest.raises(InputError, match="still changing"):
        set_archived(project, True, by=user)


def test_its_overview_and_results_keep_a_file_that_a_facet_has_replaced(project, upload, user, signed_in):
    facet = add_facet(project, "Second", by=user)
    work()
    set_archived(project, True, by=user)
    bring_in(facet, "id,name\nA1,Шкаф\nA2,Стул\n", same_ids="update")
    assert signed_in.get(f"/projects/{project.pk}/").context["files"] == [upload]
    assert matching(project, Selection(upload_id=upload.pk)).count() == 2
    assert [[row.upload for row in rows_of(case)] for case in project.cases.all()] == [[upload]] * 2
