"""Merges, and moves to a new edition."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.imports.files.uploads import receive_file
from annotation.imports.rubricators.code_changes import start_move
from annotation.jobs.models import Job
from annotation.rubricators.edits import merge_code
from tests.builders import make_rubricator
from tests.promises.deeds import CodeChange
from tests.promises.site import Site, codes_in, csv_file, numbers, pick

# The numbers of a code's successors.
fates = st.lists(st.sampled_from([[1], [2], [3], [4], [1, 2], []]), min_size=4, max_size=4)


class CodeRules(Site):
    def __init__(self):
        super().__init__()
        self.editions = iter("BCDEFGHIJKLMNOPQRSTUVWXYZ")

    @precondition(lambda self: self.is_free_of("edition") and len(self.codes()) > 2)
    @rule(code=numbers, into=numbers)
    def merge(self, code, into):
        """Also while the project is archived, as another project that shares the rubricator could."""
        codes = self.codes()
        code = pick(codes, code)
        into = pick([other for other in codes if other != code], into)
        merge_code(code, into, by=self.manager)
        self.record(CodeChange({code.code: [into.code]}))

    @precondition(lambda self: not self.archived and self.is_free_of("edition", "import"))
    @rule(fates=fates)
    def move_to_a_new_edition(self, fates):
        letter = next(self.editions)
        edition = make_rubricator(codes_in(letter), self.manager)
        successors = {
            code.code: [f"{letter}{number}" for number in fate]
            for code, fate in zip(self.codes(), fates, strict=False)
        }
        key = None
        if pairs := [[old, new] for old, heirs in successors.items() for new in heirs]:
            table = csv_file([["Old code", "New code"], *pairs])
            key = receive_file(self.project, table, "key", edition=edition, by=self.manager)
            self.run(Job.objects.latest("pk").pk)
            key.refresh_from_db()
        move = CodeChange(successors)
        job = start_move(self.project, edition, key, by=self.manager)
        self.record(move)
        # After the switch only a failure can stop the job, and the move stands.
        self.if_stopped[job.pk] = lambda: self.project.rubricator == edition or self.forget(move)
