from datetime import timedelta

import pytest
from django.core.files.storage import default_storage

from annotation.exports import retention
from annotation.exports.models import Export
from annotation.exports.requests import request_coded_file, request_labels
from annotation.imports.files.uploads import receive_text
from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rows.import_job import start_import
from annotation.imports.unlisted.codes import settle_unlisted
from annotation.jobs.control import cancel
from annotation.jobs.leases import claim, due_jobs
from annotation.jobs.runner import run_due_jobs, run_now
from annotation.labels.decisions import decide
from annotation.rubricators.edits import describe_code
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in, cells, download, fresh, lessons, predict, work
from tests.builders import case_of, code_of, make_project


@pytest.fixture
def project(user):
    return make_project(user)


def test_rows_come_back_in_order_with_the_chosen_columns(project, user):
    describe_code(code_of(project, "1"), title="Мебель", notes="", attributes={"group": "4"}, by=user)
    upload = bring_in(project, [["name", "n"], ["Стул", 1], [], ["Ноутбук", 2], ["стул", 3]])
    predict(project, "Стул", "1.2", "1.1", "1.3")
    decide(case_of(project, "Ноутбук"), code_of(project, "2.1"), by=user)
    found = cells(download(project, upload, extras=["keta_path", "keta_group", "keta_decided_by"]))
    chair = [
        "1.2",
        "Стулья и кресла",
        0.6,
        "review",
        "1.1|1.3",
        "4",
        "model 1",
        "1 Мебель > 1.2 Стулья и кресла",
    ]
    assert found[0][7:] == ["keta_group", "keta_decided_by", "keta_path"]
    assert found[1:] == [
        ["Стул", 1, *chair],
        [None] * 10,
        ["Ноутбук", 2, "2.1", "Ноутбуки", 1, "decided", None, None, "user", "2 Техника > 2.1 Ноутбуки"],
        ["стул", 3, *chair],
    ]


def test_a_csv_keeps_its_delimiter(project):
    upload = bring_in(project, "name;code\nСтол;1.1\nСтул;1.2\n", trusted=True)
    lines = download(project, upload, format="csv").decode("utf-8-sig").splitlines()
    assert lines[1].startswith("Стол;1.1;1.1;Столы;")


def test_a_download_waits_for_the_import_and_the_coding_that_are_under_way(project, user):
    upload = bring_in(project, "name\nСтол\nСтул\n")
    training = bring_up_to_date(project)
    export = request_coded_file(project, upload, by=user)
    importing = start_import(receive_text(project, "name,code\nСтол,1.1", "examples", by=user), by=user)
    assert list(due_jobs()) == [training, importing]
    training.delete()
    assert claim(export.job_id, "early") is None
    work()
    with fresh(export).file.open("rb") as file:
        assert cells(file.read())[1][:2] == ["Стол", "1.1"]


def test_exported_labels_are_another_projects_examples(project, user):
    bring_in(project, "name,code\nСтол,1.1\nСтол,1.1\nСтол,1.3\n=Стул,1.2\n", "examples")
    export = request_labels(project, by=user)
    work()
    other = make_project(user, "Other")
    with fresh(export).file.open("rb") as file:
        bring_in(other, file.read(), "examples")
    assert lessons(other) == {("Стол", "1.1"): 2, ("Стол", "1.3"): 1, ("=Стул", "1.2"): 1}


def test_only_old_exports_are_pruned(project, user, monkeypatch):
    export = request_labels(project, by=user)
    work()
    name = fresh(export).file.name
    assert run_now(retention.prune_exports).result == {"exports": 0} and default_storage.exists(name)
    monkeypatch.setattr(retention, "KEPT", timedelta(seconds=-1))
    assert run_now(retention.prune_exports).result == {"exports": 1}
    assert not default_storage.exists(name) and not Export.objects.exists()


@pytest.mark.parametrize("asked_first", [False, True])
def test_a_cancelled_recount_is_finished_before_a_file_is_written(project, user, asked_first):
    upload = bring_in(project, "name,code\nСтол,1.1\nСтул,7\n", trusted=True)
    job = settle_unlisted(project, upload, mapped={"7": "1.2"}, by=user).job
    export = request_coded_file(project, upload, by=user) if asked_first else None
    cancel(job)
    if export:
        work()
        assert not fresh(export).file and "started again" in fresh(export.job).message
    assert cells(download(project, upload))[2][:3] == ["Стул", "7", "1.2"]


def test_no_file_comes_from_a_model_that_learned_from_a_withdrawn_one(project, user):
    wrong = bring_in(project, "name,code\nДиван угловой,2.2\nДиван мягкий,2.2\n", "examples")
    bring_in(project, "name,code\nДиван кожаный,1.2\nСтол,1.1\n", "examples")
    upload = bring_in(project, "name\nДиван угловой большой\nСтол дубовый\n")
    bring_up_to_date(project)
    run_due_jobs("tests", raise_bugs=True)
    assert case_of(project, "Диван угловой большой").code.code == "2.2"
    withdraw(project, wrong, by=user)
    work()  # which drops the training, as a cancel would
    export = request_coded_file(project, upload, by=user)
    run_due_jobs("tests", raise_bugs=True)
    with fresh(export).file.open("rb") as file:
        assert cells(file.read())[1][1] == "1.2"
