"""Archiving, and what others do to an archived project's names meanwhile."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from annotation.imports.files.uploads import uploads_of
from annotation.labels.totals import totals_by_state
from annotation.projects.archive import has_state
from annotation.review.selection import Selection, matching
from annotation.training.settings import archive_project, restore_project
from classifier.messages import InputError
from tests.promises.rules.files import FILE_JOBS, FileRules


class ArchiveRules(FileRules):
    def appearance(self):
        project = self.project
        return {
            "files": set(uploads_of(project).filter(has_state(project, "imported"))),
            "totals": totals_by_state(project),
            "rows": [self.stored_rows(file) for file in self.archived_files],
            "results by file": [
                set(matching(project, Selection(upload_id=self.uploads[file].pk)).cases)
                for file in self.archived_files
            ],
            "versions": list(project.model_versions.values_list("number", "active")),
        }

    @precondition(lambda self: not self.archived)
    @rule(patient=st.booleans())
    def archive(self, patient):
        if patient:
            self.run_all()
        try:
            archive_project(self.project, by=self.manager)
        except InputError:
            assert self.workers.available(), "it was refused with no job to wait for"
            return
        self.archived, self.archived_files = True, self.current_files()
        self.as_archived = self.appearance()
        for file in self.archived_files:
            self.check_rows(file, self.stored_rows(file))
        self.check_no_trace()

    @precondition(lambda self: self.archived and self.is_free_of(*FILE_JOBS))
    @rule(which=st.integers(0, 1), renamed=st.booleans())
    def upload_through_a_facet(self, which, renamed):
        self.upload_a_list(which, 5, [None] * 5, False, renamed, project=self.facet)

    @precondition(lambda self: self.archived)
    @rule()
    def restore(self):
        restore_project(self.project, by=self.manager)
        self.archived = False

    @precondition(lambda self: self.archived)
    @invariant()
    def an_archived_project_never_changes(self):
        assert self.appearance() == self.as_archived
