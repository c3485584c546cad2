"""Accepting or recoding many names in one action, which one undo takes back."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.jobs.kinds import MANY_ROWS, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.decisions import check_codes, conclude, may_rule, scope_for, source_for
from annotation.labels.models import Action, Case, Label
from annotation.labels.settlement import settle
from annotation.labels.undo import case_ids_in, strike_out, undo
from annotation.labels.verdict import NO_LABELS, verdicts_for
from annotation.projects.models import Project, Role
from annotation.review.selection import Selection, matching, selected_ids
from annotation.rubricators.models import Code
from annotation.storage.bulk import insert_rows
from classifier.messages import InputError, gettext_noop

AT_ONCE = 1000
"""More names than this are left to a job."""
PREDICTED = (Case.State.REVIEW, Case.State.AUTO)


class Seen(NamedTuple):
    """A case as the user saw it."""

    revision: int
    code_id: int | None = None

    def still_holds(self, case: Case, accepting: bool) -> bool:
        return case.revision == self.revision and (not accepting or case.code_id == self.code_id)


class BulkOutcome(NamedTuple):
    action: Action
    left_out: int = 0
    """Names that had changed since they were seen, or had no prediction to accept."""
    job: Job | None = None


@transaction.atomic
def apply_to_ticked(
    project: Project, seen: Mapping[int, Seen | None], code: Code | None, *, by: User
) -> BulkOutcome:
    """Give the cases this code or, with none, accept the predictions that the user saw."""
    if not 0 < len(seen) <= AT_ONCE:
        raise InputError(gettext_noop("Tick from 1 to %(most)s names first."), most=AT_ONCE)
    action = _begin(project, code, by)
    unchanged = [
        case
        for case in locked(Case.objects.filter(pk__in=seen))
        if case.project_id == project.pk
        and (not (was := seen[case.pk]) or was.still_holds(case, code is None))
    ]
    extend(action, unchanged, code)
    return BulkOutcome(action, len(seen) - action.texts)


@transaction.atomic
def apply_to_selection(project: Project, selection: Selection, code: Code | None, *, by: User) -> BulkOutcome:
    """The same for all that the selection matches now."""
    matches = matching(project, selection)
    case_ids = list(matches.cases.values_list("pk", flat=True)[: AT_ONCE + 1])
    action = _begin(project, code, by)
    if len(case_ids) > AT_ONCE:
        task: dict[str, Any] = {"action": action.pk, "selection": asdict(selection), "code": code and code.pk}
        large = sum(matches.filled_states.values()) > MANY_ROWS
        return BulkOutcome(
            action, job=enqueue(apply_bulk_action, by=by, project_id=project.pk, large=large, **task)
        )
    extend(action, locked(Case.objects.filter(pk__in=case_ids)), code)
    return BulkOutcome(action, len(case_ids) - action.texts)


@transaction.atomic
def take_back(action: Action, *, by: User) -> Job | None:
    """Undo any action. The labels of a large one stop counting at once, and a job settles its cases."""
    action.refresh_from_db(fields=["texts"], from_queryset=Action.objects.select_for_update(no_key=True))
    if action.texts <= AT_ONCE:
        undo(action, by=by)
        return None
    strike_out(action, by=by)
    return enqueue(
        undo_bulk_action,
        by=by,
        project_id=action.project_id,
        large=action.texts > MANY_ROWS,
        action=action.pk,
    )


def locked(cases: QuerySet[Case]) -> list[Case]:
    return list(cases.order_by("pk").select_for_update(no_key=True))


def extend(action: Action, cases: list[Case], code: Code | None) -> None:
    """Add these locked cases to a bulk action."""
    project = action.project
    if code is None:
        cases = [
            case for case in cases if case.state in PREDICTED and case.code_id and not case.first_coder_id
        ]
    adjudicator = action.author is not None and may_rule(project, action.author)
    verdicts = verdicts_for(project, [case.pk for case in cases if case.split])
    now, labels = timezone.now(), []
    for case in cases:
        source = source_for(case, adjudicator) if code else Label.Source.BULK_ACCEPT
        scope, votes = scope_for(case, verdicts.get(case.pk, NO_LABELS))
        code_id = code.pk if code else case.code_id
        labels.append((case.pk, code_id, str(source), str(scope), votes, action.pk, action.author_id, now))
    fields = ["case_id", "code_id", "source", "scope", "votes", "action_id", "author_id", "created_at"]
    insert_rows(Label, fields, labels)
    Action.objects.filter(pk=action.pk).update(texts=F("texts") + len(cases))
    action.texts += len(cases)
    if cases:
        conclude(project, [case.pk for case in cases])


def _begin(project: Project, code: Code | None, by: User) -> Action:
    check_codes(project, [code] if code else [])
    return project.actions.create(
        kind=Action.Kind.BULK_RECODE if code else Action.Kind.BULK_ACCEPT, author=by
    )


@job_kind("bulk", role=Role.EXPERT, title=gettext_noop("Applying a bulk action"))
def apply_bulk_action(run: Run) -> dict[str, int]:
    action = Action.objects.select_related("project__rubricator", "author").get(pk=run.params["action"])
    code = Code.objects.get(pk=run.params["code"]) if run.params["code"] else None
    for case_ids in _in_steps(run, selected_ids(action.project, run.params["selection"])):
        with run.step(case_ids[-1]):
            if Action.objects.select_for_update().get(pk=action.pk).undone_by_id:
                break
            # A name that somebody answered after the action was asked for keeps that answer.
            cases = Case.objects.filter(pk__among=case_ids).exclude(labels__created_at__gt=action.created_at)
            extend(action, locked(cases), code)
    return {"names": action.texts}


def _settle_the_rest(job: Job) -> None:
    """The labels are struck out already, so an undo cannot be left half done."""
    for action in Action.objects.filter(pk=job.params["action"]):
        settle(action.project, case_ids_in(action), relabelled=True)


@job_kind(
    "bulk-undo", role=Role.EXPERT, title=gettext_noop("Undoing a bulk action"), on_stop=_settle_the_rest
)
def undo_bulk_action(run: Run) -> None:
    action = Action.objects.select_related("project__rubricator").get(pk=run.params["action"])
    for case_ids in _in_steps(run, case_ids_in(action)):
        with run.step(case_ids[-1]):
            conclude(action.project, case_ids)


def _in_steps(run: Run, sorted_ids: list[int]) -> Iterator[list[int]]:
    """The ids past the job's cursor, in batches."""
    return run.chunks((case_id for case_id in sorted_ids if case_id > (run.cursor or 0)), (0, 1))
