import pytest

from annotation.corpora.models import Item, Upload
from annotation.imports.facets import add_facet
from annotation.imports.files import preview
from annotation.imports.files.uploads import AlreadyUploaded, discard, receive_text, uploads_of
from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rows.comparison import agreement
from annotation.imports.rows.import_job import start_import
from annotation.jobs.control import cancel, retry
from annotation.jobs.models import Job
from annotation.labels.decisions import decide
from annotation.messages import render_message
from annotation.projects.deletion import delete_project
from annotation.projects.lifecycle import create_project
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, fresh, lessons, predict, receive, rows_by_name, work
from tests.builders import case_of, code_of
from workbooks.layouts.layout import Choices

CODED = "name,code\nСтол дубовый,1.1\nСТОЛ  дубовый,1.1\nСтул,1.2\n"
MANY = "name,code\n" + "".join(f"Стол {number % 7},1.1\n" for number in range(25))


def test_rows_with_one_name_share_a_case_and_keep_their_other_columns(project):
    upload = bring_in(project, 'name;room;cost\nСтол;Hall;"1 234,50"\nстол;Lobby;10,00\nСтул;Hall;5,00\n')
    assert (upload.state, upload.rows) == ("imported", 3)
    assert rows_by_name(project) == {"Стол": 2, "Стул": 1}
    assert case_of(project, "Стол").amount == 1244.5
    assert upload.items.get(row=3).columns() == [("room", "Lobby"), ("cost", "10,00")]


def test_examples_vote_but_are_not_rows_to_code(project):
    bring_in(project, CODED, "examples")
    assert lessons(project) == {("Стол дубовый", "1.1"): 2, ("Стул", "1.2"): 1}
    assert rows_by_name(project) == {}


def test_codes_beside_names_need_an_answer_and_compared_ones_are_no_labels(project, user):
    upload = receive(project, CODED)
    with pytest.raises(InputError, match="trusted"):
        start_import(upload, by=user)
    start_import(upload, trusted=False, by=user)
    work()
    predict(project, "Стол дубовый", "1.1")
    predict(project, "Стул", "1.3")
    found = agreement(project, upload)
    assert lessons(project) == {}
    assert (found.rows, found.same) == (3, 2)
    assert [(given.code, ours.code, count) for given, ours, count in found.differences] == [("1.2", "1.3", 1)]


def test_examples_alone_make_a_flat_rubricator(user):
    project = create_project("Films", by=user)
    bring_in(project, "text,label\nA fine film,good\nDull and long,bad\nLoved it,good\n", "examples")
    assert sorted(project.rubricator.codes.values_list("code", flat=True)) == ["bad", "good"]
    assert len(lessons(project)) == 3


def test_unusable_rows_are_listed_and_the_rest_go_in(project):
    upload = bring_in(project, "name,code\nСтол,1.1\n,1.2\nШкаф,\nСтул,1.2\n", "examples")
    causes = {error.row: render_message(error.message) for error in upload.row_errors.filter(expected=False)}
    assert causes == {3: "The row has no name.", 4: "The example has no code."}
    assert len(lessons(project)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), (b"%PDF-1.7\n\x00\x01\x02", "file.xlsx"), ("a,b\n1,2\n3,4\n", "No column")],
)
def test_a_file_that_cannot_be_read_is_refused_and_not_kept(project, settings, content, cause):
    with pytest.raises(InputError, match=cause):
        receive(project, content)
    assert not Upload.objects.exists()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_examples_without_a_code_column_say_so(project):
    with pytest.raises(InputError, match="column of codes"):
        bring_in(project, "name\nСтол\nСтул\n", "examples")


def test_a_file_past_the_limit_is_refused(project, monkeypatch):
    monkeypatch.setenv("KETA_MAX_ROWS", "10")
    with pytest.raises(InputError, match="10"):
        receive(project, MANY)


def test_pasted_lines_and_several_sheets(project, user):
    start_import(receive_text(project, "Стол, дубовый\nСтул\nШкаф", "names", by=user), by=user)
    bring_in(project, {"A": [["Name"], ["Стул"], ["Диван"]], "B": [["Name"], ["Сейф"], ["Стул"]]})
    assert rows_by_name(project) == {"Стол, дубовый": 1, "Стул": 3, "Шкаф": 1, "Диван": 1, "Сейф": 1}


def test_a_choice_of_column_is_remembered_for_the_next_file_of_that_shape(project, user):
    upload = receive(project, "name,note\nСтол,Big table\nСтул,Small chair\n")
    preview.revise_reading(upload, {"": Choices(text_columns=["B"])}, by=user)
    start_import(upload, by=user)
    bring_in(project, "name,note\nШкаф,Tall cabinet\nСейф,Steel safe\n")
    assert set(rows_by_name(project)) == {"Big table", "Small chair", "Tall cabinet", "Steel safe"}


def test_a_large_file_is_previewed_by_a_job_and_a_bad_choice_keeps_the_last_preview(
    project, user, monkeypatch
):
    monkeypatch.setattr(preview, "READ_AT_ONCE_BYTES", 0)
    upload = receive(project, CODED)
    preview.revise_reading(upload, {"": Choices(text_columns=["Nowhere"])}, by=user)
    assert upload.state == "reading"
    work()
    upload = fresh(upload)
    assert "Nowhere" in upload.import_.job.message
    assert (upload.state, upload.import_.preview[0]["items"], upload.import_.choices) == ("draft", 3, {})


def test_the_same_file_never_votes_twice(project):
    bring_in(project, CODED, "examples")
    with pytest.raises(AlreadyUploaded):
        receive(project, CODED, "examples")
    bring_in(project, CODED, "names", trusted=True)
    bring_in(project, CODED.replace(",", ";"), "names", trusted=True)
    assert lessons(project) == {("Стол дубовый", "1.1"): 2, ("Стул", "1.2"): 1}
    assert rows_by_name(project) == {"Стол дубовый": 2, "Стул": 1}


def test_next_quarters_file_updates_rows_and_keeps_decisions(project, user):
    bring_in(project, "id,name,code,cost\nA1,Стол,1.2,10.5\nA2,Стул,1.3,5.5\nA3,Шкаф,1.3,7.5\n", trusted=True)
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=user)
    second = bring_in(
        project, "id,name,code,cost\nA1,Стол,1.2,8.5\nA2,Стул,1.2,4.5\nA4,Шкаф,1.3,1.5\n", trusted=True
    )
    assert rows_by_name(project) == {"Стол": 1, "Стул": 1, "Шкаф": 2}
    assert (case_of(project, "Стол").state, case_of(project, "Стол").amount) == ("decided", 8.5)
    assert lessons(project) == {("Стол", "1.1"): 1, ("Стул", "1.2"): 1, ("Шкаф", "1.3"): 2}

    withdraw(project, second, by=user)
    work()
    assert rows_by_name(project) == {"Стол": 1, "Стул": 1, "Шкаф": 1}
    assert (case_of(project, "Стол").state, case_of(project, "Стол").amount) == ("decided", 10.5)
    assert lessons(project) == {("Стол", "1.1"): 1, ("Стул", "1.3"): 1, ("Шкаф", "1.3"): 1}


def test_a_withdrawn_file_can_be_uploaded_again_and_an_imported_one_not_discarded(project, user):
    upload = bring_in(project, CODED, trusted=True)
    with pytest.raises(InputError):
        discard(upload)
    withdraw(project, upload, by=user)
    work()
    assert (lessons(project), rows_by_name(project)) == ({}, {})
    bring_in(project, CODED, trusted=True)
    assert (len(lessons(project)), len(rows_by_name(project))) == (2, 2)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("step", [1, 3, 4, 6, 7])
def test_a_killed_import_finishes_with_nothing_lost_or_doubled(project, user, interrupt, step):
    def kill(job):
        raise Killed

    upload = receive(project, MANY + "Диван,9.9\n")
    job = start_import(upload, trusted=True, by=user)
    interrupt(step, kill)
    with pytest.raises(Killed):
        work()
    Job.objects.filter(pk=job.pk).update(state="queued")
    work()
    assert sorted(upload.items.values_list("row", flat=True)) == list(range(2, 28))
    assert (sum(lessons(project).values()), sum(rows_by_name(project).values())) == (25, 26)
    assert list(upload.unlisted_codes.values_list("written", "rows")) == [("9.9", 1)]


@pytest.mark.parametrize(("step", "state"), [(2, "draft"), (7, "withdrawn")])
def test_a_cancelled_import_leaves_nothing_and_can_be_tried_again(project, user, interrupt, step, state):
    upload = receive(project, MANY)
    job = start_import(upload, trusted=True, by=user)
    interrupt(step, lambda running: cancel(fresh(running)))
    work()
    assert (fresh(upload).state, lessons(project), rows_by_name(project)) == (state, {}, {})
    assert not Item.objects.filter(counted=True).exists()
    retry(job)
    work()
    assert (sum(lessons(project).values()), sum(rows_by_name(project).values())) == (25, 25)


def test_a_facet_shares_names_and_nothing_else(project, user):
    bring_in(project, CODED, "examples")
    first = bring_in(project, "name\nДиван\nСейф\n")
    facet = add_facet(project, "Second", by=user)
    later = bring_in(project, "name\nЛампа\nСейф\n")
    assert dict(facet.cases.values_list("text__name", "rows")) == {"Диван": 1, "Сейф": 2, "Лампа": 1}
    assert set(uploads_of(facet)) == {first, later}
    with pytest.raises(InputError, match="Only the project"):
        withdraw(facet, first, by=user)


def test_repeated_rows_still_count_once_after_their_project_is_deleted(project, user):
    bring_in(project, "name;room\nДиван;Hall\nСейф;Hall\n")
    bring_in(project, "name,room\nДиван,Hall\nСейф,Hall\n")
    facet = add_facet(project, "Second", by=user)
    work()
    delete_project(project, project.name, by=user)
    work()
    bring_in(facet, "name\nЛампа\nСейф\n")
    assert rows_by_name(facet) == {"Диван": 1, "Сейф": 2, "Лампа": 1}
