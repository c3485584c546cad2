"""A share of the cases is coded by two people, neither seeing the other's answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from annotation.labels.models import OPEN, Case, Label
from annotation.projects.models import Project, Role

GOLDEN_RATIO = 0.6180339887498949
HIDDEN = Q(source=Label.Source.BLIND, case__first_coder__isnull=False)
"""The labels whose code nobody may see: blind answers that wait for the second."""

Pair = tuple[int | None, int | None]


class CoderAgreement(NamedTuple):
    texts: int
    agreed: int
    kappa: float | None
    """Agreement beyond chance; None when only one code was ever given."""

    @property
    def share(self) -> float | None:
        return self.agreed / self.texts if self.texts else None


class BlindReport(NamedTuple):
    overall: CoderAgreement
    by_coders: list[tuple[str, str, CoderAgreement]]
    waiting: int
    """Texts with only one of their two answers."""


def is_blind(project: Project, case_id: int) -> bool:
    # Multiples of the golden ratio spread evenly, so even a short run of cases holds its share.
    return case_id * GOLDEN_RATIO % 1 < project.blind_share


def needs_blind_answer(case: Case) -> bool:
    """Alone in a project, an expert would wait for ever for the second answer."""
    if case.state not in OPEN or case.split or not case.project.blind_share:
        return False
    if case.first_coder_id:
        return True
    return (
        is_blind(case.project, case.pk) and case.project.memberships.filter(role__gte=Role.EXPERT).count() > 1
    )


def blind_report(project: Project) -> BlindReport:
    labels = Label.objects.live().filter(action__project=project, source=Label.Source.BLIND).order_by("pk")
    answers: dict[int, dict[str, int | None]] = defaultdict(dict)
    for case_id, coder, code_id in labels.values_list("case_id", "author__username", "code_id"):
        answers[case_id][coder] = code_id
    pairs: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for by_coder in answers.values():
        if len(by_coder) > 1:
            first, second = sorted(list(by_coder)[:2])
            pairs[first, second].append((by_coder[first], by_coder[second]))
    return BlindReport(
        agreement_of([pair for some in pairs.values() for pair in some]),
        [(*coders, agreement_of(some)) for coders, some in sorted(pairs.items())],
        project.cases.filter(first_coder__isnull=False, state=Case.State.REVIEW).count(),
    )


def agreement_of(pairs: Sequence[Pair]) -> CoderAgreement:
    """Fleiss's kappa for two answers a text, which does not need the same two people throughout."""
    agreed = sum(first == second for first, second in pairs)
    given = Counter(code for pair in pairs for code in pair)
    if len(given) < 2:
        return CoderAgreement(len(pairs), agreed, None)
    chance = sum((count / given.total()) ** 2 for count in given.values())
    return CoderAgreement(len(pairs), agreed, (agreed / len(pairs) - chance) / (1 - chance))
