from dataclasses import asdict
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from annotation.dictionaries.drafts import add_entries, replace_entry
from annotation.dictionaries.lifecycle import create_dictionary, delete_dictionary
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.revisions import save_changes
from annotation.projects.models import Role
from annotation.training.settings import change_settings
from annotation.vocabulary.previews import discard_draft
from annotation.vocabulary.proposals import accept_proposals, open_proposals, propose_entry, reject_proposals
from annotation.vocabulary.usage import request_previews, set_published, working_dictionary
from classifier.dictionary import Entry, Kind
from classifier.messages import InputError
from tests.builders import add_member, make_project, make_user

LAPTOP = Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))
JSON = {"content_type": "application/json"}


@pytest.fixture
def project(user):
    return make_project(user, language="ru")


@pytest.fixture
def dictionary(project, user):
    dictionary = working_dictionary(project, by=user)
    add_entries(dictionary, [LAPTOP])
    save_changes(dictionary, by=user)
    return dictionary


def test_others_see_and_use_a_dictionary_only_while_it_is_published(client, dictionary, user, administrator):
    stranger = make_user("stranger")
    theirs = make_project(stranger)
    client.force_login(stranger)
    add_entries(dictionary, [Entry(Kind.STOP_WORD, "черновик")])

    def use():
        return client.patch(f"/api/v1/projects/{theirs.pk}/", {"dictionaries": [dictionary.pk]}, **JSON)

    assert use().status_code == 404
    for address in ("/dictionaries/", "/api/v1/dictionaries/", reverse("project-words", args=[theirs.pk])):
        assert dictionary.name not in client.get(address).text
    with pytest.raises(InputError, match="publish it first"):
        change_settings(theirs, by=administrator, dictionaries=[dictionary])

    set_published(dictionary, True, by=administrator)
    assert use().status_code == 200
    page = client.get(reverse("dictionary", args=[dictionary.pk])).text
    assert "лэптоп" in page
    assert "черновик" not in page
    assert client.post(reverse("dictionary-save", args=[dictionary.pk])).status_code == 403
    assert [job.project_id for job in request_previews(dictionary, by=user)] == [dictionary.project_id]
    assert dictionary not in (working_dictionary(p, by=administrator) for p in (theirs, dictionary.project))

    set_published(dictionary, False, by=administrator)
    assert dictionary.projects.get() == dictionary.project
    assert client.get(reverse("dictionary", args=[dictionary.pk])).status_code == 404


@pytest.mark.parametrize(
    ("role", "own", "status"), [(Role.MANAGER, 1, 201), (Role.MANAGER, 0, 403), (Role.EXPERT, 1, 403)]
)
def test_a_manager_makes_dictionaries_only_for_their_project(client, project, role, own, status):
    client.force_login(add_member(project, "person", role))
    given = {"name": "Trade"} | ({"project": project.pk} if own else {})
    assert client.post("/api/v1/dictionaries/", given, **JSON).status_code == status
    client.post(reverse("dictionary-new"), given)
    assert list(StoredDictionary.objects.values_list("project", "published")) == [(project.pk, False)] * 2 * (
        status == 201
    )


def test_existing_dictionaries_find_their_teams(project, user):
    other = make_project(user)
    mined = Entry(Kind.SYNONYM, "тумба", ("комод",))
    proposal = project.proposals.create(entry=asdict(mined), state="accepted")
    stored = {
        f"Слова проекта {project.pk}": ([other], [], (project.pk, False)),
        "Words of project 999999": ([], [], (None, False)),
        "Renamed": ([project, other], [mined], (project.pk, False)),
        "One team's": ([other], [LAPTOP], (other.pk, False)),
        "Common": ([project, other], [LAPTOP], (None, True)),
        "Unused": ([], [LAPTOP], (None, False)),
    }
    for name, (users, entries, _) in stored.items():
        dictionary = StoredDictionary.objects.create(name=name)
        dictionary.projects.set(users)
        add_entries(dictionary, entries)
    import_module("annotation.vocabulary.migrations.0003_owners").find_owners(apps, None)
    found = {d.name: (d.project_id, d.published) for d in StoredDictionary.objects.all()}
    assert found == {name: expected for name, (*_, expected) in stored.items()}
    assert other.dictionaries.count() == 4
    proposal.refresh_from_db()
    assert proposal.waits_in.name == "Renamed"


@pytest.mark.parametrize("fate", ["discarded", "edited and discarded", "deleted", "saved"])
def test_an_accepted_proposal_returns_unless_it_was_saved(project, user, fate):
    dictionary = accept_proposals(project, [propose_entry(project, LAPTOP, by=user)], by=user)
    assert not open_proposals(project)
    if fate in ("edited and discarded", "saved"):
        replace_entry(dictionary.entries.get(), Entry(Kind.SYNONYM, "лэптоп", ("нетбук",)))
    if fate == "saved":
        save_changes(dictionary, by=user)
    if fate == "deleted":
        project.dictionaries.clear()
        delete_dictionary(dictionary)
    else:
        discard_draft(dictionary)
    assert [proposal.content for proposal in open_proposals(project)] == [LAPTOP] * (fate != "saved")


def test_a_proposal_is_listed_once(project, user):
    first = propose_entry(project, LAPTOP, by=user)
    assert propose_entry(project, Entry(Kind.SYNONYM, "Ноутбук", ("ЛЭПТОП",)), by=user) == first
    project.proposals.create(entry=asdict(LAPTOP))
    assert list(open_proposals(project)) == [first]
    reject_proposals([first])
    assert not open_proposals(project)


@pytest.mark.parametrize(
    ("method", "notice"),
    [("bayes", "ignores dictionaries"), ("lexicon", "these kinds: Synonyms."), ("default", None)],
)
def test_the_pages_say_when_the_method_ignores_the_words(signed_in, project, dictionary, method, notice):
    project.method = method
    project.save()
    add_entries(dictionary, [Entry(Kind.SYNONYM, "тумба", ("комод",))])
    for address in (
        reverse("project-words", args=[project.pk]),
        reverse("dictionary-changes", args=[dictionary.pk]),
    ):
        page = signed_in.get(address).text
        assert notice in page if notice else "ignores" not in page


def test_the_admin_site_goes_on_with_the_edited_entry_and_has_no_groups(client, administrator):
    client.force_login(administrator)
    dictionary = create_dictionary("Trade", by=administrator)
    add_entries(dictionary, [LAPTOP])
    save_changes(dictionary, by=administrator)
    address = reverse("admin:dictionaries_storedentry_change", args=[dictionary.entries.get().pk])
    content = {
        "kind": "synonym",
        "word": "лэптоп",
        "synonyms": "планшет",
        "definition": "ПК",
        "_continue": "1",
    }
    page = client.post(address, content, follow=True)
    assert page.context["original"] == dictionary.entries.saved().get(definition="ПК")
    assert "/auth/group/" not in client.get("/admin/").text
