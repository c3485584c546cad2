import io

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

import classifier
from annotation.projects.deletion import delete_project
from annotation.review.code_search import find_codes
from annotation.training.encoders import suggestion_for, switch_encoder_off, switch_encoder_on
from annotation.training.models import EncoderChoice
from annotation.training.predictions.suggestions import suggest, write_model
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from tests.builders import add_examples, add_names, case_of, make_project
from tests.encoders import CODES, recommend, save_encoder, watch_encoding

NAMES = ["Divan", "Notebook", "Van", "Chandelier"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return recommend(save_encoder(tmp_path / "tiny"), monkeypatch)


@pytest.fixture
def project(user, folder, run_jobs, settings, tmp_path):
    settings.KETA_HOME = tmp_path
    project = make_project(user, codes=CODES, language="en")
    add_names(project, NAMES)
    bring_up_to_date(project)
    run_jobs()
    return project


def codes(project):
    return [case_of(project, name).code.code for name in NAMES]


def test_on_and_off(project, user, run_jobs):
    before = codes(project)
    assert suggestion_for(project)
    switch_encoder_on(project, by=user)
    assert not suggestion_for(project)
    run_jobs()
    assert codes(project) == ["1", "2", "3", "4"] != before
    assert project.tree().code_of[find_codes(project, "lorry")[0].code_id] == "3"
    switch_encoder_off(project, by=user)
    run_jobs()
    assert codes(project) == before
    assert not suggestion_for(project)


def test_a_downloaded_model_agrees_with_the_site(project, user, run_jobs):
    switch_encoder_on(project, by=user)
    run_jobs()
    write_model(active_version(project), file := io.BytesIO())
    assert classifier.load(file).classify([*NAMES, "Torch"]) == suggest(project, [*NAMES, "Torch"])


def test_vectors_outlast_a_training_but_not_the_project(project, user, run_jobs, monkeypatch, tmp_path):
    switch_encoder_on(project, by=user)
    run_jobs()
    encoded = watch_encoding(monkeypatch)
    add_examples(project, [("Couch", "1")])
    bring_up_to_date(project)
    run_jobs()
    assert (active_version(project).number, encoded) == (3, ["couch"])
    delete_project(project, project.name, by=user)
    run_jobs()
    assert list((tmp_path / "vectors").iterdir()) == []


def test_a_training_removes_the_vectors_of_a_project_deleted_elsewhere(project, user, run_jobs, tmp_path):
    switch_encoder_on(project, by=user)
    run_jobs()
    for name in (f"project-{project.pk + 1}", "commands"):
        (tmp_path / "vectors" / f"{name}.sqlite3").touch()
    add_examples(project, [("Couch", "1")])
    bring_up_to_date(project)
    run_jobs()
    assert {file.stem for file in (tmp_path / "vectors").iterdir()} == {f"project-{project.pk}", "commands"}


def test_switching_off_stops_a_download_that_has_not_ended(project, user, run_jobs):
    switch_encoder_on(project, by=user)
    switch_encoder_off(project, by=user)
    run_jobs()
    assert (EncoderChoice.name_for(project), active_version(project).number) == (None, 1)


def test_only_an_administrator_names_one_and_a_bad_one_changes_nothing(
    project, user, administrator, run_jobs
):
    with pytest.raises(PermissionDenied):
        switch_encoder_on(project, "/no/such/folder", by=user)
    job = switch_encoder_on(project, "/no/such/folder", by=administrator)
    run_jobs()
    job.refresh_from_db()
    assert "neither a folder" in job.message
    assert EncoderChoice.name_for(project) is None


def test_it_is_not_suggested_for_names_in_another_language(user, folder, run_jobs):
    titles = [("1", "Chairs and tables for the office", None), ("2", "Computers and their parts", None)]
    project = make_project(user, codes=titles)
    add_names(project, ["Стол письменный", "Стул офисный"])
    bring_up_to_date(project)
    run_jobs()
    assert (active_version(project).language, suggestion_for(project)) == ("en", None)


def test_the_api(project, user, client, run_jobs, folder):
    client.force_login(user)
    address = reverse("api:models-encoder", args=[project.pk])
    assert client.get(address).json() == {"name": None, "recommended": {"name": str(folder), "megabytes": 24}}
    assert client.post(address, {}, "application/json").status_code == 202
    run_jobs()
    assert client.get(address).json()["name"] == str(folder)
    assert client.delete(address).status_code == 204
    assert client.get(address).json()["name"] is None
