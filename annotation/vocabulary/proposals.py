"""Entries that experts and content analysis propose, and a manager accepts or rejects."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.dictionaries.drafts import add_entries, check_entry
from annotation.dictionaries.models import StoredDictionary
from annotation.projects.dictionary_access import manages
from annotation.projects.models import Project
from annotation.vocabulary.models import Proposal
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind
from classifier.text.identity import fold


def propose_entry(project: Project, entry: Entry, *, by: User) -> Proposal:
    check_entry(entry)
    same = (proposal for proposal in _open(project) if gist(proposal.content) == gist(entry))
    proposal = next(same, None) or Proposal(project=project, entry=asdict(entry))
    # With an author, it outlasts the next analysis.
    proposal.author = proposal.author or by
    proposal.save()
    return proposal


def gist(entry: Entry) -> Entry:
    """Equal for entries that say the same, whatever their letter case and the order of synonyms."""
    word, synonyms = fold(entry.word), sorted(map(fold, entry.synonyms))
    if entry.kind == Kind.SYNONYM:
        word, *synonyms = sorted([word, *synonyms])
    return replace(entry, word=word, synonyms=tuple(synonyms))


@transaction.atomic
def submit_entries(project: Project, entries: Sequence[Entry], *, by: User) -> StoredDictionary | None:
    """A manager's go straight into a dictionary's unsaved changes; anybody else's are proposals."""
    proposals = [propose_entry(project, entry, by=by) for entry in entries]
    return accept_proposals(project, proposals, by=by) if manages(by, project) else None


def open_proposals(project: Project) -> QuerySet[Proposal]:
    """Of those that say the same, the first stands for all."""
    first = {gist(proposal.content): proposal.pk for proposal in _open(project).reverse()}
    return _open(project).filter(pk__among=list(first.values()))


def _open(project: Project) -> QuerySet[Proposal]:
    return project.proposals.filter(state=Proposal.State.OPEN).select_related("author").order_by("pk")


@transaction.atomic
def accept_proposals(project: Project, proposals: Sequence[Proposal], *, by: User) -> StoredDictionary:
    """Add their entries to a dictionary's unsaved changes."""
    dictionary = working_dictionary(project, by=by)
    add_entries(dictionary, [proposal.content for proposal in proposals])
    _close(proposals, state=Proposal.State.ACCEPTED, waits_in=dictionary)
    return dictionary


def reject_proposals(proposals: Sequence[Proposal]) -> None:
    """They stay on record, so that content analysis does not bring them up again."""
    _close(proposals, state=Proposal.State.REJECTED)


def _close(proposals: Sequence[Proposal], **changes: object) -> None:
    gists = {gist(proposal.content) for proposal in proposals}
    for project in {proposal.project for proposal in proposals}:
        same = [proposal.pk for proposal in _open(project) if gist(proposal.content) in gists]
        Proposal.objects.filter(pk__among=same).update(**changes)
