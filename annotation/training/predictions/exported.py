"""Keeping the predictions that have been given out in a file."""

from annotation.corpora.models import Upload
from annotation.labels.models import Prediction
from annotation.projects.models import Project
from annotation.storage.batches import batches

AT_ONCE = 5000


def keep_exported(project: Project, upload: Upload) -> None:
    """Exempt from pruning the latest prediction of each of the upload's texts, and the model that made it."""
    for text_ids in batches(sorted(set(upload.items.values_list("text_id", flat=True))), AT_ONCE):
        held = project.cases.filter(text_id__among=text_ids).values("prediction")
        Prediction.objects.filter(id__in=held, exported=False).update(exported=True)
