"""Review by code: one code with the names proposed for it, which an expert confirms together."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from annotation.accounts.models import User
from annotation.labels.decisions import check_codes
from annotation.labels.models import OPEN, Action, Case, Refusal
from annotation.labels.seconds import LIST, saved_by_listing
from annotation.labels.settlement import settle
from annotation.labels.successors import current_code_ids
from annotation.projects.models import Project
from annotation.review import bulk
from annotation.review.blind import is_blind
from annotation.review.leases import release, take_all
from annotation.review.queue import free_cases, waiting
from annotation.review.selection import Selection
from annotation.rubricators.models import Code
from classifier.messages import InputError, gettext_noop

MOST_NAMES = 30
LONGEST_NAME = 300
"""A document cannot be checked at a glance."""
IN_SIGHT = 120
CODES_TRIED = 2
LEAST_PRIORITY = 0.5
"""As a share of the next name's. Names below it may never need an answer, so a list saves nothing on them."""


class ListedName(NamedTuple):
    """The fields are `Case`'s, and its text's name."""

    pk: int
    revision: int
    rows: int
    code_id: int
    confidence: float
    name: str

    @property
    def likely(self) -> bool:
        return saved_by_listing(self.confidence) > 0


class CodeList(NamedTuple):
    code_id: int
    names: list[ListedName]


def quicker_list(case: Case, user: User, selection: Selection) -> CodeList | None:
    """A list for one of the case's likeliest codes, if that beats answering its names one at a time."""
    if case.state != Case.State.REVIEW or case.split or case.successors or is_blind(case.project, case.pk):
        return None
    current = current_code_ids(case.project)
    code_ids = [code_id for code_id, _ in case.suggestions if code_id in current][:CODES_TRIED]
    proposed = _proposed(case.project, user, selection, code_ids, LEAST_PRIORITY * case.priority)
    best, most_saved = None, float(LIST)
    for code_id in code_ids:
        names = [name for name in proposed if name.code_id == code_id and name.likely][:MOST_NAMES]
        if (saved := sum(saved_by_listing(name.confidence) for name in names)) > most_saved:
            best, most_saved = CodeList(code_id, names), saved
    return best and _leased(case.project, user, best)


def list_for(project: Project, code: Code, user: User, selection: Selection) -> CodeList | None:
    """The likeliest names for a code that the expert has chosen."""
    names = _proposed(project, user, selection, [code.pk])[:MOST_NAMES]
    return _leased(project, user, CodeList(code.pk, names))


@transaction.atomic
def confirm(
    project: Project, code: Code, shown: Mapping[int, int], ticked: Collection[int], *, by: User
) -> bulk.BulkOutcome:
    """Give the ticked names the code, and strike it out for the others, in one action.

    `shown` has the revision of each case in the list. A case that has changed since is left out.
    """
    if not 0 < len(shown) <= MOST_NAMES or not shown.keys() >= set(ticked):
        raise InputError(gettext_noop("This page is out of date. Reload it and try again."))
    check_codes(project, [code])
    cases = Case.objects.filter(pk__among=shown).order_by("pk").select_for_update(no_key=True)
    unchanged = [
        case_id
        for case_id, project_id, revision, state in cases.values_list("pk", "project", "revision", "state")
        if project_id == project.pk and revision == shown[case_id] and state in OPEN
    ]
    if seen := {case_id: bulk.Seen(shown[case_id]) for case_id in unchanged if case_id in ticked}:
        action = bulk.apply_to_ticked(project, seen, code, by=by, overwrite=False).action
    else:
        action = project.actions.create(kind=Action.Kind.BULK_RECODE, author=by)
    strangers = [case_id for case_id in unchanged if case_id not in ticked]
    Refusal.objects.bulk_create(Refusal(case_id=case_id, code=code, action=action) for case_id in strangers)
    settle(project, strangers, relabelled=True)
    release(shown, by)
    return bulk.BulkOutcome(action, len(shown) - action.texts - len(strangers))


def _proposed(
    project: Project, user: User, selection: Selection, code_ids: list[int], least_priority: float = 0
) -> list[ListedName]:
    """Surest first, from the first of those that wait with these codes."""
    matches = waiting(project, selection)
    ids: list[int] = []
    for state in set(matches.states) & set(bulk.PREDICTED):
        # This reads only the queue's index, and in its order.
        queue = matches.in_states(state).filter(code__in=code_ids, priority__gte=least_priority)
        ids += queue.order_by("-priority", "pk").values_list("pk", flat=True)[:IN_SIGHT]
    # Names that need more than a tick are left to the desk.
    plain = Case.objects.filter(pk__among=ids, split=False, first_coder=None, successors__isnull=True)
    found = free_cases(plain, project, user).annotate(name=F("text__name")).order_by("-confidence", "pk")
    names = map(ListedName._make, found.values_list(*ListedName._fields))
    return [each for each in names if len(each.name) <= LONGEST_NAME and not is_blind(project, each.pk)]


def _leased(project: Project, user: User, found: CodeList) -> CodeList | None:
    """In the order of the alphabet, where a stranger stands out among its neighbours."""
    held = take_all(project, [name.pk for name in found.names], user)
    names = [name for name in found.names if name.pk in held]
    names.sort(key=lambda name: (not name.likely, name.name.casefold()))
    return found._replace(names=names) if names else None
