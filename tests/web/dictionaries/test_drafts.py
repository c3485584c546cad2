import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.dictionaries.files import draft_file, import_file
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.snapshots import plain_entries
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind
from tests.builders import make_project
from tests.workbooks.samples import CASES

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


def test_an_unknown_header_is_no_entry_and_counts_are_no_synonyms(signed_in, user, dictionary, run_jobs):
    path = CASES / "dict-unknown-header-count-column.csv"
    draft = draft_file(dictionary, SimpleUploadedFile(path.name, path.read_bytes()), by=user)
    run_jobs()
    preview = signed_in.get(reverse("dictionary-draft", args=[dictionary.pk, draft.pk])).context["preview"]
    assert [len(entry.synonyms) for entry in preview["sheets"][0]["sample"]] == [1, 1, 1]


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


def test_a_doubtful_encoding_is_asked_with_each_reading(signed_in, user, dictionary, run_jobs):
    draft = draft_file(dictionary, SimpleUploadedFile("a.txt", "Dell №5 = laptop".encode("cp1251")), by=user)
    address = reverse("dictionary-draft", args=[dictionary.pk, draft.pk])
    run_jobs()
    page = signed_in.get(address)
    assert "Dell №5 = laptop</strong> Cyrillic (cp1251)" in page.text
    assert 'value="import" disabled' in page.text
    signed_in.post(address, {"action": "file", "seen": page.context["seen"], "answer-encoding": "cp1251"})
    run_jobs()
    page = signed_in.get(address)
    assert not page.context["encoding_options"]
    assert page.context["preview"]["sheets"][0]["sample"][0].word == "Dell №5"


def test_a_new_dictionary_is_not_published_unless_that_is_chosen(client, administrator):
    project = make_project(administrator)
    client.force_login(administrator)
    assert f'<option value="{project.pk}" selected>' in client.get("/dictionaries/").text
