"""Creating and archiving a project."""

from django.db import transaction
from django.dispatch import Signal

from annotation.accounts.models import User
from annotation.corpora.models import Corpus
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job
from annotation.projects.archive import replaced_items, states_of_names
from annotation.projects.models import Membership, Project, Role, Snapshot
from annotation.projects.rubricator_access import editable_version
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import rows_of
from annotation.storage.names import tidy_name
from classifier.messages import InputError, gettext_noop
from classifier.text import get_language

# Sent inside the transaction with `project`, its `snapshot` and `by`, so that it can catch up.
project_restored = Signal()
STILL_CHANGING = gettext_noop("A job is still changing the project. Archive it when that has finished.")


def create_project(
    name: str,
    *,
    by: User,
    rubricator: Rubricator | None = None,
    corpus: Corpus | None = None,
    language: str = "",
) -> Project:
    """A new project, managed by its author."""
    name = tidy_name(name)
    if language:
        get_language(language)
    with transaction.atomic():
        rubricator = rubricator and editable_version(rubricator, by)
        corpus = corpus or Corpus.objects.create(name=name)
        project = Project.objects.create(name=name, corpus=corpus, rubricator=rubricator, language=language)
        Membership.objects.create(project=project, user=by, role=Role.MANAGER)
    return project


@transaction.atomic
def set_archived(project: Project, archived: bool, *, by: User) -> None:
    """An archived project can be read and downloaded, and nothing changes it until it is restored."""
    if archived and _is_changing(project):
        raise InputError(STILL_CHANGING)
    changed = Project.objects.filter(pk=project.pk, archived=not archived).update(archived=archived)
    project.refresh_from_db(fields=["archived", "rubricator"])
    if changed and archived:
        snapshot = Snapshot(
            project=project, uploads=states_of_names(project), replaced_items=replaced_items(project)
        )
        if project.rubricator:
            snapshot.revision, snapshot.codes = project.rubricator.revision, rows_of(project.rubricator)
        snapshot.save()
    elif changed:
        for snapshot in Snapshot.objects.filter(project=project).defer("codes"):
            project_restored.send(Project, project=project, snapshot=snapshot, by=by)
            snapshot.delete()


def _is_changing(project: Project) -> bool:
    """What a viewer may start only reads."""
    changes = (kind for kind in KINDS.values() if kind.role != Role.VIEWER)
    return Job.objects.active().of(*changes).filter(subject=project.corpus.subject).exists()
