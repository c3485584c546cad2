"""Finding a project's cases by name."""

from collections.abc import Iterable
from typing import Any

from annotation.corpora.models import Text
from annotation.corpora.texts import digest_of
from annotation.labels.models import Case
from annotation.projects.models import Project
from classifier.text.identity import fold


def cases_named(project: Project, names: Iterable[str], *fields: str) -> dict[str, tuple[Any, ...]]:
    """These fields of each name's case, for the names that have one."""
    digest_by_name = {name: digest_of(fold(name)) for name in names}
    texts = Text.objects.filter(corpus=project.corpus_id, digest__among=digest_by_name.values())
    cases = Case.objects.filter(project=project, text__in=texts)
    found = {row[0]: row[1:] for row in cases.values_list("text__digest", *fields)}
    return {name: found[digest] for name, digest in digest_by_name.items() if digest in found}
