"""Entries that experts and content analysis propose, and an administrator accepts or rejects."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.dictionaries.drafts import add_entries, check_entry
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.snapshots import plain_entry
from annotation.projects.models import Project
from annotation.vocabulary.models import Proposal
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry


def propose_entry(project: Project, entry: Entry, *, by: User) -> Proposal:
    check_entry(entry)
    return Proposal.objects.create(project=project, entry=asdict(entry), author=by)


@transaction.atomic
def submit_entries(project: Project, entries: Sequence[Entry], *, by: User) -> StoredDictionary | None:
    """An administrator's go straight into a dictionary's unsaved changes; anybody else's are proposals."""
    proposals = [propose_entry(project, entry, by=by) for entry in entries]
    return accept_proposals(project, proposals, by=by) if by.is_staff else None


def open_proposals(project: Project) -> QuerySet[Proposal]:
    return project.proposals.filter(state=Proposal.State.OPEN).select_related("author").order_by("pk")


@transaction.atomic
def accept_proposals(project: Project, proposals: Sequence[Proposal], *, by: User) -> StoredDictionary:
    """Add their entries to a dictionary's unsaved changes."""
    dictionary = working_dictionary(project, by=by)
    add_entries(dictionary, [plain_entry(**proposal.entry) for proposal in proposals])
    _close(proposals, Proposal.State.ACCEPTED)
    return dictionary


def reject_proposals(proposals: Sequence[Proposal]) -> None:
    """They stay on record, so that content analysis does not bring them up again."""
    _close(proposals, Proposal.State.REJECTED)


def _close(proposals: Sequence[Proposal], state: Proposal.State) -> None:
    Proposal.objects.filter(pk__in=[proposal.pk for proposal in proposals]).update(state=state)
