import pytest

from annotation.dictionaries.drafts import (
    add_entries,
    discard_changes,
    remove_entries,
    replace_entry,
    set_strength,
)
from annotation.dictionaries.lifecycle import create_dictionary, delete_dictionary
from annotation.dictionaries.revisions import restore_revision, save_changes
from annotation.dictionaries.search import all_dictionaries, find_entries
from annotation.dictionaries.snapshots import draft_snapshot, snapshots
from classifier.dictionary import Entry, Kind
from classifier.messages import InputError
from tests.builders import make_project

LAPTOP = Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))
TABLET = Entry(Kind.SYNONYM, "лэптоп", ("планшет",), strength=0.5)
MFU = Entry(Kind.ABBREVIATION, "МФУ", ("многофункциональное устройство",))


@pytest.fixture
def dictionary(administrator):
    dictionary = create_dictionary("Office", by=administrator)
    add_entries(dictionary, [LAPTOP, MFU])
    save_changes(dictionary, by=administrator)
    return dictionary


def saved(dictionary):
    return set(snapshots([dictionary])[0].entries)


def test_an_edit_reaches_models_only_when_saved(dictionary, administrator):
    replace_entry(dictionary.entries.get(word="лэптоп"), TABLET)
    assert saved(dictionary) == {LAPTOP, MFU}
    assert set(draft_snapshot(dictionary).entries) == {TABLET, MFU}
    revision = save_changes(dictionary, by=administrator)
    assert (revision.number, revision.added, revision.removed, revision.author) == (2, 1, 1, administrator)
    assert saved(dictionary) == {TABLET, MFU}


def test_any_revision_can_be_restored(dictionary, administrator):
    replace_entry(dictionary.entries.get(word="лэптоп"), TABLET)
    save_changes(dictionary, by=administrator)
    for number, entries in [(1, {LAPTOP, MFU}), (0, set()), (2, {TABLET, MFU}), (3, {LAPTOP, MFU})]:
        restore_revision(dictionary.revisions.get(number=number), by=administrator)
        assert saved(dictionary) == entries
        assert all_dictionaries().get().size == len(entries)


def test_restoring_does_not_lose_unsaved_changes(dictionary, administrator):
    add_entries(dictionary, [TABLET])
    with pytest.raises(InputError, match="Save or discard"):
        restore_revision(dictionary.revisions.get(number=0), by=administrator)
    dictionary.refresh_from_db()
    assert dictionary.revision == 1


def test_discarding_leaves_nothing_to_save(dictionary, administrator):
    add_entries(dictionary, [TABLET])
    remove_entries(dictionary.entries.filter(word="МФУ"))
    discard_changes(dictionary.entries.unsaved())
    with pytest.raises(InputError, match="no unsaved changes"):
        save_changes(dictionary, by=administrator)
    assert set(draft_snapshot(dictionary).entries) == {LAPTOP, MFU}


def test_an_entry_is_held_once(dictionary):
    assert add_entries(dictionary, [LAPTOP, TABLET, TABLET]) == 1


def test_the_later_of_two_edits_is_refused(dictionary):
    entry = dictionary.entries.get(word="лэптоп")
    replace_entry(entry, TABLET)
    with pytest.raises(InputError, match="meanwhile"):
        replace_entry(entry, MFU)


def test_strength_is_set_in_bulk(dictionary):
    set_strength(dictionary, dictionary.entries.filter(word="лэптоп").drafted(), 0.6)
    assert {(e.word, e.strength) for e in draft_snapshot(dictionary).entries} == {("лэптоп", 0.6), ("МФУ", 1)}


@pytest.mark.parametrize(
    ("query", "words"), [("мфу", ["МФУ"]), ("НОУТ", ["лэптоп"]), ("%", []), ("", ["лэптоп", "МФУ"])]
)
def test_search_folds_case_and_looks_at_synonyms(dictionary, query, words):
    assert [entry.word for entry in find_entries(dictionary.entries.all(), query)] == words


def test_a_dictionary_in_use_is_not_deleted(dictionary, administrator):
    make_project(administrator).dictionaries.add(dictionary)
    with pytest.raises(InputError, match="uses this dictionary"):
        delete_dictionary(dictionary)
