import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.dictionaries.files import import_file
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.snapshots import plain_entries
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind
from tests.builders import make_project

JSON = {"content_type": "application/json"}


@pytest.fixture
def dictionary(user):
    return working_dictionary(make_project(user), by=user)


@pytest.fixture
def send(signed_in, dictionary, run_jobs):
    def send(content):
        file = SimpleUploadedFile("words.csv", content.encode())
        job = signed_in.post(f"/api/v1/dictionaries/{dictionary.pk}/import/", {"file": file}).json()
        run_jobs()
        return signed_in.get(f"/api/v1/jobs/{job['id']}/").json()

    return send


def test_a_clear_file_is_imported_at_once_and_its_unread_lines_are_told(send):
    result = send("лэптоп = ноутбук\nтумба\n")["result"]
    assert (result["added"], result["unread"], result["unread_lines"][0]["row"]) == (1, 1, 2)


def test_a_refusal_names_the_row(send):
    assert "row 3. A strength is" in send("word,synonyms,strength\na,b,1\nc,d,7\n")["message"]


def test_a_doubtful_file_waits_for_its_columns(signed_in, send, dictionary, run_jobs):
    assert send("Было;Стало\nноутбук;лэптоп\n")["state"] == "failed"
    assert not dictionary.entries.exists()
    drafts = f"/api/v1/dictionaries/{dictionary.pk}/drafts/"
    (draft,) = signed_in.get(drafts).json()["results"]
    assert draft["preview"]["questions"] == ["Is row 1 a header, and what does each column hold?"]
    address = f"{drafts}{draft['id']}/"
    signed_in.patch(address, {"sheets": [{"columns": {"A": "synonyms", "B": "word"}}]}, **JSON)
    assert signed_in.post(f"{address}import/", **JSON).status_code == 422
    run_jobs()
    assert signed_in.get(address).json()["preview"]["questions"] == []
    assert [signed_in.post(f"{address}import/", **JSON).status_code for _ in range(2)] == [202, 404]
    run_jobs()
    assert plain_entries(dictionary.entries.all()) == (Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",)),)


def test_a_former_administrators_import_changes_nothing(administrator, run_jobs):
    dictionary = create_dictionary("Common", by=administrator)
    import_file(dictionary, SimpleUploadedFile("a.txt", b"a = b"), by=administrator)
    administrator.is_staff = False
    administrator.save()
    assert [job.state for job in run_jobs()] == ["failed"]
    assert not dictionary.entries.exists()
