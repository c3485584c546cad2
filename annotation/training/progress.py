"""How far a project's coding has come."""

from dataclasses import dataclass

from annotation.labels.models import Case
from annotation.labels.totals import Totals, totals_by_state
from annotation.projects.models import Project

State = Case.State
SETTLED = (State.DECIDED, State.NO_CODE, State.KNOWN, State.RULE, State.AUTO, State.PARTIAL)


@dataclass(frozen=True)
class CodingProgress:
    by_state: dict[str, Totals]

    def total(self, *states: str) -> Totals:
        chosen = [self.by_state[state] for state in states or self.by_state]
        return Totals(*map(sum, zip(*chosen, strict=True)))

    @property
    def all(self) -> Totals:
        return self.total()

    @property
    def settled_share(self) -> float:
        """Of the rows; cut to whole per cents, so that 100% means all."""
        return 100 * self.total(*SETTLED).rows // max(self.all.rows, 1) / 100


def progress_of(project: Project) -> CodingProgress:
    return CodingProgress(totals_by_state(project))
