"""The record of what was predicted for a case, by which version and when."""

from django.db.models import Max

from annotation.corpora.models import Upload
from annotation.projects.models import Project
from annotation.training.models import Prediction

TEXTS_AT_ONCE = 5000


def keep_exported(project: Project, upload: Upload) -> None:
    """Exempt from pruning the latest prediction of each of the upload's texts, and the model that made it."""
    text_ids = sorted(set(upload.items.values_list("text_id", flat=True)))
    for start in range(0, len(text_ids), TEXTS_AT_ONCE):
        cases = project.cases.filter(text_id__among=text_ids[start : start + TEXTS_AT_ONCE])
        latest = Prediction.objects.filter(case__in=cases).values("case").annotate(last=Max("id"))
        Prediction.objects.filter(id__in=latest.values("last"), exported=False).update(exported=True)
