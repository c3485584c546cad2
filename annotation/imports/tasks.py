"""The modules in which this app declares its kinds of job."""

from annotation.imports import facets, next_project  # noqa: F401
from annotation.imports.files import preview, withdrawal  # noqa: F401
from annotation.imports.rows import import_job, recount  # noqa: F401
from annotation.imports.rubricators import code_changes, editions, first_rubricator  # noqa: F401
from annotation.imports.unlisted import corrections  # noqa: F401
