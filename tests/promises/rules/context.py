"""A column as context. Its transition key makes the model read it, however few the labels are."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.review import desk
from annotation.review.groups import groups_in
from annotation.training.context.columns import set_context_columns, set_key
from annotation.training.predictions.suggestions import suggest
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from tests.promises.deeds import ContextKey
from tests.promises.rules.answers import AnswerRules
from tests.promises.site import numbers, people, pick


class ContextRules(AnswerRules):
    def grouped_cases(self):
        return [case for case in self.cases() if groups_in(case)]

    @precondition(lambda self: not self.archived and not self.pending("edition"))
    @rule(codes=st.lists(numbers, min_size=5, max_size=5), at_once=st.booleans())
    def read_ids_as_old_codes(self, codes, at_once):
        pairs = [(str(id), pick(self.codes(), code).pk) for id, code in enumerate(codes, 1)]
        set_key(self.project, "Id", pairs, "key.csv", by=self.manager)
        self.record(ContextKey())
        if at_once:
            self.run_all()

    @precondition(lambda self: not self.archived and self.expected.has_context)
    @rule()
    def stop_reading_context(self):
        """Once the jobs are done, no trace of it is left."""
        set_context_columns(self.project, [], by=self.manager)
        self.catch_up()
        if self.project.model_versions.filter(active=True).exclude(data__has_key="columns").exists():
            for deed in [deed for deed in self.deeds if isinstance(deed, ContextKey)]:
                self.forget(deed)

    @precondition(lambda self: not self.archived and self.expected.has_context and self.grouped_cases())
    @rule(who=people, name=numbers, group=numbers, code=numbers)
    def answer_a_group(self, who, name, group, code):
        case, code = pick(self.grouped_cases(), name), pick(self.codes(), code)
        item_ids = [row.item_id for row in pick(groups_in(case), group).rows]
        reply = self.reply(case.text.name, [code], who, lines=self.lines_of(case, item_ids))

        def act():
            return desk.answer(case, code, by=self.users[who], seen_revision=case.revision, item_ids=item_ids)

        if not self.waits_for_second(case, who, act):
            self.record_action(act(), [reply], who)

    @precondition(lambda self: not self.archived and self.expected.has_context)
    @rule()
    def rows_have_the_models_codes(self):
        self.catch_up()
        holders = self.expected.holders()
        # With no labels left, the method learns nothing.
        for file in self.current_files() if active_version(self.project) else ():
            items = self.uploads[file].items.select_related("text").order_by("pk")
            asked = suggest(self.project, [dict(item.cells) | {"text": item.text.name} for item in items])
            for row, stored, answer in zip(file.rows, self.stored_rows(file), asked, strict=True):
                if holders.get(row) is file and not self.expected.names[row.line.name].labels():
                    assert stored["keta_code"] == answer.code, row

    def catch_up(self):
        self.run_all()
        bring_up_to_date(self.project)
        self.run_all()
