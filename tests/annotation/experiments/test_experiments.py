import pytest
from django.core.files.storage import default_storage
from python_calamine import CalamineWorkbook

from annotation.corpora.models import Item
from annotation.experiments.groups import group_columns
from annotation.experiments.lifecycle import adopt_method, start_experiment
from annotation.experiments.workbook import report_workbook
from annotation.jobs.control import retry
from annotation.training.versions.store import active_version
from classifier import evaluation
from classifier.messages import InputError
from tests.annotation.training.office import office
from tests.builders import add_examples, make_project


@pytest.fixture
def project(user):
    return office(user, names=[])


def finished(experiment, run_jobs):
    run_jobs()
    experiment.refresh_from_db()
    return experiment


def test_the_winner_is_reported_downloaded_and_adopted(project, user, run_jobs):
    experiment = finished(start_experiment(project, ["svm", "lexicon"], folds=2, by=user), run_jobs)
    assert (experiment.best, experiment.accuracy, experiment.job.lane) == ("svm", 1, "background")
    assert [failure["method"] for failure in experiment.report["failures"]] == ["lexicon"]
    assert not experiment.outcomes.exists() and default_storage.listdir("experiments")[1] == []
    book = CalamineWorkbook.from_filelike(report_workbook(experiment))
    assert book.get_sheet_by_name("Methods", load_merged_cells=False).to_python()[1][:2] == ["svm", 1]
    with pytest.raises(InputError, match="no result"):
        adopt_method(experiment, "lexicon", by=user)
    adopt_method(experiment, by=user)
    run_jobs()
    assert active_version(project).method == "svm"


def test_it_resumes_on_the_same_examples_though_labels_were_added(project, user, run_jobs, monkeypatch):
    run, splits = evaluation.Experiment.run, []

    def failing_once(self, method, split, progress):
        splits.append(split)
        if len(splits) == 3:
            raise InputError("Cut short")
        return run(self, method, split, progress)

    monkeypatch.setattr(evaluation.Experiment, "run", failing_once)
    experiment = finished(start_experiment(project, ["bayes"], folds=4, by=user), run_jobs)
    assert experiment.report is None
    add_examples(project, [("Тумба", "1.3")])
    retry(experiment.job)
    assert finished(experiment, run_jobs).report["texts"] == 120
    assert splits == [0, 1, 2, 2, 3]


def test_a_group_column_keeps_its_rows_together(project, user, run_jobs):
    for item in Item.objects.select_related("text"):
        Item.objects.filter(pk=item.pk).update(cells=[["Kind", item.text.name.split()[0]]])
    assert group_columns(project) == ["Kind"]
    # Each kind is one code, so a tested code has never been trained on.
    experiment = start_experiment(project, ["bayes"], group_column="Kind", by=user)
    assert finished(experiment, run_jobs).accuracy == 0


@pytest.mark.parametrize(
    ("methods", "protocol", "cause"),
    [
        ([], {}, "Choose from 1"),
        (["bayes:colour=red"], {}, "no option colour"),
        (["bayes"], {"folds": 1}, "folds"),
        (["bayes"], {"group_column": "Supplier"}, "no column Supplier"),
    ],
)
def test_a_bad_request_is_refused_before_any_job(project, user, methods, protocol, cause):
    with pytest.raises(InputError, match=cause):
        start_experiment(project, methods, by=user, **protocol)


def test_it_needs_labels(user):
    with pytest.raises(InputError, match="coded examples"):
        start_experiment(make_project(user), ["bayes"], by=user)
