"""Taking back the predictions that a labelled name holds only because of a rule."""

from collections.abc import Collection

from django.db.models import Min

from annotation.labels.models import LABELLED, Case, Label, Prediction
from annotation.labels.settlement import revise
from annotation.projects.models import Project
from annotation.training.predictions.stale_cases import RULES_MARK, columns_read
from annotation.training.versions.store import active_version


def forget_predictions(project: Project, case_ids: Collection[int]) -> None:
    """No job predicts these cases again, yet a download shows their predictions as alternatives.

    Each goes back to the last one that no rule limited and that was made before a file labelled the name.
    """
    closed = project.cases.filter(LABELLED, pk__among=case_ids, prediction__isnull=False)
    closed = closed.exclude(state=Case.State.COLLISION)
    if (version := active_version(project)) and columns_read(project, version):
        closed = closed.filter(decision__isnull=False)  # With context, all the others are predicted again.
    held = {
        pk: (prediction, decision)
        for pk, prediction, decision in closed.values_list("pk", "prediction", "decision")
    }
    labels = Label.objects.live().filter(case_id__among=held)
    labelled_at = dict(labels.values_list("case_id").annotate(Min("created_at")))
    kept: dict[int, int | None] = dict.fromkeys(held)
    earlier = (
        Prediction.objects.filter(case_id__among=held).exclude(stamp__contains=RULES_MARK).order_by("pk")
    )
    for pk, case_id, made_at in earlier.values_list("pk", "case_id", "created_at"):
        if held[case_id][1] or made_at < labelled_at[case_id]:
            kept[case_id] = pk
    revise(
        project, {case_id: {"prediction_id": pk} for case_id, pk in kept.items() if pk != held[case_id][0]}
    )
