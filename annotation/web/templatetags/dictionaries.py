from typing import Any

from django import template

from annotation.accounts.models import User
from annotation.dictionaries.models import KINDS, StoredDictionary
from annotation.projects.dictionary_access import manages
from annotation.projects.models import Project
from annotation.vocabulary.usage import unused_kinds

register = template.Library()


@register.filter
def may_edit(user: User, dictionary: StoredDictionary) -> bool:
    return manages(user, dictionary.project)


@register.inclusion_tag("dictionaries/unused_kinds.html")
def unused_kinds_notice(project: Project, changed: StoredDictionary | None = None) -> dict[str, Any]:
    """Speaks up if the method ignores some of the project's entries, or some of these unsaved changes."""
    unused = unused_kinds(project)
    if len(unused) == len(KINDS):
        return {"project": project, "ignores_all": True}
    lists = (
        [changed.entries.unsaved()] if changed else [d.entries.saved() for d in project.dictionaries.all()]
    )
    held = {
        kind
        for entries in lists
        for kind in entries.filter(kind__in=unused).values_list("kind", flat=True).distinct()
    }
    return {"project": project, "kinds": [KINDS[kind] for kind in unused if kind in held]}
