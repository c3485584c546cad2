"""What is kept of old models and predictions.

A project keeps its active version and its five latest whole. Of an older one it keeps the figures, the
predictions that were exported or that a case still holds, and the file if any prediction was exported.
"""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.jobs.run import Run
from annotation.labels.models import Prediction
from annotation.storage.strays import delete_strays
from annotation.training.models import ModelVersion

VERSIONS_KEPT = 5
FOLDER = "models"
STRAY_AFTER = timedelta(days=1)


def old_versions() -> QuerySet[ModelVersion]:
    later = ModelVersion.objects.filter(
        project=OuterRef("project"), number__gte=OuterRef("number") + VERSIONS_KEPT
    )
    return ModelVersion.objects.filter(Exists(later), active=False)


def prune_predictions(run: Run) -> int:
    pruned = 0
    for project_id in set(old_versions().values_list("project", flat=True)):
        numbers = list(old_versions().filter(project=project_id).values_list("number", flat=True))
        spent = Prediction.objects.filter(case__project=project_id, model_number__among=numbers)
        spent = spent.filter(exported=False).exclude(case__prediction=F("pk"))
        for ids in run.chunks(spent.values_list("id", flat=True)):
            with run.step():
                pruned += Prediction.objects.filter(id__among=ids, exported=False).delete()[0]
    return pruned


def prune_model_files() -> int:
    exported = Prediction.objects.filter(
        case__project=OuterRef("project"), model_number=OuterRef("number"), exported=True
    )
    unwanted = old_versions().exclude(file="").exclude(Exists(exported))
    # The row forgets its file first, so that none ever points to a missing one.
    names = [
        name for pk, name in unwanted.values_list("pk", "file") if unwanted.filter(pk=pk).update(file="")
    ]
    for name in names:
        default_storage.delete(name)
    # Left by a training that was stopped between saving its file and its row.
    strays = delete_strays(FOLDER, ModelVersion.objects.values_list("file", flat=True), STRAY_AFTER)
    return len(names) + strays
