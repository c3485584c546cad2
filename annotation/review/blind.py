"""A share of the cases is coded by two people, neither seeing the other's answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Q

from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.labels.blind_answers import release_blind_answers
from annotation.labels.models import OPEN, Case, Label
from annotation.projects.models import Project, Role
from annotation.projects.sources import with_source_roles
from classifier.messages import gettext_noop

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
    # Multiples of the golden ratio fall evenly, so even a short run of cases holds its share.
    return case_id * GOLDEN_RATIO % 1 < project.blind_share


def needs_blind_answer(case: Case) -> bool:
    """Alone in a project, an expert would wait for ever for the second answer."""
    if case.state not in OPEN or case.split or not case.project.blind_share:
        return False
    if case.first_coder_id:
        return True
    return is_blind(case.project, case.pk) and len(_coders(case.project)) > 1


def release_stranded_answers(project: Project) -> None:
    """The answers to which nobody in the team can give the second count by themselves."""
    if project.blind_share and not (project.archived or project.deleted):
        # Version 0.1.0 hid again the answers that had counted while the share was 0.
        release_blind_answers(project, case__first_coder=None)
        if len(coders := _coders(project)) < 2:
            release_blind_answers(project, **({"author": coders[0]} if coders else {}))


@job_kind("release-blind", title=gettext_noop("Counting blind answers that have no second coder"))
def release_after_upgrade(run: Run) -> None:
    for project in Project.objects.filter(pk=run.job.project_id or 0):
        with run.step():
            release_stranded_answers(project)


def _coders(project: Project) -> list[int]:
    members = with_source_roles(project.memberships.filter(role__gte=Role.EXPERT, user__is_active=True))
    return list(members.filter(source_role__isnull=False).values_list("user_id", flat=True))


def _first_pairs(project: Project) -> Iterator[dict[str, int | None]]:
    """Each text's first two answers that stood together, by coder. Later ones were not given blind."""
    labels = Label.objects.filter(action__project=project, source=Label.Source.BLIND)
    labels = labels.exclude(superseded_by__source=Label.Source.BLIND).order_by("case_id", "created_at", "pk")
    labels = labels.annotate(coder=F("author__username"), undone_at=F("action__undone_by__created_at"))
    answers = labels.values_list("case_id", "coder", "code_id", "created_at", "undone_at", named=True)
    for _, of_text in groupby(answers, key=attrgetter("case_id")):
        for first, second in pairwise(of_text):
            if first.coder != second.coder and (not first.undone_at or first.undone_at > second.created_at):
                yield {first.coder: first.code_id, second.coder: second.code_id}
                break


def blind_report(project: Project) -> BlindReport:
    pairs: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for by_coder in _first_pairs(project):
        first, second = sorted(by_coder)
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
