"""Creating and archiving a project."""

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Corpus
from annotation.projects.models import Membership, Project, Role
from annotation.projects.rubricator_access import editable_version
from annotation.rubricators.models import Rubricator
from annotation.storage.names import tidy_name
from classifier.text import get_language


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


def set_archived(project: Project, archived: bool, *, by: User) -> None:
    """An archived project can be read and downloaded, but not changed."""
    project.archived = archived
    project.save(update_fields=["archived"])
