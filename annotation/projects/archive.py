"""The shared files of names, as an archived project last saw them."""

from annotation.corpora.models import Upload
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
