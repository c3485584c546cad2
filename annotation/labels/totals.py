"""How many texts, rows and how much money stand in each state, without counting them."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from annotation.labels.models import Case, TotalChange
from annotation.labels.outcome import CaseOutcome, Facts
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows

FOLD_AFTER = 100
SAME, DIFFERS, REWRITTEN = "same", "differs", "rewritten"


class Totals(NamedTuple):
    texts: int = 0
    rows: int = 0
    amount: float = 0.0


class Changes:
    """Totals by state. Texts that have no rows, such as examples, are left out."""

    def __init__(self) -> None:
        self.totals: dict[str, Totals] = defaultdict(Totals)

    def add(self, state: str, texts: int, rows: int, amount: float) -> None:
        before = self.totals[state]
        self.totals[state] = Totals(before.texts + texts, before.rows + rows, before.amount + amount)

    def count(self, sign: int, facts: Facts, outcome: CaseOutcome) -> None:
        """Add a case to its totals, or with -1 take it out."""
        if sign > 0:
            self.add(REWRITTEN, 1, 0, 0)
        if not facts.rows:
            return
        self.add(outcome.state, sign, sign * facts.rows, sign * facts.amount)
        for state, _, rows, amount in outcome.groups or ():
            if state != outcome.state:
                self.add(state, 0, sign * rows, sign * amount)
                self.add(outcome.state, 0, -sign * rows, -sign * amount)
        if facts.given and (outcome.code_id or outcome.differs_from_given):
            self.add(
                DIFFERS if outcome.differs_from_given else SAME, sign, sign * facts.rows, sign * facts.amount
            )

    def save(self, project: Project) -> None:
        changed = [(project.pk, str(state), *totals) for state, totals in self.totals.items() if any(totals)]
        insert_rows(TotalChange, ["project_id", "state", *Totals._fields], changed)


def totals_by_state(project: Project) -> dict[str, Totals]:
    """Every state is a key."""
    return _totals(project, Case.State.values)


def comparison_with_given(project: Project) -> dict[str, Totals]:
    """Of the texts whose rows came with codes, the totals under `SAME` and under `DIFFERS`."""
    return _totals(project, [SAME, DIFFERS])


def times_settled(project: Project) -> int:
    """It rises whenever any of the project's cases changes."""
    return _totals(project, [REWRITTEN])[REWRITTEN].texts


def _totals(project: Project, keys: list[str]) -> dict[str, Totals]:
    summed = Changes()
    entries = TotalChange.objects.filter(project=project).values_list("state", *Totals._fields)
    for entry in entries:
        summed.add(*entry)
    if len(entries) > FOLD_AFTER:
        _fold(project)
    totals = summed.totals
    return {state: totals[state] if any(totals[state][:2]) else Totals() for state in keys}


@transaction.atomic
def _fold(project: Project) -> None:
    unclaimed = TotalChange.objects.filter(project=project).select_for_update(skip_locked=True)
    entries = list(unclaimed.values_list("pk", "state", *Totals._fields)[:10_000])
    summed = Changes()
    for _, *entry in entries:
        summed.add(*entry)
    TotalChange.objects.filter(pk__in=[entry[0] for entry in entries]).delete()
    summed.save(project)
