"""Training a version from a project's labels, and deciding whether it is put to use."""

import time
from tempfile import TemporaryFile
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from annotation.dictionaries.snapshots import snapshots
from annotation.jobs.run import Run
from annotation.labels.cases import cases_named
from annotation.labels.examples import training_examples
from annotation.labels.models import LABELLED, Label
from annotation.labels.records import training_records
from annotation.labels.settlement import dispute
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from annotation.training import tasks
from annotation.training.context.keys import context_of
from annotation.training.doubts import apply_doubts, pick_doubted, waiting_checks
from annotation.training.models import FileCheck, ModelVersion
from annotation.training.proofs import files_of, in_files
from annotation.training.versions.inputs import inputs_of, is_tainted
from annotation.training.versions.store import (
    active_version,
    latest_version,
    make_active,
    model_or_none,
)
from annotation.training.versions.vectors import encoder_for
from classifier.comparison import compare
from classifier.examples import Example
from classifier.messages import gettext_noop
from classifier.model import Model
from classifier.text.identity import fold
from classifier.trainer import train


def train_version(project_id: int, run: Run) -> ModelVersion:
    started = time.monotonic()
    run.progress(0, gettext_noop("Reading the labels"))
    # Noted before anything is read: a change made meanwhile then calls for another training.
    labels_at, inputs = timezone.now(), inputs_of(Project(pk=project_id))
    project = Project.objects.select_related("rubricator").get(pk=project_id)
    tree, checks = project.tree(), waiting_checks(project)
    columns, keys = context_of(project)
    examples = training_records(project, columns) if columns else training_examples(project)
    examples = _own_marked(project, examples)
    dictionaries = snapshots(project.dictionaries.order_by("id"))
    model = train(
        examples,
        tree.hierarchy,
        method=project.method,
        language=project.language or None,
        dictionaries=dictionaries,
        context_columns=columns,
        keys=keys,
        encoder=encoder_for(project_id, inputs.get("encoder")),
        precision=project.precision,
        progress=lambda share: run.progress(0.05 + 0.9 * share, gettext_noop("Learning")),
    )
    run.progress(0.95, gettext_noop("Saving the model"))
    version = ModelVersion(
        project=project,
        method=project.method,
        language=model.language,
        inputs=inputs,
        labels_at=labels_at,
        data={
            "texts": len({example.text for example in examples}),
            "codes": len({example.code for example in examples}),
            "last_text": project.cases.aggregate(last=Max("text_id", default=0))["last"],
            **({"columns": list(model.context.columns)} if model.context else {}),
            "rubricator": str(project.rubricator),
            "dictionaries": [[dictionary.name, dictionary.revision] for dictionary in dictionaries],
        },
        figures=model.evidence.figures(project.precision),
        curve=model.evidence.curve(),
        confusions=model.evidence.confusions(),
        precision=project.precision,
        threshold=model.threshold,
        report=model.report,
        author=run.job.created_by,
        comparison=_against_active(project, model, inputs, examples),
    )
    version.held_back = bool(version.comparison and version.comparison["worse"])
    disputed = _disputed_cases(project, model, tree, examples)
    pick_doubted(project, checks, model)
    _store(model, version)
    version.seconds = time.monotonic() - started
    with run.step("trained"):
        project.lock()
        latest = latest_version(project)
        version.number = latest.number + 1 if latest else 1
        version.save()
        if not version.held_back:
            make_active(version)
            # Read afresh: by the codes of a while ago, a label on a code added since would not stand.
            dispute(Project.objects.get(pk=project_id), disputed)
        FileCheck.objects.bulk_update(checks, ["doubted"])
        apply_doubts(project)
        tasks.request(tasks.classify, project, run.job.created_by)
        if is_tainted(version):
            tasks.request(tasks.train, project)
    return version


def _own_marked(project: Project, examples: list[Example]) -> list[Example]:
    """The file at hand is the latest. Its own labels are its codes, and people's answers on its names."""
    if (upload := files_of(project).last()) is None:
        return examples
    cases = project.cases.filter(LABELLED, in_files(upload=upload))
    labelled_there = Exists(Label.objects.filter(case=OuterRef("pk"), upload=upload))
    own = set(cases.filter(Q(decision__isnull=False) | labelled_there).values_list("text__name", flat=True))
    return [example._replace(own=True) if example.text in own else example for example in examples]


def _against_active(
    project: Project, model: Model, inputs: dict[str, Any], examples: list[Example]
) -> dict[str, Any] | None:
    active = active_version(project)
    # After the rubricator changed, the old model answers another question and cannot be kept.
    if active is None or active.inputs["rubricator_revision"] != inputs["rubricator_revision"]:
        return None
    # Whoever switches the encoder off has accepted the loss.
    if "encoder" in active.inputs and "encoder" not in inputs:
        return None
    other = None if is_tainted(active) else model_or_none(active)
    comparison = compare(model.evidence, other.evidence, examples) if other else None
    return comparison and comparison | {"other": active.number}


def _disputed_cases(
    project: Project, model: Model, tree: Tree, examples: list[Example]
) -> dict[int, tuple[int, float]]:
    texts = list({fold(example.text) for example in examples})
    labels = zip(texts, model.known.find(texts), strict=True)
    disputes = {text: each.dispute for text, each in labels if each.dispute}
    return {
        case_id: (tree.id_of[disputes[text][0]], disputes[text][1])
        for text, (case_id,) in cases_named(project, disputes, "id").items()
    }


def _store(model: Model, version: ModelVersion) -> None:
    """Under a name of its own, and before any row points to it, so that nobody reads half a file."""
    with TemporaryFile() as file:
        model.save(file)
        version.file.save(f"{uuid4().hex}.keta", File(file), save=False)
