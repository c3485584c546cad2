"""What a text's labels add up to. They are replayed in the order in which they were made."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree

Source, Scope = Label.Source, Label.Scope
# Any later word of a person replaces these: nobody weighed the text at the desk.
YIELDING = (Source.BULK_ACCEPT, Source.EDIT)


class Claim(NamedTuple):
    """A label, as much of it as the verdict needs."""

    id: int
    code_id: int | None
    source: str
    scope: str
    author_id: int | None
    action_id: int
    votes: int
    supersedes_id: int | None


@dataclass
class Verdict:
    decisions: list[Claim] = field(default_factory=list)
    """People's answers that stand, earliest first."""
    imports: list[Claim] = field(default_factory=list)
    """What files said after the last decision."""
    own_rows: list[Claim] = field(default_factory=list)
    """Labels that give particular rows their code; for one row, the last counts."""
    outdated: list[Claim] = field(default_factory=list)
    """Standing labels whose code has left the rubricator. The text must be looked at again."""
    first_coder: int | None = None
    """Who gave the blind answer that waits for a second."""

    @property
    def accepted(self) -> list[int | None]:
        """The codes of the earliest standing decision: several, if an adjudicator ruled so."""
        return [claim.code_id for claim in self.decisions if claim.action_id == self.decisions[0].action_id]

    @property
    def claims(self) -> list[Claim]:
        return self.decisions + self.imports

    @property
    def ruled(self) -> bool:
        return bool(self.decisions) and self.decisions[0].source == Source.ADJUDICATOR

    def file_votes(self) -> Counter[int | None]:
        return votes_of(claim for claim in self.imports if claim.source == Source.FILE)

    def lessons(self) -> Counter[int | None]:
        """The votes to learn from. A decision replaces files' votes; an accepted prediction has none."""
        decisions = [claim for claim in self.decisions if claim.source != Source.BULK_ACCEPT]
        chosen = [claim for claim in self.own_rows if claim.source != Source.EDIT]
        return votes_of((decisions or self.imports) + chosen)


NO_LABELS = Verdict()


def votes_of(claims: Iterable[Claim]) -> Counter[int | None]:
    votes: Counter[int | None] = Counter()
    for claim in claims:
        votes[claim.code_id] += claim.votes
    return votes


def weigh(claims: list[Claim], current: Container[int], *, blind: bool = False) -> Verdict:
    """Replay a text's live labels, oldest first. `current` holds the ids of the codes still in use."""

    def usable(claim: Claim) -> bool:
        return claim.code_id is None or claim.code_id in current

    verdict = Verdict()
    answers = [claim for claim in claims if claim.source != Source.FILE]
    if blind and len(answers) == 1 and answers[0].source == Source.BLIND:
        claims = [claim for claim in claims if claim is not answers[0]]
        verdict.first_coder = answers[0].author_id
    for claim in claims:
        _hear(verdict, claim)
    verdict.outdated = [claim for claim in verdict.claims if not usable(claim)]
    # A label given after the rubricator changed answers the question that the change raised.
    if verdict.outdated and usable(last := verdict.claims[-1]) and not last.supersedes_id:
        verdict.outdated = [claim for claim in verdict.outdated if claim.action_id == last.action_id]
    for part in (verdict.decisions, verdict.imports, verdict.own_rows):
        part[:] = filter(usable, part)
    if verdict.decisions:
        # A changed row keeps its code only if that was accepted, or has not been answered yet.
        accepted = verdict.accepted
        verdict.own_rows = [
            claim
            for claim in verdict.own_rows
            if claim.source != Source.EDIT or claim.code_id in accepted or claim in verdict.imports
        ]
    return verdict


def _hear(verdict: Verdict, claim: Claim) -> None:
    if claim.source == Source.FILE:
        verdict.imports.append(claim)
    elif claim.source == Source.EDIT:
        # A workbook may correct files and predictions, but to a person's decision it only objects.
        if claim.scope == Scope.ALL and all(earlier.source in YIELDING for earlier in verdict.decisions):
            verdict.decisions, verdict.imports = [claim], []
        else:
            verdict.imports.append(claim)
        verdict.own_rows.append(claim)
    elif claim.scope == Scope.CHOSEN:
        verdict.own_rows.append(claim)
    else:
        verdict.decisions = [earlier for earlier in verdict.decisions if _outlives(earlier, claim)] + [claim]
        verdict.imports = []
        if claim.scope == Scope.ALL:
            verdict.own_rows = []


def _outlives(earlier: Claim, later: Claim) -> bool:
    """An expert may change their own answer, and an adjudicator anybody's."""
    if earlier.action_id == later.action_id:
        return True
    overruled = later.source == Source.ADJUDICATOR or earlier.author_id == later.author_id
    return not overruled and earlier.source not in YIELDING


def current_code_ids(project: Project) -> frozenset[int]:
    return _current_in(project.tree()) if project.rubricator else frozenset()


@lru_cache(maxsize=8)
def _current_in(tree: Tree) -> frozenset[int]:
    return frozenset(tree.id_of[node.code] for node in tree.hierarchy if not node.retired)


def verdicts_for(project: Project, case_ids: Collection[int]) -> dict[int, Verdict]:
    """For each of a batch of cases that has live labels."""
    claims: dict[int, list[Claim]] = defaultdict(list)
    for case_id, *parts in _claims(list(case_ids)):
        claims[case_id].append(Claim(*parts))
    current = current_code_ids(project)
    return {case_id: weigh(made, current, blind=project.blind_share > 0) for case_id, made in claims.items()}


def _claims(case_ids: list[int]) -> QuerySet[Any]:
    labels = Label.objects.live().filter(case_id__among=case_ids).order_by("created_at", "id")
    return labels.values_list("case_id", *Claim._fields)
