"""After an undo or a withdrawal, the model is what it would have been without the action."""

import io

import pytest

from annotation.jobs.control import cancel
from annotation.jobs.models import Job
from annotation.labels.file_labels import withdraw_upload_labels
from annotation.labels.undo import undo
from annotation.projects.lifecycle import set_archived
from annotation.training.predictions.explanations import explain
from annotation.training.predictions.suggestions import suggest, write_model
from annotation.training.settings import archive_project, change_settings
from annotation.training.tasks import classify, jobs_under_way, train
from annotation.training.versions.inputs import model_is_current
from annotation.training.versions.schedule import activate_model, bring_up_to_date, last_setback
from annotation.training.versions.store import active_version
from classifier.messages import InputError
from tests.annotation.training.office import PLAIN, TRAITS, give, office
from tests.builders import add_examples, case_of

POUFS = [f"Пуфик {trait}" for trait in TRAITS[:22]]


def answers(project):
    stored = [case_of(project, name) for name in POUFS + PLAIN]
    return (
        [(case.state, case.code_id, case.suggestions) for case in stored],
        suggest(project, POUFS),
        explain(project, POUFS[-1], "2.2", number=2).precedents,
    )


@pytest.mark.parametrize("auto_retrain", [True, False])
def test_undone_answers_leave_no_trace(user, run_jobs, committing, auto_retrain):
    project = office(user, names=POUFS + PLAIN)
    run_jobs()
    before = answers(project)
    with committing():
        actions = [give(project, name, "2.2", user) for name in POUFS[:21]]
    run_jobs()
    taught = active_version(project)
    assert taught.number == 2 and answers(project) != before and model_is_current(project)
    change_settings(project, by=user, auto_retrain=auto_retrain)
    with committing():
        for action in actions:
            undo(action, by=user)
    assert not model_is_current(project)
    with pytest.raises(InputError, match="taken back"):
        write_model(taught, io.BytesIO())
    run_jobs()
    assert answers(project) == before and model_is_current(project)
    with pytest.raises(InputError, match="taken back"):
        activate_model(taught, by=user)


def test_an_answer_undone_before_any_training_needs_none(project, user, run_jobs, committing):
    with committing():
        undo(give(project, "Пуфик мягкий", "1", user), by=user)
    assert not model_is_current(project)
    run_jobs()
    assert model_is_current(project) and project.model_versions.count() == 1


def test_a_withdrawal_is_not_over_until_the_new_model_has_coded_the_names(project, run_jobs, monkeypatch):
    upload = add_examples(project, [(name, "2.2") for name in POUFS])
    bring_up_to_date(project)
    run_jobs()
    withdraw_upload_labels(project, upload)
    bring_up_to_date(project)
    assert not model_is_current(project)
    with monkeypatch.context() as patch:
        patch.setattr("annotation.training.predictions.batches.classify_span", lambda *arguments: 0)
        run_jobs()
    assert active_version(project).number == 3 and not model_is_current(project)
    assert bring_up_to_date(project).kind == classify.name
    run_jobs()
    assert model_is_current(project)


def test_a_restored_version_brings_back_its_method(project, user, run_jobs):
    change_settings(project, by=user, method="svm")
    run_jobs()
    activate_model(project.model_versions.get(number=1), by=user)
    project.refresh_from_db()
    assert project.method == "bayes" and bring_up_to_date(project).kind == classify.name
    change_settings(project, by=user, method="svm")
    assert jobs_under_way(project).of(train).exists()


def test_a_failure_is_shown_only_while_its_training_is_wanted(project, user):
    change_settings(project, by=user, method="svm")
    jobs_under_way(project).update(state="failed", lock=None)
    assert last_setback(project).kind == train.name
    change_settings(project, by=user, method="bayes")
    assert last_setback(project) is None


def test_until_the_retraining_names_are_tried_on_a_model_that_never_knew(user, run_jobs, committing):
    project = office(user, names=POUFS + PLAIN)
    run_jobs()
    before = answers(project)[1:]
    with committing():
        actions = [give(project, name, "2.2", user) for name in POUFS[:21]]
    run_jobs()
    for action in actions:
        undo(action, by=user)
    assert active_version(project).number == 2 and answers(project)[1:] == before
    project.model_versions.filter(number=1).update(file="")
    with pytest.raises(InputError, match="taken back"):
        suggest(project, POUFS)


def test_a_model_goes_with_its_last_labels_though_no_other_can_be_trained(user, run_jobs):
    project = office(user, examples=None)
    upload = add_examples(project, [("Стол белый", "1.1"), ("Стул белый", "1.2")])
    run_jobs()
    assert case_of(project, PLAIN[0]).code
    withdraw_upload_labels(project, upload)
    bring_up_to_date(project)
    run_jobs()
    assert (active_version(project), case_of(project, PLAIN[0]).code) == (None, None)


def test_a_project_is_archived_only_once_its_model_has_caught_up(project, user, run_jobs, committing):
    with committing():
        undo(give(project, "Пуфик мягкий", "1", user), by=user)
    cancel(Job.objects.active().get())
    with pytest.raises(InputError, match="still changing"):
        archive_project(project, by=user)
    run_jobs()
    change_settings(project, by=user, method="svm")
    with pytest.raises(InputError, match="still changing"):
        archive_project(project, by=user)
    # As release 0.1.0 left it: archived, with a training in the queue.
    set_archived(project, True, by=user)
    run_jobs()
    assert not project.model_versions.filter(method="svm")
