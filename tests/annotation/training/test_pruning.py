from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.jobs.kinds import KINDS
from annotation.jobs.queue import enqueue
from annotation.labels.models import Prediction
from annotation.training.predictions.exported import keep_exported
from annotation.training.versions import retention
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.training.office import give, office
from tests.builders import add_examples, add_names


def prune(run_jobs):
    enqueue(KINDS["prune-models"])
    return run_jobs()[0].result


def test_old_versions_keep_only_what_was_exported_or_is_still_held(user, run_jobs, monkeypatch):
    monkeypatch.setattr(retention, "VERSIONS_KEPT", 1)
    project = office(user, names=["Стол желтый", "Стул желтый"])
    exported = add_names(project, ["Шкаф желтый"])
    run_jobs()
    keep_exported(project, exported)
    for example in ["Тумба", "Комод"]:
        add_examples(project, [(example, "1.3")])
        bring_up_to_date(project)
        run_jobs()
        give(project, "Стул желтый", "1.2", user)

    assert prune(run_jobs) == {"predictions": 4, "model_files": 1}
    assert set(Prediction.objects.values_list("model_number", "case__text__name")) == {
        (1, "Шкаф желтый"),
        (2, "Стул желтый"),
        (3, "Стол желтый"),
        (3, "Шкаф желтый"),
    }
    assert [bool(version.file) for version in project.model_versions.order_by("number")] == [
        True,
        False,
        True,
    ]
    assert len(default_storage.listdir("models")[1]) == 2


def test_a_stray_file_goes_only_once_no_training_can_still_claim_it(project, run_jobs, monkeypatch):
    default_storage.save("models/stray.keta", ContentFile(b"left by a crash"))
    assert prune(run_jobs)["model_files"] == 0
    monkeypatch.setattr(retention, "STRAY_AFTER", timedelta(0))
    assert prune(run_jobs)["model_files"] == 1
    assert default_storage.exists(project.model_versions.get().file.name)
