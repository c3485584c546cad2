"""A project's own rules: adding, changing, moving and deleting them."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.rules import edits
from classifier import Condition, Rule
from classifier.messages import InputError
from tests.promises.deeds import FirmRule
from tests.promises.site import Site, numbers, pick

contents = {
    "action": st.sampled_from(["give", "give", "review", "never"]),
    "word": st.sampled_from(["oak", "desk", "chair"]),
    "by_id": st.booleans(),
    "code": numbers,
}
if_rules = precondition(lambda self: not self.archived and self.expected.rules)


class FirmRuleRules(Site):
    def __init__(self):
        super().__init__()
        self.stored = {}
        """By the deed."""

    def written(self, action, word, by_id, code):
        code = "" if action == "review" else pick(self.codes(), code).code
        conditions = [Condition("has", f"{word}s"), *[Condition("is", FirmRule.ID, "id")] * by_id]
        return FirmRule(action, word, by_id, code), Rule(action, [code] if code else [], conditions)

    @precondition(lambda self: not self.archived)
    @rule(**contents)
    def add_a_rule(self, **content):
        deed, written = self.written(**content)
        try:
            self.stored[deed] = edits.add_rule(self.project, written, by=self.manager)
        except InputError:
            assert any(each.word == deed.word for each in self.expected.rules), "a new rule was refused"
        else:
            self.record(deed)

    @if_rules
    @rule(which=numbers, **contents)
    def change_a_rule(self, which, **content):
        deed, (new, written) = pick(self.expected.rules, which), self.written(**content)
        edits.change_rule(self.stored[deed], written, by=self.manager)
        vars(deed).update(vars(new))

    @if_rules
    @rule(which=numbers)
    def put_a_rule_first(self, which):
        deed = pick(self.expected.rules, which)
        edits.move_rule(self.stored[deed], 1, by=self.manager)
        self.asked.sort(key=lambda each: each is not deed)

    @if_rules
    @rule(which=numbers)
    def delete_a_rule(self, which):
        deed = pick(self.expected.rules, which)
        edits.delete_rule(self.stored[deed], by=self.manager)
        self.forget(deed)
