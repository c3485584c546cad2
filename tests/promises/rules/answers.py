"""The desk, rulings, bulk actions, undo and blind coding."""

from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.labels import decisions
from annotation.labels.models import Case
from annotation.labels.undo import case_ids_in, last_action
from annotation.review import bulk, desk
from annotation.review.groups import predicted_rows
from annotation.review.moments import Moment, moment_now
from annotation.review.selection import Selection, matching
from annotation.rubricators.models import Code
from annotation.training.settings import change_settings
from classifier.messages import InputError
from tests.promises.deeds import Answers, BlindShare, Reply
from tests.promises.site import Site, numbers, people, pick

OPEN, CLOSED = ("pending", "review", "auto"), ("decided", "no_code")
SELECTIONS = [Selection(), Selection(states=OPEN), Selection(search="oak")]
if_names = precondition(lambda self: not self.archived and self.once(self.cases))


class ResultsPage(NamedTuple):
    selection: Selection
    moment: Moment
    cases: dict[int, Case]
    deeds: list


class AnswerRules(Site):
    def __init__(self):
        super().__init__()
        self.actions = {}
        """By the deed."""
        self.open_page = None

    def cases(self):
        return list(self.project.cases.filter(rows__gt=0).select_related("text").order_by("text__name"))

    def reply(self, name, codes, who, **meaning):
        edition = self.codes()[0].code[0]
        meaning.setdefault("overrules", who == "judge")
        return Reply(name, tuple(code.code for code in codes if code), who, edition=edition, **meaning)

    def lines_of(self, case, item_ids):
        files = {upload.pk: file for file, upload in self.uploads.items()}
        items = case.text.items.filter(pk__in=item_ids)
        return frozenset(files[item.upload_id].rows[item.row - 2].line for item in items)

    def record_action(self, action, replies, who, job=None, **more):
        deed = Answers(replies, who, **more)
        self.actions[deed] = action
        self.record(deed, job)

    def waits_for_second(self, case, who, act):
        """Nobody gives both answers to a name, by any way."""
        if case.first_coder_id != self.users[who].pk:
            return False
        try:
            act()
        except InputError:
            return True
        raise AssertionError(f"{who} settled their own half-coded name")

    @if_names
    @rule(who=people, name=numbers, code=st.none() | numbers, keep_apart=st.booleans())
    def answer(self, who, name, code, keep_apart):
        case, code = pick(self.cases(), name), None if code is None else pick(self.codes(), code)
        blind = bool(case.project.blind_share) and case.state in OPEN and not case.split
        meaning = {"recodes_apart": case.state in CLOSED and not keep_apart, "blind": blind}
        reply = self.reply(case.text.name, [code], who, overrules=who == "judge" and not blind, **meaning)

        def act():
            return desk.answer(
                case, code, by=self.users[who], seen_revision=case.revision, keep_apart=keep_apart
            )

        if not self.waits_for_second(case, who, act):
            self.record_action(act(), [reply], who)

    @precondition(lambda self: not self.archived and any(case.rows > 1 for case in self.once(self.cases)))
    @rule(who=people, name=numbers, row=numbers, code=numbers)
    def decide_a_row_apart(self, who, name, row, code):
        case, code = pick([case for case in self.cases() if case.rows > 1], name), pick(self.codes(), code)
        files = {upload.pk: file for file, upload in self.uploads.items()}
        lines = {item.pk: files[item.upload_id].rows[item.row - 2].line for item in desk.rows_of(case)}
        item_id, was_open = pick(lines, row), case.state in OPEN
        replies = [self.reply(case.text.name, [code], who, lines=frozenset([lines[item_id]]))]

        def act():
            return desk.answer(
                case, code, by=self.users[who], seen_revision=case.revision, item_ids=[item_id]
            )

        if not self.waits_for_second(case, who, act):
            # The answer for the last open row is also the code of the rest, which later rows get.
            if (action := act()).labels.filter(scope="rest").exists():
                assert was_open
                replies.append(self.reply(case.text.name, [code], who))
            self.record_action(action, replies, who)

    @if_names
    @rule(name=numbers, codes=st.lists(numbers, max_size=2))
    def give_a_ruling(self, name, codes):
        cases = self.cases()
        case = pick([case for case in cases if case.state == "collision"] or cases, name)
        codes = list(dict.fromkeys(pick(self.codes(), code) for code in codes))

        def act():
            return decisions.rule(case, codes, by=self.users["judge"], seen_revision=case.revision)

        if not self.waits_for_second(case, "judge", act):
            self.record_action(act(), [self.reply(case.text.name, codes, "judge")], "judge")

    @if_names
    @rule(selection=st.sampled_from(range(len(SELECTIONS))))
    def leave_results_open(self, selection):
        selection, moment = SELECTIONS[selection], moment_now()
        cases = matching(self.project, selection).cases.select_related("text", "code")
        self.open_page = ResultsPage(selection, moment, {case.pk: case for case in cases}, list(self.deeds))

    @if_names
    @rule(who=people, code=st.none() | numbers, ticked=st.booleans(), overwrite=st.booleans())
    def act_in_bulk(self, who, code, ticked, overwrite):
        if is_fresh := self.open_page is None:
            self.leave_results_open(0)
        page, self.open_page = self.open_page, None
        code = None if code is None else pick(self.codes(), code)
        before, quiet, asked = self.expected, not self.pending(), False
        shown = dict(sorted(page.cases.items())[: bulk.AT_ONCE]) if ticked else page.cases
        if not shown:
            return

        def act(**answer):
            project, user = self.project, self.users[who]
            if ticked:
                seen = {case.pk: bulk.Seen(case.revision, case.code_id) for case in shown.values()}
                return bulk.apply_to_ticked(project, seen, code, by=user, **answer)
            return bulk.apply_to_selection(project, page.selection, code, by=user, seen=page.moment, **answer)

        by_rows = {} if code else predicted_rows(self.project, list(shown))
        try:
            outcome = act()
        except bulk.WouldOverwrite:
            outcome, asked = act(overwrite=overwrite), True
        assert set(case_ids_in(outcome.action)) <= set(shown), "it reached a name that was not shown"
        reached = [shown[case_id] for case_id in case_ids_in(outcome.action)]
        names = {case.text.name for case in reached}
        since = [deed for deed in self.deeds if isinstance(deed, Answers) and deed not in page.deeds]
        assert not names & {reply.name for deed in since if deed.by != who for reply in deed.replies}
        if is_fresh:
            assert len(reached) + outcome.left_out == len(shown), "names were left out uncounted"
        if is_fresh and quiet and code and (overwrite or not asked):
            shown_names = {case.text.name for case in shown.values()}
            assert names == {name for name in shown_names if not before.names[name].first_coder}
        if code and not (asked and overwrite):
            self.check_nothing_overwritten(before, names, code.code, who)
        replies = [
            self.reply(case.text.name, [code], who, recodes_apart=case.state in CLOSED)
            if code
            else self.reply(case.text.name, [case.code], who, accepted=True, overrules=False)
            for case in reached
            if case.pk not in by_rows
        ]
        replies += [
            self.reply(
                case.text.name,
                [Code.objects.get(pk=code_id)],
                who,
                accepted=True,
                lines=self.lines_of(case, ids),
            )
            for case in reached
            for code_id, ids in by_rows.get(case.pk, ())
        ]
        if replies:
            self.record_action(outcome.action, replies, who, outcome.job, bulk=True)

    @if_names
    @rule(first=people, second=people, codes=st.tuples(numbers, numbers), name=st.none() | numbers)
    def answer_over_a_bulk_action(self, first, second, codes, name):
        """Promise 1: on the desk or in bulk, before the first action's job has run."""
        self.act_in_bulk(first, codes[0], ticked=False, overwrite=True)
        if name is None:
            self.act_in_bulk(second, codes[1], ticked=False, overwrite=True)
        else:
            self.answer(second, name, codes[1], keep_apart=False)
        for job_id in reversed(self.workers.available()):
            self.run(job_id)

    @if_names
    @rule(who=people, name=numbers, code=numbers, in_bulk=st.none() | numbers, ticked=st.booleans())
    def act_on_a_stale_page(self, who, name, code, in_bulk, ticked):
        """Promise 3: a colleague answers between the look and the click."""
        self.leave_results_open(0)
        self.answer("bob" if who == "ann" else "ann", name, code, keep_apart=False)
        self.act_in_bulk(who, in_bulk, ticked, overwrite=True)

    def check_nothing_overwritten(self, before, names, code, who):
        """Promise 5. Somebody who corrects the bulk action that they have just made is not asked."""
        last = self.last_deed(who)
        corrected = last.replies if last and last.bulk else []
        for name in names if self.pending() <= {"bulk", "bulk-undo"} else ():
            assert not set(before.decided_otherwise(name, code)) - set(corrected), f"{name} was overwritten"

    def last_deed(self, who):
        return next((deed for deed in reversed(self.deeds) if deed in self.actions and deed.by == who), None)

    @precondition(lambda self: not self.archived and any(deed in self.actions for deed in self.deeds))
    @rule(deed=numbers)
    def undo(self, deed):
        who = pick([deed for deed in self.deeds if deed in self.actions], deed).by
        self.take_back(self.last_deed(who))

    def take_back(self, deed):
        action, user = self.actions[deed], self.users[deed.by]
        if "bulk" not in self.pending():
            assert last_action(self.project, user) == action
        bulk.take_back(self.project.actions.get(pk=action.pk), by=user)
        self.forget(deed)

    @precondition(lambda self: not self.archived)
    @rule()
    def switch_blind_coding(self):
        on = not self.project.blind_share
        change_settings(self.project, by=self.manager, blind_share=float(on))
        self.record(BlindShare(on, self.expected.lone_blind_answers()))
