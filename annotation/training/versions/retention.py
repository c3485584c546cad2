"""What is kept of old models and predictions.

A project keeps its active version and its five latest whole. Of an older one it keeps the figures, the
predictions that were exported or that a case still holds, and the file if any prediction was exported.
"""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.jobs.run import Run
from annotation.storage.strays import stray_files
from annotation.training.models import ModelVersion, Prediction

VERSIONS_KEPT = 5
DELETED_AT_ONCE = 2000
FOLDER = "models"
STRAY_AFTER = timedelta(days=1)


def old_versions() -> QuerySet[ModelVersion]:
    later = ModelVersion.objects.filter(
        project=OuterRef("project"), number__gte=OuterRef("number") + VERSIONS_KEPT
    )
    return ModelVersion.objects.filter(Exists(later), active=False)


def prune_predictions(run: Run) -> int:
    spent = Prediction.objects.filter(version__in=old_versions(), exported=False)
    spent = spent.exclude(case__model_number=F("version__number"))
    pruned = last = 0
    while ids := list(
        spent.filter(id__gt=last).order_by("id").values_list("id", flat=True)[:DELETED_AT_ONCE]
    ):
        with run.step():
            pruned += Prediction.objects.filter(id__among=ids, exported=False).delete()[0]
        last = ids[-1]
    return pruned


def prune_model_files() -> int:
    exported = Prediction.objects.filter(version=OuterRef("pk"), exported=True)
    unwanted = old_versions().exclude(file="").exclude(Exists(exported))
    # The row forgets its file first, so that none ever points to a missing one.
    names = [
        name for pk, name in unwanted.values_list("pk", "file") if unwanted.filter(pk=pk).update(file="")
    ]
    # Left by a training that was stopped between saving its file and its row.
    strays = stray_files(FOLDER, ModelVersion.objects.values_list("file", flat=True), STRAY_AFTER)
    names = list({*names, *strays})
    for name in names:
        default_storage.delete(name)
    return len(names)
