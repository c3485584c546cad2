"""What would settle far more rows than the next answer."""

from annotation.imports.models import UnlistedCode
from annotation.imports.unlisted.codes import waiting_codes
from annotation.projects.models import Project

FAR_MORE = 3
FEWEST_ROWS = 10


def better_mapping(project: Project, rows: int) -> UnlistedCode | None:
    """The unlisted code to map rather than answer for so many rows."""
    code = waiting_codes(project).select_related("upload").defer("upload__reading").first()
    return code if code and code.rows >= max(FAR_MORE * rows, FEWEST_ROWS) else None
