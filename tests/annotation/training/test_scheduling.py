from annotation.dictionaries.models import StoredDictionary
from annotation.projects.lifecycle import create_project
from annotation.training.settings import change_settings
from annotation.training.versions.schedule import bring_up_to_date, last_setback
from annotation.training.versions.store import active_version
from tests.annotation.training.office import PLAIN, give, office, standing
from tests.builders import add_names, case_of


def test_a_project_with_no_rubricator_waits(user):
    assert bring_up_to_date(create_project("Empty", by=user)) is None


def test_titles_alone_give_suggestions_but_nothing_automatic(user, run_jobs):
    project = office(user, names=["Принтер лазерный"], examples=[], method="default")
    run_jobs()
    assert standing(project, "Принтер лазерный") == ("review", "2.2")


def test_new_names_are_coded_without_training(project, run_jobs):
    add_names(project, ["Шкаф розовый"])
    bring_up_to_date(project)
    assert [job.kind for job in run_jobs()] == ["classify"]
    assert standing(project, "Шкаф розовый") == ("auto", "1.3")


def test_a_version_records_its_data(project, user, run_jobs):
    dictionary = StoredDictionary.objects.create(name="Office words", revision=3, project=project)
    change_settings(project, dictionaries=[dictionary], by=user)
    run_jobs()
    version = active_version(project)
    assert version.data == {
        "last_text": project.cases.latest("text_id").text_id,
        "texts": 120,
        "codes": 5,
        "rubricator": "Имущество",
        "dictionaries": [["Office words", 3]],
    }
    assert (version.number, version.language, version.figures["top1"]) == (2, "ru", 1)


def test_enough_decisions_retrain_and_leave_decided_cases_alone(project, user, run_jobs, committing):
    for name in PLAIN[:9]:
        with committing():
            give(project, name, standing(project, name)[1], user)
    run_jobs()
    assert active_version(project).number == 1
    with committing():
        give(project, "Кулер напольный", "2", user)
    run_jobs()
    # Ten decisions were learned, and none of the predictions.
    assert active_version(project).data["texts"] == 130
    assert (case_of(project, PLAIN[0]).model_number, case_of(project, PLAIN[-1]).model_number) == (1, 2)
    assert standing(project, "Кулер напольный") == ("decided", "2")


def test_retraining_can_be_switched_off(project, user, run_jobs, committing):
    change_settings(project, auto_retrain=False, by=user)
    with committing():
        for name in PLAIN[:12]:
            give(project, name, "1.1", user)
    run_jobs()
    assert project.model_versions.count() == 1


def test_a_refused_training_says_why_keeps_the_model_and_is_not_repeated(project, user, run_jobs, committing):
    change_settings(project, method="lexicon", by=user)
    run_jobs()
    assert "two" in last_setback(project).message
    assert active_version(project).method == "bayes"
    with committing():
        for name in PLAIN[:12]:
            give(project, name, "1.1", user)
    assert "train" not in [job.kind for job in run_jobs()]
