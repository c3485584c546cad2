"""The shared files of names, as an archived project last saw them."""

from django.db.models import Q, QuerySet

from annotation.corpora.models import Item, Upload
from annotation.projects.models import Project, Snapshot


def states_of_names(project: Project) -> dict[str, str]:
    names = project.corpus.uploads.filter(purpose=Upload.Purpose.NAMES)
    return {str(upload_id): state for upload_id, state in names.values_list("pk", "state")}


def archived_states(project: Project) -> dict[str, str] | None:
    """`states_of_names` at the time of archiving, or None for a project that is in use."""
    snapshots = Snapshot.objects.filter(project=project).values_list("uploads", flat=True)
    return snapshots.first() if project.archived else None


def as_seen_by(project: Project, upload: Upload) -> Upload:
    """Another project on the same names may have replaced the file since this one was archived."""
    upload.state = (archived_states(project) or {}).get(str(upload.pk), upload.state)
    return upload


def has_state(project: Project, *states: str) -> Q:
    """For uploads: `as_seen_by`, as a filter."""
    kept = archived_states(project)
    if kept is None:
        return Q(state__in=states)
    names = [upload_id for upload_id, state in kept.items() if state in states]
    return Q(pk__in=names) | (Q(state__in=states) & ~Q(purpose=Upload.Purpose.NAMES))


def replaced_items(project: Project) -> list[int]:
    names = project.corpus.uploads.filter(purpose=Upload.Purpose.NAMES, state=Upload.State.IMPORTED)
    return list(Item.objects.filter(upload__in=names, counted=False).values_list("pk", flat=True))


def counted_items(project: Project) -> QuerySet[Item]:
    """The rows that count for the project. Narrow them by their text or their file."""
    snapshots = Snapshot.objects.filter(project=project).values_list("uploads", "replaced_items")
    if not (project.archived and (snapshot := snapshots.first())):
        return Item.objects.filter(counted=True)
    current = [upload_id for upload_id, state in snapshot[0].items() if state == Upload.State.IMPORTED]
    return Item.objects.filter(upload__in=current).exclude(pk__among=snapshot[1])
