from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.dictionaries import files
from annotation.dictionaries.files import latest_import
from annotation.dictionaries.forms import EntryForm
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.snapshots import snapshots
from annotation.jobs.kinds import KINDS
from annotation.jobs.runner import run_now
from classifier.dictionary import Entry, Kind


@pytest.fixture
def editor(client, administrator):
    client.force_login(administrator)
    return client


def confirm(editor, run_jobs, response):
    run_jobs()
    editor.post(response.url, {"action": "import", "seen": editor.get(response.url).context["seen"]})


def paste(editor, run_jobs, dictionary):
    confirm(
        editor,
        run_jobs,
        editor.post(reverse("dictionary-import", args=[dictionary.pk]), {"lines": "тумба = комод"}),
    )


def imported(editor, run_jobs, name, content):
    confirm(
        editor, run_jobs, editor.post(reverse("dictionary-new"), {"file": SimpleUploadedFile(name, content)})
    )
    run_jobs()
    return StoredDictionary.objects.latest("pk")


@pytest.fixture
def dictionary(editor, run_jobs):
    return imported(editor, run_jobs, "office.csv", "word,synonyms\nлэптоп,ноутбук|нетбук\n".encode())


def entries(dictionary):
    dictionary.refresh_from_db()
    return snapshots([dictionary])[0].entries


def test_a_file_makes_a_saved_dictionary(dictionary):
    assert dictionary.name == "office"
    assert entries(dictionary) == (Entry(Kind.SYNONYM, "лэптоп", ("ноутбук", "нетбук")),)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_an_export_is_read_back(editor, run_jobs, dictionary, file_format):
    exported = editor.get(reverse("dictionary-export", args=[dictionary.pk, file_format])).getvalue()
    assert entries(imported(editor, run_jobs, f"copy.{file_format}", exported)) == entries(dictionary)


def test_a_large_export_is_written_by_a_job_once_for_a_revision(editor, run_jobs, dictionary, monkeypatch):
    page, api = (
        reverse("dictionary-export", args=[dictionary.pk, "csv"]),
        f"/api/v1/dictionaries/{dictionary.pk}/file/",
    )
    expected = editor.get(page).getvalue()
    monkeypatch.setattr("annotation.exports.dictionaries.WRITTEN_AT_ONCE", 0)
    waiting = editor.get(page).url
    assert "Preparing your file" in editor.get(waiting).text
    assert editor.get(api, {"format": "csv"}).status_code == 202
    assert len(run_jobs()) == 1
    assert "Your file is ready" in editor.get(waiting).text
    assert editor.get(page).getvalue() == editor.get(api, {"format": "csv"}).getvalue() == expected
    editor.post(reverse("entry-add", args=[dictionary.pk]), {"kind": "stop_word", "word": "шт"})
    editor.post(reverse("dictionary-save", args=[dictionary.pk]))
    assert editor.get(api, {"format": "csv"}).status_code == 202


def test_an_import_that_is_tried_again_says_that_its_dictionary_is_gone(editor, run_jobs, dictionary):
    paste(editor, run_jobs, dictionary)
    job = latest_import(dictionary)
    editor.post(reverse("dictionary-delete", args=[dictionary.pk]))
    editor.post(reverse("job-retry", args=[job.pk]))
    assert [job.message for job in run_jobs()] == ["The dictionary has been deleted."]


def test_pasted_lines_wait_to_be_saved(editor, run_jobs, dictionary):
    paste(editor, run_jobs, dictionary)
    run_jobs()
    assert [entry.word for entry in dictionary.entries.unsaved()] == ["тумба"]
    assert len(entries(dictionary)) == 1


def test_an_empty_file_is_explained(editor, run_jobs):
    dictionary = imported(editor, run_jobs, "blank.csv", b"\n\n")
    assert (
        "blank.csv is empty."
        in editor.get(reverse("dictionary-draft", args=[dictionary.pk, dictionary.drafts.get().pk])).text
    )


def test_a_file_is_pruned_unless_its_import_can_be_tried_again(
    administrator, run_jobs, dictionary, monkeypatch
):
    failed = files.import_file(dictionary, SimpleUploadedFile("blank.csv", b"\n\n"), by=administrator)
    draft = files.draft_file(dictionary, SimpleUploadedFile("new.csv", b"a = b"), by=administrator)
    run_jobs()
    assert run_now(KINDS["prune-dictionary-files"]).result == {"files": 0}
    monkeypatch.setattr(files, "KEPT", timedelta(0))
    assert run_now(KINDS["prune-dictionary-files"]).result == {"files": 1}
    assert default_storage.exists(failed.params["file"])
    assert default_storage.exists(draft.file)


def test_deleting_a_dictionary_cancels_its_import(editor, run_jobs, dictionary):
    paste(editor, run_jobs, dictionary)
    editor.post(reverse("dictionary-delete", args=[dictionary.pk]))
    run_jobs()
    assert files.latest_import(dictionary).state == "cancelled"


def test_a_revision_of_an_impossible_dictionary_is_not_found(editor):
    assert editor.get(reverse("dictionary-revision", args=[10**30, 0])).status_code == 404


def test_an_entry_that_says_nothing_is_refused(editor, dictionary):
    response = editor.post(reverse("entry-add", args=[dictionary.pk]), {"kind": "synonym", "word": "<b>стол"})
    assert "at least one synonym of “&lt;b&gt;стол”" in response.text
    assert not dictionary.entries.unsaved().exists()


@pytest.mark.parametrize("synonyms", [("стол",), ("стол", "парта"), ("то, что нужно",), ("а, б", "в")])
def test_synonyms_survive_the_form(synonyms):
    shown = EntryForm(initial={"synonyms": list(synonyms)})["synonyms"].value()
    form = EntryForm({"kind": "synonym", "word": "слово", "synonyms": shown})
    assert form.is_valid()
    assert form.entry().synonyms == synonyms


def test_djangos_admin_keeps_the_same_history(editor, administrator, dictionary):
    content = {"kind": "synonym", "word": "лэптоп", "synonyms": "планшет", "strength": "0.5"}
    address = reverse("admin:dictionaries_storedentry_change", args=[dictionary.entries.get().pk])
    assert "ноутбук; нетбук" in editor.get(address).text
    editor.post(address, content)
    assert entries(dictionary) == (Entry(Kind.SYNONYM, "лэптоп", ("планшет",), 0.5),)
    editor.post(
        reverse("admin:dictionaries_storedentry_add"),
        {"dictionary": dictionary.pk, "kind": "stop_word", "word": "шт"},
    )
    editor.post(
        reverse(
            "admin:dictionaries_storedentry_delete", args=[dictionary.entries.saved().get(word="лэптоп").pk]
        ),
        {"post": "yes"},
    )
    assert entries(dictionary) == (Entry(Kind.STOP_WORD, "шт"),)
    assert list(dictionary.revisions.values_list("author", flat=True)) == [administrator.pk] * 5

    chosen = {"action": "restore", "_selected_action": dictionary.revisions.get(number=1).pk}
    editor.post(reverse("admin:dictionaries_revision_changelist"), chosen)
    assert entries(dictionary) == (Entry(Kind.SYNONYM, "лэптоп", ("ноутбук", "нетбук")),)


def test_a_public_thesaurus_loads(editor, run_jobs, shared):
    path = shared / "data/dictionaries/ru-thesaurus.dat.gz"
    dictionary = imported(editor, run_jobs, path.name, path.read_bytes())
    assert dictionary.entries.saved().values("word").distinct().count() > 10_000
