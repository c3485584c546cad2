"""Spot checks: a sample of any rows, whose answers are decisions that nobody can undo."""

from hypothesis.stateful import rule

from annotation.audits.checks import answer_check
from annotation.audits.results import cancel_audit
from annotation.audits.samples import draw_audit
from tests.promises.deeds import Answers
from tests.promises.rules.answers import AnswerRules, if_names
from tests.promises.site import numbers, people, pick


class SpotCheckRules(AnswerRules):
    @if_names
    @rule(who=people, which=numbers, code=numbers)
    def answer_a_spot_check(self, who, which, code):
        audit, code = (
            draw_audit(self.project, 20, by=self.manager, scope="all", seed=0),
            pick(self.codes(), code),
        )
        checks = audit.checks.filter(case__split=False, case__first_coder=None).order_by("case__text__name")
        if checks:
            check = pick(list(checks), which)
            reply = self.reply(check.case.text.name, [code], who, overrules=False)
            answer_check(check, code, by=self.users[who])
            self.record(Answers([reply], who))
        audit.refresh_from_db()
        if audit.state == "open":
            cancel_audit(audit, by=self.manager)
