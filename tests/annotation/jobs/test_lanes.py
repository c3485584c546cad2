"""Small work is done by its own lanes, wherever the long lane's job has got to."""

from contextlib import contextmanager

import pytest

from annotation.imports.files.uploads import receive_file
from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rows.import_job import start_import
from annotation.jobs.control import cancel
from annotation.jobs.leases import claim, due_jobs
from annotation.jobs.models import Job
from annotation.jobs.runner import run_due_jobs, run_job
from annotation.labels.examples import training_examples
from annotation.labels.models import Case
from annotation.training.models import ChangedCase
from annotation.training.tasks import apply_decisions, classify, request, train
from annotation.training.versions.schedule import note_changes
from annotation.training.versions.store import active_version
from tests.annotation.imports.steps import file_of, fresh, rows_by_name
from tests.annotation.training.office import PLAIN, give, office, standing
from tests.builders import add_examples, case_of
from tests.promises import workers

SMALL = "name\nШкаф розовый\nСтол номер 1\n"
LARGE = "name\n" + "".join(f"Стол номер {row}\n" for row in range(30))


def with_columns(content, header, cell):
    first, *rows = content.splitlines()
    return "\n".join([f"{first},{header}", *(f"{row},{cell(at)}" for at, row in enumerate(rows))])


@pytest.fixture
def project(transactional_db, user, monkeypatch, rows_a_step):
    """More than ten rows or labels are many."""
    project = office(user)
    project.corpus.uploads.filter(items__counted=False).update(purpose="examples")
    run_due_jobs("tests", raise_bugs=True)
    rows_a_step(10)
    monkeypatch.setattr("annotation.jobs.run.Run.step", workers.step)
    monkeypatch.setattr("annotation.imports.job_kinds.LARGE_BYTES", 200)
    for module in ("imports.job_kinds", "training.tasks"):
        monkeypatch.setattr(f"annotation.{module}.MANY_ROWS", 10)
    monkeypatch.setattr("annotation.training.tasks.FEW_CASES", 10)
    return project


def send(project, user, content, **answers):
    upload = receive_file(project, file_of(content), "names", by=user)
    return upload, start_import(upload, **answers, by=user)


def work(*lanes):
    while job := due_jobs().filter(lane__in=lanes).first():
        run_job(job.pk, "tests", raise_bugs=True)


@contextmanager
def held(job, steps=0):
    """A worker stands in the job after so many steps. Afterwards all jobs are run to their end."""
    team = workers.Workers()
    team.advance(job.pk, steps)
    try:
        assert (fresh(job).lane, fresh(job).state) == ("long", "running")
        yield
    finally:
        team.advance(job.pk)
    run_due_jobs("tests", raise_bugs=True)


@pytest.mark.parametrize("steps", [0, 2, 6, 8, 9])
def test_a_small_file_is_coded_at_any_step_of_a_large_one_in_its_project(project, user, steps):
    before = sum(rows_by_name(project).values())
    _, large = send(project, user, LARGE)
    with held(large, steps):
        small, _ = send(project, user, SMALL)
        work("quick")
        assert (fresh(small).state, standing(project, "Шкаф розовый")[1]) == ("imported", "1.3")
    assert (rows_by_name(project)["Стол номер 1"], sum(rows_by_name(project).values())) == (2, before + 32)
    assert not project.cases.filter(state="pending", rows__gt=0).exists()


@pytest.mark.parametrize("steps", [2, 6, 9, 11])
def test_both_files_codes_count_once(project, user, steps):
    _, large = send(project, user, with_columns(LARGE, "code", lambda _: "1.1"), trusted=True)
    with held(large, steps):
        send(project, user, with_columns(SMALL, "code", ["1.3", "1.1"].__getitem__), trusted=True)
        work("quick")
        assert standing(project, "Шкаф розовый") == ("known", "1.3")
    votes = {example.text: example.votes for example in training_examples(project)}
    assert (votes["Стол номер 1"], votes["Стол номер 29"], votes["Шкаф розовый"]) == (2, 1, 1)


@pytest.mark.parametrize("steps", [2, 6, 9])
def test_a_cancelled_large_file_leaves_the_small_one_whole(project, user, steps):
    before = rows_by_name(project)
    _, large = send(project, user, LARGE)
    with held(large, steps):
        send(project, user, SMALL)
        work("quick")
        cancel(large)
    assert rows_by_name(project) == before | {"Шкаф розовый": 1, "Стол номер 1": 1}


def test_what_a_small_file_repeats_is_replaced_after_the_large_one(project, user):
    first, _ = send(project, user, SMALL)
    run_due_jobs("tests", raise_bugs=True)
    _, large = send(project, user, LARGE.replace("Стол", "Стул"))
    with held(large, 6):
        send(project, user, SMALL + "\n")
        work("quick")
    assert (fresh(first).state, rows_by_name(project)["Шкаф розовый"]) == ("replaced", 1)


@pytest.mark.parametrize(("steps", "state"), [(2, "importing"), (6, "imported")])
def test_a_file_with_ids_waits_until_it_can_be_told_what_it_replaces(project, user, steps, state):
    _, large = send(project, user, with_columns(LARGE, "id", lambda at: f"A-{at}"))
    with held(large, steps):
        small, _ = send(project, user, with_columns(SMALL, "id", ["B-1", "A-1"].__getitem__))
        work("quick")
        assert fresh(small).state == state
    assert rows_by_name(project)["Стол номер 1"] == 1


def test_no_other_change_starts_until_both_imports_have_ended(project, user):
    first, _ = send(project, user, "name\nСтул кривой\n")
    run_due_jobs("tests", raise_bugs=True)
    team, (_, large) = workers.Workers(), send(project, user, LARGE)
    team.advance(large.pk, 1)
    (_, small), (_, third) = send(project, user, SMALL), send(project, user, "name\nШкаф кривой\n")
    team.advance(small.pk, 1)
    withdrawal = withdraw(project, fresh(first), by=user)
    claimed = [claim(third.pk, "tests")]
    team.advance(large.pk)
    claimed += [claim(job.pk, "tests") for job in (third, withdrawal)]
    team.advance(small.pk)
    assert claimed == [None] * 3
    assert claim(withdrawal.pk, "tests")


def test_a_small_file_is_coded_while_the_projects_coding_waits_behind_a_training(project, user):
    send(project, user, LARGE)
    work("long")
    work("quick", "medium")
    assert Job.objects.of(classify).filter(state="waiting").exists()
    add_examples(project, [("Тумба", "1.3")])
    with held(request(train, project)):
        send(project, user, "name\nШкаф розовый\n")
        work("quick")
        assert standing(project, "Шкаф розовый")[1] == "1.3"
    assert case_of(project, "Шкаф розовый").model_number == 2


def test_a_small_projects_first_training_does_not_wait_for_anothers_import(project, user):
    _, large = send(project, user, LARGE)
    with held(large, 1):
        other = office(user, names=["Стол синий"], examples=[("Стол", "1.1"), ("Стул", "1.2")])
        work("quick", "medium")
        assert active_version(other)
        assert standing(other, "Стол синий")[1] == "1.1"


def test_a_training_that_grows_while_it_waits_leaves_the_medium_lane(project, user):
    other = office(user, names=[], examples=[("Стол", "1.1"), ("Стул", "1.2")])
    job = request(train, other)
    add_examples(other, [(f"Шкаф {number}", "1.3") for number in range(10)])
    assert (job.lane, request(train, other).pk, fresh(job).lane) == ("medium", job.pk, "long")
    assert claim(job.pk, "tests", "medium") is None


def test_a_desks_follow_up_does_not_wait_for_that_of_a_large_action(project, user, monkeypatch):
    monkeypatch.setattr("annotation.training.predictions.neighbours.MOST_FOLLOWED", 3)
    project.corpus.uploads.update(rows=len(PLAIN))
    note_changes(project, [case_of(project, name).pk for name in PLAIN])
    work("quick")
    with held(Job.objects.active().of(apply_decisions).get()):
        give(project, "Пуфик мягкий", "1.2", user)
        work("quick")
        assert Case.objects.get(text__name="Пуфик мягкий круглый").prediction.corrected
    assert not ChangedCase.objects.exists()
