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
    origin: int | None = None


class Vote(NamedTuple):
    text_id: int
    code_id: int
    external_id: str
    votes: int


def replaced_rows(files: Sequence[tuple[Sequence[Row], bool]]) -> dict[int, int | None]:
    """The rows that a later file replaces, each with the row of the same text that took its place, if any.

    Files come oldest first, each with whether it repeats an earlier one. A row replaces those with its id.
    A returned row replaces its origin, or what has replaced that. In a repeat, where neither tells, a row
    replaces one of the same text.
    """
    successors: dict[int, Row | None] = {}
    text_of: dict[int, int] = {}
    by_id: dict[str, list[Row]] = {}
    by_text: dict[int, list[Row]] = defaultdict(list)
    for rows, repeats in files:
        arrived: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if row.external_id:
                arrived[row.external_id].append(row)
        for external_id, newer in arrived.items():
            heirs: dict[int, list[Row]] = defaultdict(list)
            for row in reversed(newer):
                heirs[row.text_id].append(row)
            for old in by_id.get(external_id, ()):
                successors[old.item_id] = heirs[old.text_id].pop() if heirs[old.text_id] else None
        unnumbered = [row for row in rows if not row.external_id]
        for row in unnumbered:
            if latest := row.origin:
                while successor := successors.get(latest):
                    latest = successor.item_id
                successors[latest] = row
        for row in unnumbered if repeats else ():
            while not row.origin and by_text[row.text_id]:
                if (earlier := by_text[row.text_id].pop().item_id) not in successors:
                    successors[earlier] = row
                    break
        by_id |= arrived
        text_of |= {row.item_id: row.text_id for row in rows}
        # Reversed, so that the first row of a name is replaced by the repeat's first.
        for row in reversed(unnumbered):
            by_text[row.text_id].append(row)
    return {
        old: new.item_id if new and new.text_id == text_of[old] else None
        for old, new in successors.items()
        if old in text_of
    }


def standing_votes(
    files: Sequence[tuple[Iterable[Vote], bool]], purposes: Sequence[str] = ()
) -> list[Counter[Statement]]:
    """What each file's codes count for, with the files as in `replaced_rows`.

    A vote that a later file only repeats stays with the first, so that it does not reopen a decided case.
    Examples and names are numbered apart, so between files of different `purposes` the text must match too.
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
                elif (
                    purposes
                    and purposes[holder] != purposes[number]
                    and all(new.text_id != vote.text_id for new in +fresh)
                ):
                    holders.append((holder, vote))
                else:
                    standing[holder][vote.text_id, vote.code_id] -= vote.votes
            for vote in fresh.elements():
                own[vote.text_id, vote.code_id] += vote.votes
                holders.append((number, vote))
            by_id[external_id] = holders
        said += own
    return [+votes for votes in standing]


class Change(NamedTuple):
    """A row of a returned file. Its code is empty unless a person has changed it."""

    upload_id: int
    item_id: int
    text_id: int
    code: str
    author_id: int | None


class StandingChanges(NamedTuple):
    held: dict[tuple[int | None, int], Change]
    """Those that stand, by the coded copy and the row's origin."""
    later_rows: dict[int, dict[int, int]]
    """For each later file, its rows that a standing change covers too, by the changed item."""

    def hear(self, key: tuple[int | None, int], row: Change, keeps_others: bool) -> None:
        """A change that is only repeated stays with the first file. Its author may take it back."""
        held = self.held.get(key)
        if held and held.text_id == row.text_id:
            silent = not row.code and (keeps_others or held.author_id != row.author_id)
            if silent or held.code == row.code:
                self.later_rows.setdefault(row.upload_id, {})[held.item_id] = row.item_id
                return
        if row.code:
            self.held[key] = row
        else:
            self.held.pop(key, None)
