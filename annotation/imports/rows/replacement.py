"""Which rows still count, and which still vote, when files repeat or update one another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Statement = tuple[int, int]
"""A text's id and a code's."""


class Row(NamedTuple):
    item_id: int
    text_id: int
    external_id: str


class Vote(NamedTuple):
    text_id: int
    code_id: int
    external_id: str
    votes: int


def replaced_rows(files: Sequence[tuple[Sequence[Row], bool]]) -> dict[int, int | None]:
    """The rows that a later file replaces, each with the row of the same text that took its place, if any.

    Files come oldest first, each with whether it repeats an earlier one. A row replaces those with its id.
    In a repeat, where no id tells, it replaces one row of the same text.
    """
    replaced: dict[int, int | None] = {}
    by_id: dict[str, list[Row]] = {}
    by_text: dict[int, list[Row]] = defaultdict(list)
    for rows, repeats in files:
        arrived: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if row.external_id:
                arrived[row.external_id].append(row)
        for external_id, newer in arrived.items():
            heirs: dict[int, list[int]] = defaultdict(list)
            for row in reversed(newer):
                heirs[row.text_id].append(row.item_id)
            for old in by_id.get(external_id, ()):
                replaced[old.item_id] = heirs[old.text_id].pop() if heirs[old.text_id] else None
        unnumbered = [row for row in rows if not row.external_id]
        for row in unnumbered if repeats else ():
            if by_text[row.text_id]:
                replaced[by_text[row.text_id].pop().item_id] = row.item_id
        by_id |= arrived
        # Reversed, so that the first row of a name is replaced by the repeat's first.
        for row in reversed(unnumbered):
            by_text[row.text_id].append(row)
    return replaced


def standing_votes(files: Sequence[tuple[Iterable[Vote], bool]]) -> list[Counter[Statement]]:
    """What each file's codes count for, with the files as in `replaced_rows`.

    A vote that a later file only repeats stays with the first, so that it does not reopen a decided case.
    """
    standing: list[Counter[Statement]] = []
    by_id: dict[str, list[tuple[int, Vote]]] = {}
    said: Counter[Statement] = Counter()
    for number, (votes, repeats) in enumerate(files):
        own: Counter[Statement] = Counter()
        arrived: dict[str, Counter[Vote]] = defaultdict(Counter)
        for vote in votes:
            if vote.external_id:
                arrived[vote.external_id][vote] += 1
            else:
                own[vote.text_id, vote.code_id] += vote.votes
        if repeats:
            own -= said
        standing.append(own)
        for external_id, fresh in arrived.items():
            holders = []
            for holder, vote in by_id.get(external_id, ()):
                if fresh[vote]:
                    fresh[vote] -= 1
                    holders.append((holder, vote))
                else:
                    standing[holder][vote.text_id, vote.code_id] -= vote.votes
            for vote in fresh.elements():
                own[vote.text_id, vote.code_id] += vote.votes
                holders.append((number, vote))
            by_id[external_id] = holders
        said += own
    return [+votes for votes in standing]
