import pytest

from annotation.imports.rows import import_job
from annotation.imports.rows.effects import AddOrUpdate
from annotation.imports.rows.import_job import start_import
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, download, fresh, lessons, receive, rows_by_name, work

JANUARY = "id,name,code\nA1,Стол,1.1\nA2,Стул,1.2\n"
FEBRUARY = "id,name,code\nA1,Шкаф,1.3\nA2,Стул,1.2\nA3,Принтер,2.2\n"


@pytest.mark.parametrize(
    ("answer", "rows"),
    [
        ("add", {"Стол": 1, "Стул": 2, "Шкаф": 1, "Принтер": 1}),
        ("update", {"Стул": 1, "Шкаф": 1, "Принтер": 1}),
    ],
)
def test_ids_that_carry_other_names_are_asked_about(project, user, answer, rows):
    bring_in(project, JANUARY, trusted=True)
    upload = receive(project, FEBRUARY)
    with pytest.raises(AddOrUpdate) as asked:
        start_import(upload, trusted=True, by=user)
    assert asked.value.message.values == {"renamed": 1, "same": 1, "new": 1}
    start_import(upload, trusted=True, same_ids=answer, by=user)
    work()
    assert rows_by_name(project) == rows == {name: votes for (name, _), votes in lessons(project).items()}


def test_a_new_version_of_one_list_leaves_the_other_alone(project):
    bring_in(project, JANUARY, trusted=False)
    bring_in(project, FEBRUARY, trusted=False, same_ids="add")
    bring_in(project, JANUARY + "A3,Сейф,1.3\n", trusted=False)
    assert rows_by_name(project) == {"Стол": 1, "Стул": 2, "Шкаф": 1, "Принтер": 1, "Сейф": 1}


def test_a_file_queued_behind_one_with_its_ids_returns_to_the_preview_and_asks(project, user, monkeypatch):
    monkeypatch.setattr(import_job, "COUNTED_AT_ONCE_BYTES", 0)
    uploads = [receive(project, content) for content in (JANUARY, FEBRUARY)]
    jobs = [start_import(upload, trusted=False, by=user) for upload in uploads]
    work()
    assert "add the file's rows or to update" in fresh(jobs[1]).message
    assert (fresh(uploads[1]).state, fresh(uploads[1]).import_.effects["renamed"]) == ("draft", 1)
    assert rows_by_name(project) == {"Стол": 1, "Стул": 1}


def test_names_do_not_displace_examples_that_are_numbered_alike(project):
    bring_in(project, JANUARY, "examples")
    bring_in(project, FEBRUARY, trusted=True)
    assert lessons(project) == {
        ("Стол", "1.1"): 1,
        ("Стул", "1.2"): 1,
        ("Шкаф", "1.3"): 1,
        ("Принтер", "2.2"): 1,
    }


def test_a_file_with_no_row_left_is_replaced_and_not_handed_out(project):
    first = bring_in(project, JANUARY, trusted=False)
    bring_in(project, FEBRUARY, trusted=False, same_ids="update")
    assert fresh(first).state == "replaced"
    with pytest.raises(InputError, match="replaced"):
        download(project, first)
