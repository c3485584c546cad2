"""Drawing an audit's sample."""

from collections import defaultdict
from random import Random

from django.db import IntegrityError, transaction

from annotation.accounts.models import User
from annotation.audits.models import Audit, Check
from annotation.labels.models import HAS_ROWS, Case
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop

FEWEST_ROWS, USUAL_ROWS, MOST_ROWS = 20, 100, 2000


def draw_audit(project: Project, size: int = USUAL_ROWS, *, by: User, seed: int | None = None) -> Audit:
    """Draw rows, not texts, so that a name counts as often as it occurs. It is asked about only once."""
    if not FEWEST_ROWS <= size <= MOST_ROWS:
        raise InputError(
            gettext_noop("An audit takes from %(least)s to %(most)s rows."), least=FEWEST_ROWS, most=MOST_ROWS
        )
    automatic = dict(project.cases.filter(HAS_ROWS, state=Case.State.AUTO).values_list("id", "rows"))
    ids, population = sorted(automatic), sum(automatic.values())
    counts = [automatic[case_id] for case_id in ids]
    drawn = Random(seed).sample(ids, min(size, population), counts=counts) if ids else []
    found = Case.objects.filter(pk__among=set(drawn)).only("state", "code", "confidence")
    # A name that a person has decided in the meantime drops out.
    cases = {case.pk: case for case in found if case.state == Case.State.AUTO}
    in_order = [case_id for case_id in drawn if case_id in cases]
    if not in_order:
        raise InputError(gettext_noop("No row is coded automatically yet, so there is nothing to audit."))
    draws = defaultdict(list)
    for place, case_id in enumerate(in_order):
        draws[cases[case_id]].append(place)
    try:
        with transaction.atomic():
            audit = project.audits.create(
                target=project.precision, population=population, size=len(in_order), author=by
            )
            Check.objects.bulk_create(
                Check(
                    audit=audit,
                    case=case,
                    draws=places,
                    predicted_id=case.code_id,
                    confidence=case.confidence,
                )
                for case, places in draws.items()
            )
    except IntegrityError as error:
        raise InputError(gettext_noop("An audit is under way. Finish or cancel it first.")) from error
    return audit
