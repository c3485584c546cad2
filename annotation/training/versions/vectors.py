"""Each machine keeps a project's vectors in a file, so that retraining encodes only what is new."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings

from annotation.projects.models import Project

if TYPE_CHECKING:
    from classifier.encoder import Encoder


def encoder_for(project_id: int, name: str | None) -> "Encoder | None":
    """A manager has asked for it, so any machine that lacks it may download it."""
    remove_stray_vectors()  # another machine may have deleted a project
    if not name:
        return None
    from classifier.encoder import Encoder

    return Encoder(name, vectors=_file_of(project_id))


def remove_stray_vectors(**signal: Any) -> None:
    """Much of a name can be guessed from its vector, so none may outlive its project."""
    if files := set(_file_of(0).parent.glob("project-*.sqlite3")):
        for file in files - set(map(_file_of, Project.objects.values_list("pk", flat=True))):
            file.unlink(missing_ok=True)


def _file_of(project_id: int) -> Path:
    return settings.KETA_HOME / "vectors" / f"project-{project_id}.sqlite3"
