"""Which of a bulk action's names people have given another code, found without replaying most labels."""

from django.db.models import Q

from annotation.accounts.models import User
from annotation.labels.bulk_labels import waiting_in
from annotation.labels.models import CLOSED, Action, Case, Label
from annotation.labels.undo import last_action
from annotation.labels.verdict import verdicts_for
from annotation.projects.models import Project
from annotation.rubricators.models import Code
from annotation.storage.batches import batches

Target = tuple[int, str, int | None]
"""A case's id, state and code's id, as the table of results shows them."""
MIXED = Q(state=Case.State.COLLISION) | Q(split=True) | Q(successors__isnull=False)


def decided_otherwise(project: Project, targets: list[Target], code: Code, by: User) -> set[int]:
    """Somebody who corrects the bulk action that they have just made needs no warning of it."""
    last = last_action(project, by)
    corrected = last.pk if last and last.kind != Action.Kind.DECISION else 0
    case_ids, wanted = {target[0] for target in targets}, code.pk
    cases = Case.objects.filter(pk__among=case_ids) if len(case_ids) < 5000 else project.cases.all()
    mixed = set(cases.filter(MIXED).values_list("pk", flat=True))
    found = {case_id for case_id, state, code_id in targets if code_id != wanted and state in CLOSED}
    if found and corrected:
        found.difference_update(cases.filter(decision__action=corrected).values_list("pk", flat=True))
        # A colleague may have agreed with it since.
        later = project.actions.filter(pk__gt=corrected).exclude(kind=Action.Kind.IMPORT)
        mixed.update(Label.objects.filter(action__in=later).values_list("case_id", flat=True))
    for batch in batches(sorted(mixed & case_ids)):
        found.difference_update(batch)
        found.update(
            case_id
            for case_id, verdict in verdicts_for(project, batch).items()
            for claim in verdict.claims + (verdict.own_rows if verdict.decisions else [])
            if claim.source != Label.Source.FILE and claim.code_id != wanted and claim.action_id != corrected
        )
    for waiting in waiting_in(project).exclude(action=corrected):
        pairs = zip(waiting.case_ids, waiting.code_ids, strict=True)
        found.update(case_id for case_id, code_id in pairs if code_id != wanted)
    return found & case_ids
