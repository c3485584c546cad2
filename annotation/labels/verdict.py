"""What a text's labels add up to. They are replayed in the order in which they were made."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.labels.models import Label, LabelItem
from annotation.labels.successors import ProjectCodes, carry_over
from annotation.projects.models import Project

Source, Scope = Label.Source, Label.Scope
# Any later word of a person replaces these: nobody weighed the text at the desk.
YIELDING = (Source.BULK_ACCEPT, Source.EDIT)
ItemsOf = dict[int, dict[int, bool]]
"""By label id: the ids of the items that it names, and whether each still counts."""


class Claim(NamedTuple):
    """A label, as much of it as the verdict needs."""

    id: int
    case_id: int
    code_id: int | None
    source: str
    scope: str
    author_id: int | None
    action_id: int
    votes: int
    supersedes_id: int | None
    keeps_apart: bool = False


@dataclass
class Verdict:
    decisions: list[Claim] = field(default_factory=list)
    """People's answers that stand, earliest first."""
    imports: list[Claim] = field(default_factory=list)
    """What files said after the last decision."""
    own_rows: list[Claim] = field(default_factory=list)
    """Labels that give particular rows their code."""
    by_row: dict[int, Claim] = field(default_factory=dict)
    """Which of those gives each such item its code."""
    outdated: list[Claim] = field(default_factory=list)
    """Standing labels whose code has left the rubricator. The text must be looked at again."""
    successors: list[list[int]] = field(default_factory=list)
    """What is then offered: [code id, votes]."""
    first_coder: int | None = None
    """Who gave the blind answer that waits for a second."""

    @property
    def in_force(self) -> list[Claim]:
        """The labels of the earliest standing decision: several, if an adjudicator ruled so."""
        return [claim for claim in self.decisions if claim.action_id == self.decisions[0].action_id]

    @property
    def accepted(self) -> list[int | None]:
        return [claim.code_id for claim in self.in_force]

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
        chosen = [claim for claim in self.own_rows if claim.source not in YIELDING]
        # Learned as the text's code, a change to some of its rows would change the others too.
        imports = [claim for claim in self.imports if claim.scope != Scope.CHOSEN]
        return votes_of((decisions or imports) + chosen)


NO_LABELS = Verdict()


def votes_of(claims: Iterable[Claim]) -> Counter[int | None]:
    votes: Counter[int | None] = Counter()
    for claim in claims:
        votes[claim.code_id] += claim.votes
    return votes


def weigh(
    claims: list[Claim],
    codes: ProjectCodes,
    items_of: ItemsOf,
    *,
    blind: bool = False,
    moot: Collection[int] = (),
) -> Verdict:
    """Replay a text's live labels, oldest first."""

    def usable(claim: Claim) -> bool:
        return claim.code_id is None or claim.code_id in codes.current

    verdict = Verdict()
    answers = [claim for claim in claims if claim.source != Source.FILE]
    if blind and len(answers) == 1 and answers[0].source == Source.BLIND:
        claims = [claim for claim in claims if claim is not answers[0]]
        verdict.first_coder = answers[0].author_id
    for claim in claims:
        _hear(verdict, claim)
    if verdict.own_rows:
        _share_rows(verdict, items_of)
    standing = [claim for claim in claims if claim in verdict.claims or claim in verdict.own_rows]
    if not all(map(usable, standing)):
        verdict.outdated = [claim for claim in standing if not usable(claim) and claim.id not in moot]
        # A label given after the rubricator changed answers the question that the change raised.
        if verdict.claims and usable(last := verdict.claims[-1]) and not last.supersedes_id:
            since = standing[standing.index(last) :]
            verdict.outdated = [c for c in verdict.outdated if c in since or c.action_id == last.action_id]
        verdict.successors = _successors(standing, codes) if verdict.outdated else []
        for part in (verdict.decisions, verdict.imports, verdict.own_rows):
            part[:] = filter(usable, part)
        verdict.by_row = {item_id: claim for item_id, claim in verdict.by_row.items() if usable(claim)}
    return verdict


def _share_rows(verdict: Verdict, items_of: ItemsOf) -> None:
    """For one row the last label counts, and a label that has lost all its rows to later ones is spent."""
    accepted = verdict.accepted
    # A changed row keeps its code only if that was accepted, or has not been answered yet.
    claims = [
        claim
        for claim in verdict.own_rows
        if claim.source != Source.EDIT
        or not accepted
        or claim.code_id in accepted
        or claim in verdict.imports
    ]
    verdict.by_row = {item_id: claim for claim in claims for item_id in items_of.get(claim.id, {})}

    def holds_rows(claim: Claim) -> bool:
        rows = [item_id for item_id, counted in items_of.get(claim.id, {}).items() if counted]
        return not rows or any(verdict.by_row[item_id] is claim for item_id in rows)

    verdict.own_rows = list(filter(holds_rows, claims))


def _successors(claims: list[Claim], codes: ProjectCodes) -> list[list[int]]:
    """Empty unless some code was split: with none to choose among, the model's suggestions are offered."""
    heirs = [(codes.successors(claim.code_id), claim.votes) for claim in claims if claim.code_id]
    if all(len(code_ids) < 2 for code_ids, _ in heirs):
        return []
    votes: Counter[int] = Counter()
    for code_ids, count in heirs:
        votes.update(dict.fromkeys(code_ids, count))
    return [list(pair) for pair in votes.most_common()]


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
            apart = verdict.own_rows if claim.keeps_apart else []
            verdict.own_rows = [own for own in apart if own.source != Source.EDIT]


def _outlives(earlier: Claim, later: Claim) -> bool:
    """An expert may change their own answer, and an adjudicator anybody's."""
    if earlier.action_id == later.action_id:
        return True
    overruled = later.source == Source.ADJUDICATOR or earlier.author_id == later.author_id
    return not overruled and earlier.source not in YIELDING


def verdicts_for(project: Project, case_ids: Collection[int], *, carry: bool = False) -> dict[int, Verdict]:
    """For each of a batch of cases that has live labels.

    With `carry`, for which the cases must be locked, labels first follow codes that have one successor.
    """
    labels = Label.objects.live().filter(case_id__among=case_ids).order_by("created_at", "id")
    claims = list(map(Claim._make, labels.values_list(*Claim._fields)))
    codes = ProjectCodes(project)
    codes.look_up([claim.code_id for claim in claims])
    if carry:
        heirs = [(claim, codes.heir(claim.code_id)) for claim in claims if claim.code_id]
        if moved := {claim.id: heir for claim, heir in heirs if heir != claim.code_id}:
            carry_over(moved)
            return verdicts_for(project, case_ids)
    of_case: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims:
        of_case[claim.case_id].append(claim)
    items_of, blind = _items_of(claims), project.blind_share > 0
    moot = _answered_since(of_case, codes)
    return {case_id: weigh(own, codes, items_of, blind=blind, moot=moot) for case_id, own in of_case.items()}


def _answered_since(of_case: dict[int, list[Claim]], codes: ProjectCodes) -> set[int]:
    """Outdated labels that were answered in a later edition, by a label that has been carried on since."""
    pairs = [
        (old, later)
        for claims in of_case.values()
        if len(claims) > 1
        for at, old in enumerate(claims)
        if old.code_id and old.code_id not in codes.current
        for later in claims[at + 1 :]
        if later.supersedes_id and later.scope != Scope.CHOSEN
    ]
    if not pairs:
        return set()
    labels = Label.objects.filter(case_id__among={old.case_id for old, _ in pairs}).order_by("pk")
    edition_of, editions_of = {}, defaultdict[int, set[int]](set)
    for label_id, before, edition in labels.values_list("pk", "supersedes", "code__rubricator"):
        edition_of[label_id], editions_of[label_id] = edition, editions_of[before] | {edition}
    return {
        old.id for old, later in pairs if later.code_id and edition_of[old.id] not in editions_of[later.id]
    }


def _items_of(claims: list[Claim]) -> ItemsOf:
    found: ItemsOf = defaultdict(dict)
    if apart := [claim.id for claim in claims if claim.scope == Scope.CHOSEN or claim.source == Source.EDIT]:
        links = LabelItem.objects.filter(label_id__among=apart)
        for label_id, item_id, counted in links.values_list("label_id", "item_id", "item__counted"):
            found[label_id][item_id] = counted
    return found
