"""Accepting or recoding many names in one action, which one undo takes back.

Its names, codes and place in the log are fixed when it is asked for, so none of them depends on a job.
A job only writes the labels of a large action, and brings its cases up to date.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.jobs.kinds import MANY_ROWS, JobKind, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.bulk_labels import record, record_waiting, waiting_in
from annotation.labels.decisions import check_codes, conclude, may_rule
from annotation.labels.models import CLOSED, Action, Case, WaitingLabels
from annotation.labels.undo import case_ids_in, strike_out, undo
from annotation.projects.models import Project, Role
from annotation.review.groups import predicted_rows
from annotation.review.moments import Moment, unseen_since
from annotation.review.overwrites import Target, decided_otherwise
from annotation.review.selection import Selection, matching
from annotation.rubricators.models import Code
from annotation.storage.batches import batches
from annotation.training.tasks import request, train
from classifier.messages import InputError, gettext_noop

AT_ONCE = 1000
"""The cases of more names than this are left to a job."""
SHOWN = ("pk", "state", "code_id")
PACKED = 4000
PREDICTED = (Case.State.REVIEW, Case.State.AUTO, Case.State.PARTIAL)


class Seen(NamedTuple):
    """A case as the user saw it."""

    revision: int
    code_id: int | None = None

    def is_still(self, revision: int, code_id: int | None, accepting: bool) -> bool:
        return revision == self.revision and (not accepting or code_id == self.code_id)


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
    answered = _waiting_cases(waiting_in(project).exclude(action__author=by))
    cases = _locked(seen).values_list("project_id", "revision", *SHOWN)
    targets = [
        (case_id, state, code_id)
        for project_id, revision, case_id, state, code_id in cases
        if project_id == project.pk
        and (
            not (was := seen[case_id])
            or (was.is_still(revision, code_id, code is None) and case_id not in answered)
        )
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
    cases = matching(project, selection).cases
    if len(few := list(cases.values_list("pk", flat=True)[: AT_ONCE + 1])) <= AT_ONCE:
        cases = _locked(few)
    targets = matched = list(cases.values_list(*SHOWN))
    if seen:
        unseen = unseen_since(seen, project, selection, by=by, accepting=code is None)
        unseen |= _waiting_cases(waiting_in(project).exclude(action__author=by))
        targets = _without(matched, unseen)
    return _apply(project, targets, len(matched), code, by, overwrite)


@transaction.atomic
def take_back(action: Action, *, by: User) -> Job | None:
    """Undo any action. The labels of a large one stop counting at once, and a job settles its cases."""
    action.refresh_from_db(fields=["texts"], from_queryset=Action.objects.select_for_update(no_key=True))
    if action.texts <= AT_ONCE:
        undo(action, by=by)
        return None
    strike_out(action, by=by)
    return _leave_to(undo_bulk_action, action, by)


def _locked(case_ids: Collection[int]) -> QuerySet[Case]:
    return Case.objects.filter(pk__among=case_ids).order_by("pk").select_for_update(no_key=True)


def _without(targets: list[Target], case_ids: set[int]) -> list[Target]:
    return [target for target in targets if target[0] not in case_ids] if case_ids else targets


def _waiting_cases(waiting: QuerySet[WaitingLabels]) -> set[int]:
    return set().union(*waiting.values_list("case_ids", flat=True))


def _in_reach(project: Project, targets: list[Target], code: Code | None) -> list[Target]:
    if project.blind_share:
        # A half-coded name gets its second answer on the desk, where it is given blind.
        targets = _without(targets, set(project.cases.exclude(first_coder=None).values_list("pk", flat=True)))
    if code:
        return targets
    predicted = [target for target in targets if target[1] in PREDICTED and target[2]]
    return _without(predicted, _waiting_cases(waiting_in(project)))


def _apply(
    project: Project, targets: list[Target], asked: int, code: Code | None, by: User, overwrite: bool | None
) -> BulkOutcome:
    check_codes(project, [code] if code else [])
    targets = _in_reach(project, targets, code)
    if code and not overwrite:
        decided = decided_otherwise(project, targets, code, by)
        if decided and overwrite is None:
            raise WouldOverwrite(len(decided))
        targets = _without(targets, decided)
    kind = Action.Kind.BULK_RECODE if code else Action.Kind.BULK_ACCEPT
    action = project.actions.create(kind=kind, author=by, texts=len(targets))
    labels = list(_packed(action, targets, code))
    if action.texts > AT_ONCE:
        WaitingLabels.objects.bulk_create(labels)
        return BulkOutcome(action, asked - action.texts, _leave_to(apply_bulk_action, action, by))
    if targets:
        case_ids = list(_locked([target[0] for target in targets]).values_list("pk", flat=True))
        record_waiting(project, case_ids)
        for some in labels:
            record(project, some, case_ids)
        conclude(project, case_ids)
    return BulkOutcome(action, asked - action.texts)


def _packed(action: Action, targets: list[Target], code: Code | None) -> Iterator[WaitingLabels]:
    """On a name that was shown as decided, the action recodes the rows decided apart too."""
    overrules = action.author is not None and may_rule(action.project, action.author)
    for closed in (False, True):
        code_of: dict[int, Any] = {
            case_id: code_id for case_id, state, code_id in targets if (state in CLOSED) is closed
        }
        for case_ids in batches(sorted(code_of), PACKED):
            if code is None:
                code_of |= predicted_rows(action.project, case_ids)
            yield WaitingLabels(
                action=action,
                first_case=case_ids[0],
                last_case=case_ids[-1],
                case_ids=case_ids,
                code_ids=[code.pk] * len(case_ids) if code else list(map(code_of.get, case_ids)),
                overrules=overrules,
                keeps_apart=not closed,
            )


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
        action.waiting.all().delete()
        for case_ids in batches(case_ids_in(action)):
            with transaction.atomic():
                conclude(action.project, case_ids)


@job_kind(
    "bulk",
    if_large="medium",
    role=Role.EXPERT,
    title=gettext_noop("Applying a bulk action"),
    on_stop=_undo_whole,
)
def apply_bulk_action(run: Run) -> dict[str, int]:
    action = _action_of(run.job).get()
    if action.undone_by_id and not Job.objects.of(undo_bulk_action).filter(params__action=action.pk).exists():
        raise InputError(
            gettext_noop("This bulk action was taken back. Ask for it again on the Results page.")
        )
    if "selection" in run.params and not (action.undone_by_id or action.waiting.exists()):
        with run.step():
            _pack_selection(action, run.params)
    _settle(run, action)
    with run.step():
        action.waiting.all().delete()
        # A training that ran meanwhile has read only some of the labels.
        trainings = Job.objects.of(train).filter(project_id=action.project_id)
        if action.kind == Action.Kind.BULK_RECODE and trainings.exclude(finished_at__lt=action.created_at):
            request(train, action.project)
    return {"names": action.texts}


@job_kind(
    "bulk-undo",
    if_large="medium",
    role=Role.EXPERT,
    title=gettext_noop("Undoing a bulk action"),
    on_stop=_undo_whole,
)
def undo_bulk_action(run: Run) -> None:
    action = _action_of(run.job).get()
    with run.step():
        action.waiting.all().delete()
    _settle(run, action)


def _settle(run: Run, action: Action) -> None:
    remaining = (case_id for case_id in case_ids_in(action) if case_id > (run.cursor or 0))
    for case_ids in run.chunks(remaining, (0, 1)):
        with run.step(case_ids[-1]):
            record_waiting(action.project, list(_locked(case_ids).values_list("pk", flat=True)))
            conclude(action.project, case_ids)


def _pack_selection(action: Action, params: dict[str, Any]) -> None:
    """A job that version 0.1.0 queued holds its filters in place of its names."""
    code = Code.objects.get(pk=params["code"]) if params["code"] else None
    cases = matching(action.project, Selection(**params["selection"])).cases
    unanswered = cases.exclude(labels__created_at__gte=action.created_at)
    targets = _in_reach(action.project, list(unanswered.values_list(*SHOWN)), code)
    WaitingLabels.objects.bulk_create(_packed(action, targets, code))
    action.texts += len(targets)
    action.save(update_fields=["texts"])
