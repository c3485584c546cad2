"""An adjudicator's word on a group of near-identical texts."""

from django.db import transaction
from django.db.models import Sum

from annotation.accounts.models import User
from annotation.labels.decisions import check_codes, check_may_rule, conclude
from annotation.labels.models import Action, Label, TwinGroup
from annotation.labels.twins import labelled_cases
from annotation.rubricators.models import Code
from annotation.storage.bulk import insert_rows
from classifier.messages import InputError, gettext_noop


class StaleGroup(InputError):
    def __init__(self) -> None:
        super().__init__(gettext_noop("One of these names got a newer answer, so your ruling was not saved."))


def revision_of(group: TwinGroup) -> int:
    """It changes whenever a label of any of the group's texts does."""
    return labelled_cases(group.project, [group.twin_key]).aggregate(total=Sum("revision"))["total"] or 0


@transaction.atomic
def rule_on_twins(
    group: TwinGroup, code: Code | None, *, by: User, seen_revision: int | None = None
) -> Action:
    """Give all of the group's texts one code or, with none, rule that each is right as it is."""
    project = group.project
    check_may_rule(project, by)
    check_codes(project, [code] if code else [])
    cases = list(labelled_cases(project, [group.twin_key]).order_by("pk").select_for_update(no_key=True))
    if seen_revision not in (None, revision_of(group)):
        raise StaleGroup
    cases = [case for case in cases if not case.ruled or (code and case.code_id != code.pk)]
    action = project.actions.create(kind=Action.Kind.BULK_RECODE, author=by, texts=len(cases))
    # Rows that were decided apart keep their codes.
    shared = (Label.Source.ADJUDICATOR.value, Label.Scope.REST.value, action.pk, by.pk)
    labels = [(case.pk, code.pk if code else case.code_id, *shared) for case in cases]
    insert_rows(Label, ["case_id", "code_id", "source", "scope", "action_id", "author_id"], labels)
    conclude(project, [case.pk for case in cases])
    return action
