"""Downloading and training, and the checks that follow every step."""

from operator import ne

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from annotation.training.predictions.suggestions import suggest
from annotation.training.tasks import request, train
from annotation.training.versions.inputs import clean_version
from annotation.training.versions.store import active_version
from classifier.messages import InputError
from tests.promises.rules.answers import AnswerRules
from tests.promises.site import numbers, people, pick

UNSEEN = ["oak table", "desk chair", "printer"]


class DownloadRules(AnswerRules):
    @precondition(lambda self: not self.archived and not self.pending())
    @invariant()
    def rows_are_as_expected(self):
        self.check_counts()
        for file in self.current_files():
            self.check_rows(file, self.stored_rows(file))
        # "Try a name" does not wait for the retraining.
        self.check_no_trace(clean_version)

    @precondition(lambda self: not self.archived and self.current_files())
    @rule(file=numbers)
    def download_at_once(self, file):
        """Promise 4: whatever jobs are queued, paused or cancelled, the file has all that was asked for."""
        file = pick(self.current_files(), file)
        try:
            rows = self.download(file)
        except InputError:
            assert self.pending(), "a current file has no download"
            return
        if file in self.deeds:
            self.check_rows(file, rows)
        self.check_no_trace()

    @precondition(lambda self: not self.archived)
    @rule(wait=st.booleans())
    def train(self, wait):
        if wait:
            self.run_all()
        request(train, self.project, self.manager)
        if wait:
            self.run_all()
            must, may = self.expected.lessons()
            assert must <= self.learned() <= may

    @precondition(lambda self: not self.archived and self.once(self.cases) and self.current_files())
    @rule(who=people, name=numbers, code=numbers, in_bulk=st.booleans(), trained=st.booleans())
    def answer_and_undo(self, who, name, code, in_bulk, trained):
        """Promise 2, down to the model's confidence in each row and its answers for other names."""
        self.train(wait=True)
        if not (self.cases() and (files := self.current_files())):
            return

        def answers():
            rows = [dict(row) for row in self.download(files[-1])]
            for row in rows:
                # A new model has a new number, and predicts only names that are open.
                is_open = row.pop("keta_decided_by").startswith("model")
                row["keta_alternatives"] = is_open and row["keta_alternatives"]
            return rows, active_version(self.project) and suggest(self.project, UNSEEN)

        before, deeds = answers(), list(self.deeds)
        if in_bulk:
            self.act_in_bulk(who, code, ticked=False, overwrite=True)
        else:
            self.answer(who, name, code, keep_apart=False)
        if self.deeds != deeds:
            self.train(wait=True) if trained else self.run_all()
            self.take_back(self.deeds[-1])
            after = answers()
            assert after == before, [pair for pair in zip(before[0], after[0], strict=True) if ne(*pair)]
