"""People go on working while a job holds the project as it was."""

from annotation.jobs.models import Job
from annotation.jobs.runner import run_job
from annotation.labels.decisions import decide
from annotation.labels.models import Prediction
from annotation.labels.settlement import dispute
from annotation.projects.models import Project
from annotation.rubricators.edits import add_code
from annotation.training.predictions.project_model import ProjectModel
from annotation.training.versions import trainer
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.training.office import give, office, standing
from tests.builders import case_of, code_of, make_rubricator


def once_before(monkeypatch, owner, name, interruption):
    original = getattr(owner, name)

    def interrupted(*arguments, **options):
        monkeypatch.setattr(owner, name, original)
        interruption()
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, interrupted)


def run_only(kind):
    """The jobs that follow a new code would repair the harm, and so hide it."""
    run_job(Job.objects.active().get(kind=kind).pk, "tests", raise_bugs=True)


def give_new_code(project, name, by):
    code = add_code(Project.objects.get(pk=project.pk).rubricator, "9", "Прочее", by=by)
    decide(case_of(Project.objects.get(pk=project.pk), name), code, by=by)


def test_a_training_does_not_reopen_a_case_decided_on_a_new_code(project, user, monkeypatch):
    dispute(project, {case_of(project, "Стол белый").pk: (code_of(project, "2.2").pk, 0.95)})
    give(project, "Кулер напольный", "2.2", user)
    once_before(monkeypatch, trainer, "train", lambda: give_new_code(project, "Стол белый", user))
    bring_up_to_date(project)
    run_only("train")
    assert standing(project, "Стол белый") == ("decided", "9")


def test_a_batch_does_not_reopen_a_case_decided_on_a_new_code(user, monkeypatch):
    project = office(user)
    once_before(monkeypatch, ProjectModel, "propose", lambda: give_new_code(project, "Кулер напольный", user))
    run_only("train")
    run_only("classify")
    assert standing(project, "Кулер напольный") == ("decided", "9")


def test_a_batch_stores_no_codes_of_a_rubricator_that_the_project_has_left(user, run_jobs, monkeypatch):
    office(user)
    once_before(
        monkeypatch, ProjectModel, "propose", lambda: Project.objects.update(rubricator=make_rubricator())
    )
    run_jobs()
    assert not Prediction.objects.exists()
