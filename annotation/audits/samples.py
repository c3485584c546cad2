"""Drawing a round of spot checks."""

from random import Random
from typing import Any

from django.db import IntegrityError, transaction

from annotation.accounts.models import User
from annotation.audits.evidence import names_decided
from annotation.audits.models import Audit, Check
from annotation.corpora.models import Item, Upload
from annotation.labels.answers import answers_of
from annotation.labels.models import HAS_ROWS
from annotation.projects.models import Project
from annotation.training.proofs import files_of, first_files
from classifier.messages import InputError, gettext_noop
from classifier.prediction import UNATTENDED

FEWEST_ROWS, USUAL_ROWS, MOST_ROWS = 20, 100, 2000


def draw_audit(
    project: Project,
    size: int = USUAL_ROWS,
    *,
    by: User,
    upload: Upload | None = None,
    scope: str = Audit.Scope.AUTO,
    by_money: bool = False,
    seed: int | None = None,
) -> Audit:
    """Draw rows, not texts, so that a name counts as often as it occurs. It is asked about only once."""
    if not FEWEST_ROWS <= size <= MOST_ROWS:
        raise InputError(
            gettext_noop("A sample takes from %(least)s to %(most)s rows."), least=FEWEST_ROWS, most=MOST_ROWS
        )
    audit = Audit(
        project=project, target=project.precision, upload=upload, scope=scope, by_money=by_money, author=by
    )
    drawn, floor = _draw_rows(audit, size, Random(seed))
    checks = _checks_for(audit, drawn, floor)
    if not checks:
        raise InputError(gettext_noop("There are no such rows, so there is nothing to check."))
    audit.size = sum(check.rows for check in checks)
    try:
        with transaction.atomic():
            audit.save()
            Check.objects.bulk_create(checks)
    except IntegrityError as error:
        raise InputError(gettext_noop("A sample is being checked. Finish or cancel it first.")) from error
    return audit


def _draw_rows(audit: Audit, size: int, random: Random) -> tuple[list[int], float]:
    """The ids of the items, and the least confidence among all from which they were drawn."""
    files, floor = files_of(audit.project), 0.0
    items = Item.objects.filter(
        counted=True, upload__in=files.filter(pk=audit.upload_id) if audit.upload_id else files
    )
    if audit.scope == Audit.Scope.AUTO:
        cases = audit.project.cases.filter(HAS_ROWS, state__in=UNATTENDED)
        items = items.filter(text__in=cases.values("text"))
        floor = cases.order_by("confidence").values_list("confidence", flat=True).first() or 0.0
    if not audit.by_money:
        ids = list(items.order_by("pk").values_list("pk", flat=True))
        audit.population = len(ids)
        return random.sample(ids, min(size, len(ids))), floor
    amounts = dict(items.exclude(amount=None).exclude(amount=0).order_by("pk").values_list("pk", "amount"))
    if not amounts:
        raise InputError(gettext_noop("None of these rows has an amount, so they cannot be drawn by money."))
    audit.population = len(amounts)
    # A unit of money is drawn, so a dear row may come up several times.
    return random.choices(list(amounts), [abs(amount or 0) for amount in amounts.values()], k=size), floor


def _checks_for(audit: Audit, drawn: list[int], floor: float) -> list[Check]:
    """One for each name and code. A row that a person has decided in the meantime is no longer `auto`."""
    project = audit.project
    items = list(
        Item.objects.filter(pk__among=set(drawn)).values_list("pk", "sheet", "row", "text_id", "given_code")
    )
    answers = {answer.item_id: answer for answer in answers_of(project, items)}
    text_of = {item[0]: item[3] for item in items}
    file_of = first_files(Item.objects.filter(text_id__among=set(text_of.values())))
    fitting = [
        answer
        for answer in map(answers.__getitem__, drawn)
        if answer.case_id and (audit.scope == Audit.Scope.ALL or answer.status in UNATTENDED)
    ]
    checks: dict[tuple[Any, ...], Check] = {}
    decided = names_decided(project)
    for place, answer in enumerate(fitting):
        if (key := (answer.case_id, answer.code_id)) not in checks:
            fair = answer.model_number is not None and not audit.by_money
            checks[key] = Check(
                project=project,
                audit=audit,
                case_id=answer.case_id,
                item_id=answer.item_id,
                upload_id=file_of.get(text_of[answer.item_id]) if fair else None,
                floor=floor,
                draws=[],
                predicted_id=answer.code_id,
                confidence=answer.confidence or 0,
                status=answer.status,
                method=project.method,
                decided=decided,
            )
        checks[key].draws.append(place)
    return list(checks.values())
