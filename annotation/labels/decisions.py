"""A person's answer for a text."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Item
from annotation.labels.bulk_labels import record_waiting
from annotation.labels.models import CLOSED, OPEN, Action, Case, Label, LabelItem
from annotation.labels.reach import scope_for, source_for
from annotation.labels.settlement import settle
from annotation.labels.signals import labels_changed
from annotation.labels.successors import current_code_ids
from annotation.labels.verdict import NO_LABELS, Verdict, verdicts_for
from annotation.projects.access import role_in
from annotation.projects.models import Project, Role
from annotation.rubricators.models import Code
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows
from classifier.messages import InputError, gettext_noop

Source, Scope = Label.Source, Label.Scope


class StaleCase(InputError):
    def __init__(self, case: Case) -> None:
        super().__init__(
            gettext_noop("“%(name)s” got a newer answer while you had it open, so yours was not saved."),
            name=case.text.name[:80],
        )
        self.case = case


@transaction.atomic
def decide(
    case: Case,
    code: Code | None,
    *,
    by: User,
    seen_revision: int | None = None,
    item_ids: Collection[int] = (),
    source: str | None = None,
    keep_apart: bool = False,
) -> Action:
    """Give a text its code, for all its rows or for the chosen ones. No code says that none fits.

    Against another person's decision, an expert's makes a collision and an adjudicator's prevails.
    Only an answer to a decided text recodes the rows that were decided apart, and `keep_apart` prevents that.
    """
    project = case.project
    check_codes(project, [code] if code else [])
    lock_for_answer(case, by, seen_revision)
    verdict = verdicts_for(project, [case.pk]).get(case.pk, NO_LABELS)
    action = project.actions.create(kind=Action.Kind.DECISION, author=by, texts=1)
    source = source or source_for(verdict, bool(verdict.claims) and may_rule(project, by))

    chosen = _own_items(case, item_ids)
    keep_apart = not chosen and (keep_apart or case.state not in CLOSED)

    def add_label(scope: str, votes: int) -> Label:
        return action.labels.create(
            case=case, code=code, author=by, source=source, scope=scope, votes=votes, keeps_apart=keep_apart
        )

    if is_for_rows(case, chosen):
        label = add_label(Scope.CHOSEN, len(chosen))
        insert_rows(LabelItem, ["label_id", "item_id"], [(label.pk, item_id) for item_id in chosen])
        if case.state in OPEN and not case.groups and not _open_items(case, verdict, label).exists():
            add_label(Scope.REST, 1)
    else:
        add_label(*scope_for(case.rows, verdict, keep_apart))
    conclude(project, [case.pk])
    lock(case, None)
    return action


@transaction.atomic
def rule(case: Case, codes: Sequence[Code], *, by: User, seen_revision: int | None = None) -> Action:
    """An adjudicator's last word: one code, none, or several that are all right.

    With several, a row keeps the code that it came with if that is among them, and the others get the first.
    Rows that were decided apart keep their codes.
    """
    project = case.project
    check_may_rule(project, by)
    check_codes(project, codes)
    lock_for_answer(case, by, seen_revision)
    action = project.actions.create(kind=Action.Kind.DECISION, author=by, texts=1)
    verdict = verdicts_for(project, [case.pk]).get(case.pk, NO_LABELS)
    scope = Scope.REST if len(set(codes)) > 1 else scope_for(case.rows, verdict, keeps_apart=True)[0]
    answers: Sequence[Code | None] = codes or [None]
    for code in dict.fromkeys(answers):
        action.labels.create(
            case=case, code=code, author=by, source=Source.ADJUDICATOR, scope=scope, keeps_apart=True
        )
    conclude(project, [case.pk])
    lock(case, None)
    return action


def is_for_rows(case: Case, item_ids: Collection[int]) -> bool:
    """Where context counts, even an answer for all of today's rows says nothing of the name's later ones."""
    return bool(item_ids) and (len(set(item_ids)) < case.rows or bool(case.groups))


def lock(case: Case, seen_revision: int | None) -> None:
    """Read the case afresh. Two experts may have it open, and the later one must see the earlier answer."""
    locked = Case.objects.filter(pk=case.pk).select_for_update(no_key=True)
    [now] = locked.values(
        "state", "code_id", "revision", "rows", "affected", "first_coder_id", "split", "groups"
    )
    for name, value in now.items():
        setattr(case, name, value)
    if seen_revision is not None and case.revision != seen_revision:
        raise StaleCase(case)


def lock_for_answer(case: Case, user: User, seen_revision: int | None) -> None:
    """Its state stays as it was shown, though a bulk action's label that was waiting is written first."""
    lock(case, seen_revision)
    record_waiting(case.project, [case.pk])
    if case.first_coder_id == user.pk:
        raise InputError(
            gettext_noop("You have answered this name, and it waits for a second person. Undo first.")
        )


def conclude(project: Project, case_ids: Sequence[int]) -> None:
    settle(project, case_ids, relabelled=True)
    transaction.on_commit(lambda: labels_changed.send(Label, project=project, case_ids=list(case_ids)))


def may_rule(project: Project, user: User) -> bool:
    return (role_in(project, user) or Role.VIEWER) >= Role.ADJUDICATOR


def check_may_rule(project: Project, user: User) -> None:
    if not may_rule(project, user):
        raise InputError(gettext_noop("Only an adjudicator or a manager can rule on a collision."))


def check_codes(project: Project, codes: Sequence[Code]) -> None:
    for code in codes:
        if code.pk not in current_code_ids(project):
            raise InputError(
                gettext_noop("The code %(code)s is no longer in use in this project. Choose another."),
                code=code.code,
            )


def _own_items(case: Case, item_ids: Collection[int]) -> set[int]:
    chosen = set(item_ids)
    for batch in batches(chosen):
        if Item.objects.filter(pk__in=batch, text_id=case.text_id, counted=True).count() < len(batch):
            raise InputError(
                gettext_noop("Some of the chosen rows are not rows of this name. Open it again.")
            )
    return chosen


def _open_items(case: Case, verdict: Verdict, newest: Label) -> QuerySet[Item]:
    decided = [newest.pk, *(claim.id for claim in verdict.own_rows)]
    return Item.objects.filter(text_id=case.text_id, counted=True).exclude(labels__in=decided)
