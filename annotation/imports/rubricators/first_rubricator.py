"""Giving a project its rubricator: from a file, or one that the user already has."""

from pathlib import PurePath
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import RowError
from annotation.imports import states
from annotation.imports.job_kinds import upload_job
from annotation.imports.models import Import
from annotation.imports.rubricators.drafts import hold_for_answer, read_rubricator_draft
from annotation.jobs.run import Run
from annotation.messages import store_message
from annotation.projects.models import Project
from annotation.projects.rubricator_access import editable_version
from annotation.rubricators.lifecycle import create_rubricator
from annotation.rubricators.models import Rubricator
from annotation.storage.bulk import insert_rows
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop
from workbooks.problems import RowProblems


def use_rubricator(project: Project, rubricator: Rubricator, *, by: User) -> None:
    """For a project that has none yet. Later it moves to another with `code_changes.start_move`."""
    with transaction.atomic():
        if not adopt(project, editable_version(rubricator, by), by):
            raise InputError(
                gettext_noop("The project has a rubricator already. To change it, move to a new edition.")
            )


@upload_job("import-rubricator", gettext_noop("Reading the rubricator"))
def import_rubricator(run: Run, import_: Import) -> dict[str, Any]:
    """A project that has a rubricator keeps it, until a manager has seen what moving to this one would do."""
    upload, by = import_.upload, run.job.created_by
    draft = read_rubricator_draft(import_)
    if draft.question:
        return hold_for_answer(run, import_, draft)
    try:
        hierarchy = draft.hierarchy()
    except RowProblems as error:
        problems = [(upload.pk, row, store_message(message)) for row, message in error.problems]
        with run.step():
            upload.row_errors.all().delete()
            insert_rows(RowError, ["upload_id", "row", "message"], problems)
        raise
    with run.step():
        import_.rubricator = create_rubricator(PurePath(upload.name).stem, hierarchy, by=by)
        import_.preview = [draft.to_json()]
        import_.save(update_fields=["rubricator", "preview"])
        states.move(upload, states.FINISH, rows=len(hierarchy))
        adopt(import_.project, import_.rubricator, by)
    return {"rubricator": import_.rubricator.pk, "codes": len(hierarchy)}


def adopt(project: Project, rubricator: Rubricator, by: User | None) -> bool:
    if not Project.objects.filter(pk=project.pk, rubricator=None).update(rubricator=rubricator):
        return False
    project.rubricator = rubricator
    bring_up_to_date(project, by)
    return True
