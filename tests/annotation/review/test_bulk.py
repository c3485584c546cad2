import pytest

from annotation.jobs import pace
from annotation.jobs.control import cancel, retry
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.jobs.runner import run_job
from annotation.review import bulk
from annotation.review.bulk import Seen, WouldOverwrite, apply_to_selection, apply_to_ticked, take_back
from annotation.review.moments import moment_now
from annotation.review.selection import Selection
from annotation.training.tasks import request, train
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError
from tests.builders import add_names, make_project

NAMES = ["Стол", "Стул", "Шкаф"]


@pytest.fixture
def predicted(office):
    office.names(*NAMES)
    for name in NAMES:
        office.predict(name, {"1.1": 0.5})
    return office


def seen(office):
    return {case.pk: Seen(case.revision, case.code_id) for case in office.project.cases.all()}


def standings(office):
    return [office.standing(name) for name in NAMES]


def test_accepted_predictions_close_cases_but_teach_nothing(predicted):
    outcome = apply_to_ticked(predicted.project, seen(predicted), None, by=predicted.anna)
    assert (standings(predicted), predicted.lessons()) == ([("decided", "1.1")] * 3, {})
    take_back(outcome.action, by=predicted.anna)
    assert standings(predicted) == [("review", "1.1")] * 3


def test_anybody_may_correct_an_accepted_prediction(predicted):
    apply_to_ticked(predicted.project, seen(predicted), None, by=predicted.anna)
    predicted.decide("Шкаф", "1.3", predicted.boris)
    assert (predicted.standing("Шкаф"), predicted.lessons()) == (("decided", "1.3"), {("Шкаф", "1.3"): 1})


def test_what_changed_since_it_was_seen_is_left_out(predicted):
    ticked = seen(predicted)
    predicted.predict("Стул", {"1.2": 0.6})
    predicted.decide("Шкаф", "1.3", predicted.boris)
    assert apply_to_ticked(predicted.project, ticked, None, by=predicted.anna).left_out == 2
    assert standings(predicted) == [("decided", "1.1"), ("review", "1.2"), ("decided", "1.3")]


def test_another_projects_cases_are_out_of_reach(predicted):
    other = make_project(predicted.manager, "Other")
    add_names(other, ["Стол"])
    ticked = {other.cases.get().pk: Seen(0)}
    assert apply_to_ticked(predicted.project, ticked, predicted.code("2"), by=predicted.anna).left_out == 1


def test_a_recoded_selection_is_learned_from(predicted):
    apply_to_selection(predicted.project, Selection(search="ст"), predicted.code("2"), by=predicted.anna)
    assert predicted.lessons() == {("Стол", "2"): 1, ("Стул", "2"): 1}


@pytest.fixture
def large(predicted, monkeypatch):
    """Every action on all the names needs a job of several steps."""
    monkeypatch.setattr(bulk, "AT_ONCE", 1)
    monkeypatch.setattr(pace, "FIRST_ROWS", 1)
    return predicted


def recode(office, code, by=None, **options):
    return apply_to_selection(office.project, Selection(), office.code(code), by=by or office.anna, **options)


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_large_action_and_its_undo_run_as_jobs(large, run_jobs, cancelled):
    outcome = recode(large, "2")
    large.decide("Шкаф", "1.3", large.manager)
    run_jobs()
    assert standings(large) == [("decided", "2"), ("decided", "2"), ("decided", "1.3")]
    job = take_back(outcome.action, by=large.anna)
    if cancelled:
        cancel(job)
    run_jobs()
    assert standings(large) == [("review", "1.1"), ("review", "1.1"), ("decided", "1.3")]


@pytest.mark.parametrize("job_first", [False, True])
def test_a_colleagues_later_answer_collides_whenever_the_job_runs(large, run_jobs, job_first):
    recode(large, "2")
    if job_first:
        run_jobs()
    large.decide("Шкаф", "1.3", large.boris)
    run_jobs()
    assert large.standing("Шкаф") == ("collision", "2")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("second", ["anna", "manager"])
def test_the_later_of_two_actions_wins_whichever_job_runs_first(large, order, second):
    options = {"overwrite": True} if second == "manager" else {}
    jobs = [recode(large, "2.1").job, recode(large, "2.2", getattr(large, second), **options).job]
    for at in order * 2:
        run_job(jobs[at].pk, "tests", raise_bugs=True)
    assert standings(large) == [("decided", "2.2")] * 3
    assert [job.result for job in Job.objects.of(bulk.apply_bulk_action)] == [{"names": 3}] * 2


@pytest.mark.parametrize("end", ["cancelled in the queue", "cancelled", "failed"])
def test_a_stopped_action_leaves_nothing_and_is_not_revived(large, run_jobs, monkeypatch, end):
    large.decide("Стол", "1.3")
    job = recode(large, "2", overwrite=True).job
    steps, conclude = [], bulk.conclude

    def stop_at_the_second_step(*arguments):
        steps.append(arguments)
        if len(steps) == 2 and end == "failed":
            raise InputError("The disk is full.")
        conclude(*arguments)

    def progress(run, share, stage=None):
        if steps and end == "cancelled":
            cancel(job)

    monkeypatch.setattr(bulk, "conclude", stop_at_the_second_step)
    monkeypatch.setattr(Run, "progress", progress)
    if end == "cancelled in the queue":
        cancel(job)
    before = [("decided", "1.3"), ("review", "1.1"), ("review", "1.1")], {("Стол", "1.3"): 1}
    run_jobs()
    job.refresh_from_db()
    assert (job.state, (standings(large), large.lessons())) == (end.split()[0], before)
    retry(job)
    run_jobs()
    job.refresh_from_db()
    assert ("taken back" in job.message, (standings(large), large.lessons())) == (True, before)


def test_a_queued_action_keeps_to_the_names_and_codes_that_it_was_asked_for(large, run_jobs):
    apply_to_selection(large.project, Selection(), None, by=large.anna)
    large.names("Диван")
    for name in ("Диван", "Стол"):
        large.predict(name, {"2.2": 0.5})
    run_jobs()
    assert [large.standing(name) for name in ("Диван", "Стол")] == [("review", "2.2"), ("decided", "1.1")]


def test_a_job_queued_by_the_first_release_is_carried_out(predicted, run_jobs):
    action = predicted.project.actions.create(kind="bulk_recode", author=predicted.anna)
    task = {"action": action.pk, "selection": {"search": "ст"}, "code": predicted.code("2").pk}
    enqueue(bulk.apply_bulk_action, by=predicted.anna, project_id=predicted.project.pk, **task)
    predicted.decide("Стул", "1.2", predicted.boris)
    run_jobs()
    assert standings(predicted) == [("decided", "2"), ("decided", "1.2"), ("review", "1.1")]


def test_what_changed_since_the_moment_is_left_out(predicted):
    predicted.examples(("Диван", "1.2"))
    undone = predicted.decide("Стул", "2.1", predicted.boris)
    moment = moment_now()
    predicted.names("Стол", "Диван", "Ваза")
    take_back(undone, by=predicted.boris)
    predicted.decide("Шкаф", "1.3", predicted.boris)
    assert recode(predicted, "2", seen=moment, overwrite=True).left_out == 4
    assert [name for name, code in predicted.lessons() if code == "2"] == ["Стол"]


def test_only_the_predictions_that_were_seen_are_accepted(office, run_jobs):
    office.examples(("Стол письменный", "1.1"), ("Шкаф архивный", "1.3"), ("Принтер лазерный", "2.2"))
    office.names("Стол световой Гамма", "Стол световой Гамма большой", "Шкаф архивный узкий")
    bring_up_to_date(office.project)
    run_jobs()
    moment = moment_now()
    office.decide("Стол световой Гамма", "2.2", office.boris)
    bring_up_to_date(office.project)
    run_jobs()
    apply_to_selection(office.project, Selection(), None, by=office.anna, seen=moment)
    assert office.standing("Стол световой Гамма большой") == ("review", "2.2")
    assert office.standing("Шкаф архивный узкий") == ("decided", "1.3")


@pytest.mark.parametrize(("overwrite", "code"), [(False, "1.3"), (True, "2")])
def test_peoples_decisions_are_overwritten_only_after_a_question(predicted, overwrite, code):
    predicted.decide("Шкаф", "1.3")
    predicted.decide("Стул", "2")
    with pytest.raises(WouldOverwrite) as question:
        recode(predicted, "2", predicted.manager)
    assert (question.value.count, predicted.standing("Стол")) == (1, ("review", "1.1"))
    recode(predicted, "2", predicted.manager, overwrite=overwrite)
    assert standings(predicted) == [("decided", "2"), ("decided", "2"), ("decided", code)]


def test_a_large_action_writes_no_label_in_its_request_yet_is_asked_about(large, run_jobs):
    action = recode(large, "2").action
    assert not action.labels.exists()
    with pytest.raises(WouldOverwrite) as question:
        recode(large, "1", large.boris)
    assert question.value.count == 3
    assert apply_to_selection(large.project, Selection(), None, by=large.boris).left_out == 3
    run_jobs()
    assert (action.labels.count(), action.waiting.count()) == (3, 0)


def test_a_training_that_ran_before_the_labels_were_written_is_repeated(large, run_jobs):
    recode(large, "2")
    run_job(request(train, large.project).pk, "tests", raise_bugs=True)
    run_jobs()
    assert [version.data["texts"] for version in large.project.model_versions.order_by("number")] == [0, 3]
