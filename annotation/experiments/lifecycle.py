"""Starting an experiment, adopting its winner, and deleting it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.experiments.groups import group_columns
from annotation.experiments.models import Experiment
from annotation.experiments.trials import run_experiment
from annotation.jobs.control import cancel
from annotation.jobs.queue import enqueue
from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.training.settings import change_settings, plain_spec
from classifier.messages import InputError, gettext_noop

MOST_METHODS = 50


def start_experiment(
    project: Project, methods: Sequence[str], *, by: User, group_column: str = "", **protocol: Any
) -> Experiment:
    """`protocol` takes `folds` or `repeats`, `level`, `scoring` and `seed`."""
    from classifier.evaluation import Protocol

    specs = list(dict.fromkeys(map(plain_spec, methods)))
    if not 0 < len(specs) <= MOST_METHODS:
        raise InputError(gettext_noop("Choose from 1 to %(most)s methods or settings."), most=MOST_METHODS)
    checked = Protocol(by_group=bool(group_column), **protocol)
    if not has_labels(project):
        raise InputError(gettext_noop("An experiment needs coded examples of at least two codes."))
    if group_column and group_column not in group_columns(project):
        raise InputError(gettext_noop("The project's files have no column %(name)s."), name=group_column)
    with transaction.atomic():
        experiment = project.experiments.create(
            methods=specs, protocol=asdict(checked), group_column=group_column, author=by
        )
        experiment.job = enqueue(run_experiment, by=by, project_id=project.pk, experiment=experiment.pk)
        experiment.save(update_fields=["job"])
    return experiment


def has_labels(project: Project) -> bool:
    return bool(project.rubricator_id) and Label.objects.live().filter(action__project=project).exists()


def adopt_method(experiment: Experiment, method: str = "", *, by: User) -> None:
    """Code the project with the winner, or with another of the methods that were measured."""
    measured = [result["method"] for result in (experiment.report or {}).get("methods", [])]
    method = method or experiment.best
    if method not in measured:
        raise InputError(gettext_noop("The experiment has no result for that method."))
    change_settings(experiment.project, method=method, by=by)


def delete_experiment(experiment: Experiment, *, by: User) -> None:
    if experiment.job:
        cancel(experiment.job)
    experiment.examples.delete(save=False)
    experiment.delete()
