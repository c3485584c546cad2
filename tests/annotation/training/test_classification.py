import pytest

from annotation.jobs.control import retry
from annotation.jobs.models import Job
from annotation.labels.models import Prediction
from annotation.training import tasks
from annotation.training.predictions import batches
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError
from tests.annotation.training.office import office, standing
from tests.builders import case_of


@pytest.fixture
def small_chunks(monkeypatch, rows_a_step):
    rows_a_step(3)
    monkeypatch.setattr(tasks, "FEW_CASES", 5)
    for name, size in {"PART": 10, "BATCH": 4}.items():
        monkeypatch.setattr(batches, name, size)


def test_sure_names_are_automatic_and_strange_ones_go_to_review(project):
    assert standing(project, "Ноутбук желтый") == ("auto", "2.1")
    assert standing(project, "Кулер напольный")[0] == "review"
    assert case_of(project, "Стол белый").model_number is None


def test_parts_are_even_spans(monkeypatch):
    monkeypatch.setattr(batches, "PART", 4)
    assert batches.parts_of([1, 2, 5, 7, 9]) == [
        {"first": 1, "last": 5, "cases": 3},
        {"first": 7, "last": 9, "cases": 2},
    ]


def test_a_large_batch_is_shared_out(user, run_jobs, small_chunks):
    project = office(user)
    run_jobs()
    job = Job.objects.get(kind="classify")
    assert (job.parts.count(), job.result) == (3, {"cases": 24})
    assert not project.cases.filter(state="pending").exists()


def test_a_batch_that_was_cut_short_resumes_and_doubles_nothing(user, run_jobs, small_chunks, monkeypatch):
    project = office(user)
    store, calls = batches.apply_predictions, []

    def failing_once(*arguments):
        calls.append(store(*arguments))
        if len(calls) == 2:
            raise InputError("Cut short")

    monkeypatch.setattr(batches, "apply_predictions", failing_once)
    run_jobs()
    assert Prediction.objects.count() == 3
    retry(Job.objects.get(kind="classify"))
    run_jobs()
    bring_up_to_date(project)
    run_jobs()
    assert Prediction.objects.count() == Prediction.objects.values("case").distinct().count() == 24
