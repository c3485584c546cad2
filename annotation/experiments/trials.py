"""Running an experiment one method and split at a time. Each outcome is stored, so little is ever redone."""

import json
from typing import TYPE_CHECKING
from uuid import uuid4

from django.core.files.base import ContentFile
from django.utils import timezone

from annotation.dictionaries.snapshots import snapshots
from annotation.experiments.groups import groups_by_name
from annotation.experiments.models import Experiment
from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.labels.examples import training_examples
from annotation.projects.models import Role
from classifier.messages import gettext_noop

if TYPE_CHECKING:
    from classifier import evaluation


@job_kind("experiment", lane="background", title=gettext_noop("Comparing methods"), role=Role.ADJUDICATOR)
def run_experiment(run: Run) -> None:
    from classifier.evaluation import build_report
    from classifier.methods.base import part_of

    experiment = Experiment.objects.filter(pk=run.params["experiment"], finished_at=None).first()
    if experiment is None:
        return
    trial = _trial_of(experiment, run)
    with run.step():
        # The rubricator may have changed while the job was stopped.
        experiment.outcomes.exclude(result__fingerprint=trial.fingerprint).delete()
    outcomes = {(each.method, each.split): each.result for each in experiment.outcomes.order_by("id")}
    steps = trial.steps(experiment.methods)
    for done, (method, split) in enumerate(steps):
        refused = any("error" in outcomes.get((method, earlier), ()) for earlier in range(split))
        if refused or (method, split) in outcomes:
            continue
        run.progress(done / len(steps), gettext_noop("Training and testing"))
        progress = part_of(run.progress, done / len(steps), (done + 1) / len(steps))
        outcomes[method, split] = trial.run(method, split, progress)
        with run.step():
            experiment.outcomes.create(method=method, split=split, result=outcomes[method, split])
    report = build_report(trial, list(outcomes.values()))
    examples = experiment.examples
    experiment.report, experiment.best = report, report["best"] or ""
    experiment.accuracy = next((result["accuracy"] for result in report["methods"] if result["best"]), None)
    experiment.examples, experiment.finished_at = "", timezone.now()
    with run.step():
        experiment.save(update_fields=["report", "best", "accuracy", "examples", "finished_at"])
        experiment.outcomes.all().delete()
    examples.storage.delete(examples.name)


def _trial_of(experiment: Experiment, run: Run) -> "evaluation.Experiment":
    from classifier import evaluation
    from classifier.examples import Example

    project = experiment.project
    hierarchy = project.tree().hierarchy
    if not experiment.examples:
        _keep_examples(experiment, run)
    with experiment.examples.storage.open(experiment.examples.name) as file:
        examples = [Example(*fields) for fields in json.load(file)]
    return evaluation.Experiment(
        [example for example in examples if example.code in hierarchy],
        hierarchy,
        evaluation.Protocol(**experiment.protocol),
        language=project.language or None,
        dictionaries=snapshots(project.dictionaries.order_by("id")),
    )


def _keep_examples(experiment: Experiment, run: Run) -> None:
    run.progress(0, gettext_noop("Reading the labels"))
    groups = groups_by_name(experiment.project, experiment.group_column) if experiment.group_column else {}
    examples = [
        (each.text, each.code, each.votes, groups.get(each.text, ""))
        for each in training_examples(experiment.project)
    ]
    content = ContentFile(json.dumps(examples, ensure_ascii=False).encode())
    experiment.examples.save(f"{uuid4().hex}.json", content, save=False)
    with run.step():
        experiment.save(update_fields=["examples"])
