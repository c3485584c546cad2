import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import F

from annotation.labels.file_labels import withdraw_upload_labels
from annotation.rubricators.models import Rubricator
from annotation.training.predictions.suggestions import suggest
from annotation.training.versions.schedule import activate_model, bring_up_to_date
from annotation.training.versions.store import active_version, forget_models, latest_version
from classifier.comparison import clearly_worse
from classifier.messages import InputError
from tests.annotation.training.office import EXAMPLES, TRAITS, office, standing
from tests.builders import add_examples, add_names, case_of

# Far more "desks" than the true examples have, all coded as printers.
MISLEADING = [(f"Стол {first} {second}", "2.2") for first in TRAITS[:12] for second in TRAITS[12:]]


def retrain(project, run_jobs, examples):
    upload = add_examples(project, examples)
    bring_up_to_date(project)
    run_jobs()
    return upload


@pytest.mark.parametrize(
    ("gained", "lost", "texts", "worse"),
    [(0, 5, 20, False), (0, 6, 20, True), (40, 55, 500, False), (10, 60, 500, True), (10, 60, 5000, False)],
)
def test_clearly_worse_is_beyond_chance_and_large_enough(gained, lost, texts, worse):
    assert clearly_worse(gained, lost, texts) is worse


def test_a_clearly_worse_version_is_held_back_until_a_manager_insists(project, user, run_jobs):
    retrain(project, run_jobs, MISLEADING)
    worse = latest_version(project)
    assert worse.held_back and active_version(project).number == 1
    assert (worse.comparison["texts"], worse.comparison["other_top1"]) == (120, 1)
    assert standing(project, "Стол желтый") == ("auto", "1.1")
    activate_model(worse, by=user)
    run_jobs()
    assert standing(project, "Стол желтый")[1] == "2.2"


def test_a_restored_version_stays_until_there_is_something_new(project, user, run_jobs):
    retrain(project, run_jobs, [("Тумба", "1.3")])
    activate_model(project.model_versions.get(number=1), by=user)
    bring_up_to_date(project)
    run_jobs()
    assert (active_version(project).number, latest_version(project).number) == (1, 2)
    assert case_of(project, "Стол желтый").model_number == 1


def test_a_code_retired_since_the_training_is_never_proposed(project):
    project.rubricator.codes.filter(code="1.1").update(retired=True)
    Rubricator.objects.update(revision=F("revision") + 1)
    project.refresh_from_db()
    project.rubricator.refresh_from_db()
    [prediction] = suggest(project, ["Стол желтый"])
    assert prediction.status == "review" and "1.1" not in prediction.codes


def test_an_example_whose_label_was_withdrawn_is_not_taken_on_trust(project, run_jobs):
    before = suggest(project, ["Стол розовый"])
    upload = retrain(project, run_jobs, [("Стол розовый", "1.1")])
    assert suggest(project, ["Стол розовый"])[0].status == "known"
    withdraw_upload_labels(project, upload)
    assert suggest(project, ["Стол розовый"]) == before


def test_a_label_that_the_model_rules_out_becomes_a_collision(user, run_jobs):
    project = office(user, examples=[*EXAMPLES, ("Ноутбук игровой", "1.3")])
    run_jobs()
    assert [case.text.name for case in project.cases.filter(conflict="disputed")] == ["Ноутбук игровой"]


@pytest.mark.parametrize("content", [b"PK not a model", None])
def test_a_damaged_or_missing_file_is_reported_and_replaced(project, user, run_jobs, content):
    name = active_version(project).file.name
    default_storage.delete(name)
    if content:
        default_storage.save(name, ContentFile(content))
    forget_models()
    add_names(project, ["Шкаф розовый"])
    job = bring_up_to_date(project)
    run_jobs()
    job.refresh_from_db()
    assert "version 1 is damaged or missing" in job.message
    assert active_version(project).number == 2
    assert standing(project, "Шкаф розовый") == ("auto", "1.3")
    with pytest.raises(InputError, match="cannot be used"):
        activate_model(project.model_versions.get(number=1), by=user)
