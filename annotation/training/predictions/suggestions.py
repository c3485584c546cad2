"""The project's answers for any text: for "try a name", the API and a downloaded model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import IO, TYPE_CHECKING, Any

from annotation.labels.cases import cases_named
from annotation.labels.models import Label
from annotation.labels.outcome import labels_of
from annotation.labels.project_rules import latest_rules
from annotation.labels.records import decided_records
from annotation.labels.verdict import verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.models import ModelVersion
from annotation.training.proofs import proven_files
from annotation.training.versions.inputs import clean_version, is_tainted
from annotation.training.versions.store import active_version, model_of
from classifier.messages import InputError, Message, gettext_noop
from classifier.prediction import Prediction
from classifier.records import AnyRecord, texts_of
from classifier.status import TextLabels

if TYPE_CHECKING:
    from annotation.training.predictions.project_model import ProjectModel
    from classifier.model import Model

CASE_FIELDS = "pk", "text__folded", "dispute"


def suggest(project: Project, texts: Sequence[AnyRecord]) -> list[Prediction]:
    return suggest_with_reason(project, texts)[0]


def suggest_with_reason(
    project: Project, texts: Sequence[AnyRecord]
) -> tuple[list[Prediction], Message | None]:
    """A name from the project's files goes by its file's proof. The reason says why no other is `auto`."""
    if (version := clean_version(project)) is None and active_version(project):
        raise InputError(
            gettext_noop("The model learned from labels that have been taken back. Wait for the new one.")
        )
    model, cases = _as_saved(coder_of(project, version)), cases_named(project, texts_of(texts), *CASE_FIELDS)
    model.files, survey = proven_files(project, cases), model.survey()
    return model.classify(texts, _labels(project, list(cases.values()), model.columns), survey), survey.reason


def write_model(version: ModelVersion, file: IO[bytes]) -> None:
    """It answers as the project would now with this version, unless that is for another rubricator."""
    model, project = model_of(version), version.project
    if version.active and is_tainted(version):
        raise InputError(
            gettext_noop("The model learned from labels that have been taken back. Train it again first.")
        )
    if version.usable:
        labelled = Label.objects.filter(action__project=project).values("case_id")
        cases = list(project.cases.filter(pk__in=labelled).values_list(*CASE_FIELDS))
        model = _as_saved(coder_of(project, version))
        model = replace(model, known=model.known.relabelled(_labels(project, cases, model.columns)))
        model.files = proven_files(project) if version.active else model.files
    model.save(file)


def coder_of(project: Project, version: ModelVersion | None = None) -> "ProjectModel":
    from annotation.training.predictions.project_model import ProjectModel

    version = version or active_version(project)
    if version is None:
        raise InputError(
            gettext_noop("The project has no model yet. Keta trains one as soon as it has a rubricator.")
        )
    return ProjectModel(project, version)


def _as_saved(coder: "ProjectModel") -> "Model":
    """With the rules as they were last saved, which need not have reached the cases yet."""
    rules = latest_rules(coder.project)
    return replace(coder.model, rules=rules.book if rules else None)


def _labels(project: Project, cases: list[Any], columns: Sequence[str]) -> Mapping[str, TextLabels]:
    """By folded text or by record, with codes in place of their ids."""
    found = {}
    for batch in batches(cases):
        verdicts, code_of = verdicts_for(project, [case[0] for case in batch]), project.tree().code_of
        for case_id, folded, dispute in batch:
            if case_id in verdicts and any(labels := labels_of(verdicts[case_id], dispute)):
                found[folded] = labels.recoded(code_of)
        if columns:
            for key, code_id in decided_records(verdicts, columns).items():
                found[key] = TextLabels(((code_id, 1),), (code_id,)).recoded(code_of)
    return found
