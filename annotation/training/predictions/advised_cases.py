"""Keeping the predictions of advised cases in step with the weight that advice has now."""

from django.db.models import Exists, OuterRef

from annotation.advisers.models import Consent
from annotation.advisers.store import consent_of
from annotation.jobs.run import Run
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.models import ModelVersion
from annotation.training.predictions.batches import BATCH, store_predictions, stored
from annotation.training.predictions.counsel import grounds_of
from annotation.training.predictions.stale_cases import open_to_prediction
from annotation.training.predictions.suggestions import coder_of


def follow_advice(run: Run, project: Project, version: ModelVersion) -> None:
    """Cases that the version has yet to reach are stale anyway, and are left out."""
    consent = consent_of(project)
    if consent is None or consent.applied_for == (grounds := grounds_of(consent, project, version)):
        return
    coder = coder_of(project, version)
    by_rows = bool(coder.model.columns)
    reached = open_to_prediction(project.cases.filter(prediction__model_number=version.number), by_rows)
    advised = reached.filter(Exists(project.advice.filter(case=OuterRef("pk"))))
    for ids in batches(list(advised.values_list("pk", flat=True)), BATCH):
        store_predictions(run, coder, stored(Case.objects.filter(pk__among=ids)), 0, 0)
    with run.step():
        Consent.objects.filter(pk=consent.pk).update(applied_for=grounds)
