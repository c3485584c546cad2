"""Which cases a model codes, and which of them lack a current prediction."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.corpora.models import Item, Upload
from annotation.labels.models import HAS_ROWS, LABELLED, Case, RowPrediction
from annotation.labels.project_rules import ProjectRules, rules_in_force
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.proofs import awaiting_proof
from classifier.status import threshold_within

FEW_CASES = 10_000
"""So many are coded in a few seconds, which is not worth sharing among workers."""
RULES_MARK = " rules "


def threshold_in_force(project: Project, version: ModelVersion) -> float | None:
    return threshold_within(version.threshold, project.least_threshold)


def columns_read(project: Project, version: ModelVersion) -> list[str]:
    """`Model.columns`, without loading the model. With any, each row is predicted by itself."""
    return version.data.get("columns", [])


def predicts_rows(project: Project, version: ModelVersion) -> bool:
    """For its context, or for rules that limit a row's codes by its other columns."""
    rules = rules_in_force(project)
    return bool(columns_read(project, version) or (rules and rules.limits_rows))


def stamp_of(project: Project, version: ModelVersion) -> str:
    """What rows' predictions depend on besides the version."""
    by_rows = predicts_rows(project, version)
    return (f"{project.precision} {project.least_threshold}" if by_rows else "") + limits_stamp(
        rules_in_force(project)
    )


def limits_stamp(rules: ProjectRules | None) -> str:
    return RULES_MARK + rules.stamp if rules and rules.stamp else ""


def rows_to_code() -> QuerySet[Item]:
    """Replaced rows too, since their file can still be downloaded."""
    return Item.objects.filter(upload__purpose=Upload.Purpose.NAMES)


def open_to_prediction(cases: QuerySet[Case], by_rows: bool = False) -> QuerySet[Case]:
    """Names to code that have no label, and collisions, whose adjudicator is shown suggestions too.

    A row's other columns may also speak against the label that a file gave its name.
    """
    undecided = Q(decision__isnull=True) if by_rows else Q(groups__isnull=False)
    return cases.filter((HAS_ROWS & (~LABELLED | undecided)) | Q(state=Case.State.COLLISION))


def stale_cases(
    project: Project, version: ModelVersion, among: QuerySet[Case] | None = None
) -> QuerySet[Case]:
    """Predicted by another version or by none, or under a proof that has changed since."""
    cases = project.cases.all() if among is None else among
    other = ~Q(prediction__model_number=version.number) | ~Q(prediction__stamp=stamp_of(project, version))
    other |= awaiting_proof(project)
    if predicts_rows(project, version):
        predicted = RowPrediction.objects.filter(case=OuterRef(OuterRef("pk")), item=OuterRef("pk"))
        unpredicted = rows_to_code().filter(~Exists(predicted), text=OuterRef("text"))
        return open_to_prediction(cases, bool(columns_read(project, version))).filter(
            other | Exists(unpredicted)
        )
    return open_to_prediction(cases).filter(other)
