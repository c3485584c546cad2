"""Accepting or recoding many names in one action, which one undo takes back.

All the labels are recorded when the action is asked for, so neither their place in the log nor the names that
they reach depend on a job. A job only brings the cases of a large action up to date.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.jobs.kinds import MANY_ROWS, JobKind, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.decisions import check_codes, conclude, may_rule, scope_for, source_for
from annotation.labels.models import Action, Case, Label
from annotation.labels.undo import case_ids_in, last_action, strike_out, undo
from annotation.labels.verdict import NO_LABELS, Verdict, verdicts_for
from annotation.projects.models import Project, Role
from annotation.review.moments import Moment, unseen_since
from annotation.review.selection import Selection, matching, selected_ids
from annotation.rubricators.models import Code
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows
from classifier.messages import InputError, gettext_noop

AT_ONCE = 1000
"""The cases of more names than this are left to a job."""
PREDICTED = (Case.State.REVIEW, Case.State.AUTO)


class Seen(NamedTuple):
    """A case as the user saw it."""

    revision: int
    code_id: int | None = None


class Target(NamedTuple):
    """A locked case, as much of it as a bulk action needs."""

    pk: int
    revision: int
    code_id: int | None
    state: str
    rows: int
    verdict: Verdict

    def is_as(self, seen: Seen, accepting: bool) -> bool:
        return self.revision == seen.revision and (not accepting or self.code_id == seen.code_id)


class BulkOutcome(NamedTuple):
    action: Action
    left_out: int = 0
    job: Job | None = None


class WouldOverwrite(InputError):
    def __init__(self, count: int) -> None:
        super().__init__(
            gettext_noop(
                "Names among these that people have decided otherwise: %(count)s. "
                "Send `overwrite` as true to give them this code too, or as false to leave them."
            ),
            count=count,
        )
        self.count = count


@transaction.atomic
def apply_to_ticked(
    project: Project,
    seen: Mapping[int, Seen | None],
    code: Code | None,
    *,
    by: User,
    overwrite: bool | None = None,
) -> BulkOutcome:
    """Give the cases this code or, with none, accept the predictions that the user saw.

    Where people have decided otherwise it raises `WouldOverwrite`, unless `overwrite` says what to do.
    """
    if not 0 < len(seen) <= AT_ONCE:
        raise InputError(gettext_noop("Tick from 1 to %(most)s names first."), most=AT_ONCE)
    targets = [
        target
        for target in _targets(project, seen, code)
        if not (was := seen[target.pk]) or target.is_as(was, code is None)
    ]
    return _apply(project, targets, len(seen), code, by, overwrite)


@transaction.atomic
def apply_to_selection(
    project: Project,
    selection: Selection,
    code: Code | None,
    *,
    by: User,
    seen: Moment | None = None,
    overwrite: bool | None = None,
) -> BulkOutcome:
    """The same for all that the selection matches, less what has changed since the moment it was seen."""
    case_ids = list(matching(project, selection).cases.values_list("pk", flat=True))
    targets = list(_targets(project, case_ids, code))
    unseen = unseen_since(seen, project, selection, by=by, accepting=code is None) if seen else set()
    targets = [target for target in targets if target.pk not in unseen]
    return _apply(project, targets, len(case_ids), code, by, overwrite)


@transaction.atomic
def take_back(action: Action, *, by: User) -> Job | None:
    """Undo any action. The labels of a large one stop counting at once, and a job settles its cases."""
    action.refresh_from_db(fields=["texts"], from_queryset=Action.objects.select_for_update(no_key=True))
    if action.texts <= AT_ONCE:
        undo(action, by=by)
        return None
    strike_out(action, by=by)
    return _leave_to(undo_bulk_action, action, by)


def locked(cases: QuerySet[Case]) -> QuerySet[Case]:
    return cases.order_by("pk").select_for_update(no_key=True)


def _targets(project: Project, case_ids: Iterable[int], code: Code | None) -> Iterator[Target]:
    """Those of the cases that a bulk action may reach. Their labels tell, since a job may lag behind them."""
    for batch in batches(sorted(case_ids)):
        cases = list(
            locked(Case.objects.filter(pk__among=batch)).values_list("project_id", *Target._fields[:-1])
        )
        verdicts = verdicts_for(project, batch)
        for project_id, *fields in cases:
            target = Target._make([*fields, verdicts.get(fields[0], NO_LABELS)])
            verdict = target.verdict
            predicted = target.state in PREDICTED and target.code_id and not verdict.decisions
            # A half-coded name gets its second answer on the desk, where it is given blind.
            if project_id == project.pk and not verdict.first_coder and (code or predicted):
                yield target


def _apply(
    project: Project, targets: list[Target], asked: int, code: Code | None, by: User, overwrite: bool | None
) -> BulkOutcome:
    check_codes(project, [code] if code else [])
    if code and not overwrite:
        decided = _decided_otherwise(project, targets, code, by)
        if decided and overwrite is None:
            raise WouldOverwrite(len(decided))
        targets = [target for target in targets if target.pk not in decided]
    kind = Action.Kind.BULK_RECODE if code else Action.Kind.BULK_ACCEPT
    action = project.actions.create(kind=kind, author=by)
    _record(action, targets, code)
    if action.texts > AT_ONCE:
        return BulkOutcome(action, asked - action.texts, _leave_to(apply_bulk_action, action, by))
    if targets:
        conclude(project, [target.pk for target in targets])
    return BulkOutcome(action, asked - action.texts)


def _decided_otherwise(project: Project, targets: list[Target], code: Code, by: User) -> set[int]:
    """Somebody who corrects the bulk action that they have just made needs no warning of it."""
    last = last_action(project, by)
    corrected = last.pk if last and last.kind != Action.Kind.DECISION else None
    return {
        target.pk
        for target in targets
        for claim in target.verdict.claims + (target.verdict.own_rows if target.verdict.decisions else [])
        if claim.source != Label.Source.FILE and claim.code_id != code.pk and claim.action_id != corrected
    }


def _record(action: Action, targets: list[Target], code: Code | None) -> None:
    adjudicator = action.author is not None and may_rule(action.project, action.author)
    shared = (action.pk, action.author_id, action.created_at)
    labels = []
    for target in targets:
        source = source_for(target.verdict, adjudicator) if code else Label.Source.BULK_ACCEPT
        scope, votes = scope_for(target.rows, target.verdict, target.state == Case.State.COLLISION)
        labels.append(
            (target.pk, code.pk if code else target.code_id, str(source), str(scope), votes, *shared)
        )
    fields = ["case_id", "code_id", "source", "scope", "votes", "action_id", "author_id", "created_at"]
    insert_rows(Label, fields, labels)
    action.texts += len(targets)
    action.save(update_fields=["texts"])


def _leave_to(kind: JobKind, action: Action, by: User) -> Job:
    project, large = action.project, action.texts > MANY_ROWS
    return enqueue(
        kind, by=by, project_id=project.pk, subject=project.corpus.subject, large=large, action=action.pk
    )


def _action_of(job: Job) -> QuerySet[Action]:
    return Action.objects.select_related("project__rubricator", "author").filter(pk=job.params["action"])


def _undo_whole(job: Job) -> None:
    """A bulk action that is stopped leaves nothing, and neither can its undo be left half done."""
    for action in _action_of(job):
        if not action.undone_by_id and action.author:
            strike_out(action, by=action.author)
        for case_ids in batches(case_ids_in(action)):
            with transaction.atomic():
                conclude(action.project, case_ids)


@job_kind("bulk", role=Role.EXPERT, title=gettext_noop("Applying a bulk action"), on_stop=_undo_whole)
def apply_bulk_action(run: Run) -> dict[str, int]:
    action = _action_of(run.job).get()
    if action.undone_by_id and not Job.objects.of(undo_bulk_action).filter(params__action=action.pk).exists():
        raise InputError(
            gettext_noop("This bulk action was taken back. Ask for it again on the Results page.")
        )
    if "selection" in run.params and not action.undone_by_id:
        with run.step():
            _record_selection(action, run.params)
    _settle(run, action)
    return {"names": action.texts}


@job_kind("bulk-undo", role=Role.EXPERT, title=gettext_noop("Undoing a bulk action"), on_stop=_undo_whole)
def undo_bulk_action(run: Run) -> None:
    _settle(run, _action_of(run.job).get())


def _settle(run: Run, action: Action) -> None:
    remaining = (case_id for case_id in case_ids_in(action) if case_id > (run.cursor or 0))
    for case_ids in run.chunks(remaining, (0, 1)):
        with run.step(case_ids[-1]):
            conclude(action.project, case_ids)


def _record_selection(action: Action, params: dict[str, Any]) -> None:
    """A job that version 0.1.0 queued holds its filters in place of its labels."""
    code = Code.objects.get(pk=params["code"]) if params["code"] else None
    cases = Case.objects.filter(pk__among=selected_ids(action.project, params["selection"]))
    waiting = cases.exclude(labels__created_at__gte=action.created_at).values_list("pk", flat=True)
    _record(action, list(_targets(action.project, waiting, code)), code)
