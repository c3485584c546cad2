"""An accepted proposal is settled only once its entry is saved."""

from typing import Any

from annotation.dictionaries.drafts import sort_key, unheld
from annotation.dictionaries.models import StoredDictionary
from annotation.vocabulary.models import Proposal


def settle_proposals(dictionary: StoredDictionary, **signal: Any) -> None:
    """After a save."""
    done = [proposal.pk for proposal in _no_longer_waiting(dictionary)]
    Proposal.objects.filter(pk__in=done).update(waits_in=None)


def reopen_proposals(dictionary: StoredDictionary) -> None:
    """After changes were discarded."""
    left = _no_longer_waiting(dictionary)
    lost = set(unheld(dictionary, [proposal.content for proposal in left]))
    reopened = [proposal.pk for proposal in left if proposal.content in lost]
    Proposal.objects.filter(pk__in=reopened).update(state=Proposal.State.OPEN, waits_in=None)


def reopen_all_proposals(instance: StoredDictionary, **signal: Any) -> None:
    """Before a dictionary is deleted with its unsaved changes."""
    instance.proposals.update(state=Proposal.State.OPEN)


def _no_longer_waiting(dictionary: StoredDictionary) -> list[Proposal]:
    """An entry is known by its word, since a manager may have edited the rest."""
    proposals = list(dictionary.proposals.all())
    words = {sort_key(proposal.content) for proposal in proposals}
    additions = dictionary.entries.filter(added_in=None, sort_key__in=words)
    waiting = set(additions.values_list("sort_key", flat=True))
    return [proposal for proposal in proposals if sort_key(proposal.content) not in waiting]
