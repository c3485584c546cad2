"""What training found out about each context column."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from classifier.context.keys import spelt
from classifier.hierarchy import Hierarchy
from classifier.messages import Message, gettext_noop

HELPS, GIVES_AWAY, USELESS, REPEATS = "helps", "gives_away", "useless", "repeats"
EMPTY, UNTRIED, KEYED = "empty", "untried", "keyed"
REMARKS = {
    HELPS: gettext_noop("It helps."),
    GIVES_AWAY: gettext_noop(
        "It all but repeats the answer: each of its values has one code in the examples. "
        "Use it only if new rows have it before they are coded."
    ),
    USELESS: gettext_noop("It does not help on these labels, so it is left out."),
    REPEATS: gettext_noop("It only repeats the answer in the examples, so it is left out."),
    EMPTY: gettext_noop("No labelled row has it."),
    UNTRIED: gettext_noop("There are too few labelled rows to try it."),
    KEYED: gettext_noop("Its transition key is used."),
}
ONLY_CONFIDENCE = gettext_noop("It makes the confidences a little truer, but no more codes right.")
LEAST_POINTS = 0.1
NEARLY_ALL = 0.98
FEWEST_REPEATS = 20


class Finding(NamedTuple):
    column: str
    kind: str
    """"category", "number" or "text"; empty if no example has it."""
    verdict: str
    gain: float | None = None
    """What it alone adds to the share of held-out rows whose first code is right."""

    @property
    def used(self) -> bool:
        return self.verdict in (HELPS, GIVES_AWAY, KEYED)

    @property
    def points(self) -> float | None:
        return None if self.gain is None else max(100 * self.gain, 0.0)

    @property
    def suggested(self) -> bool:
        return self.verdict == HELPS and (self.points or 0) >= LEAST_POINTS

    @property
    def remark(self) -> Message:
        slight = self.verdict == HELPS and not self.suggested
        return Message(ONLY_CONFIDENCE if slight else REMARKS[self.verdict])


def repeats_answer(pairs: Sequence[tuple[str, str]], hierarchy: Hierarchy) -> bool:
    """Whether nearly every cell, given with its row's code, is that code, its title, or both."""

    def repeats(cell: str, code: str) -> bool:
        cell, title, code = spelt(cell), spelt(hierarchy[code].title), spelt(code)
        return cell in (code, title) or (bool(title) and cell.startswith(code) and cell.endswith(title))

    return sum(count * repeats(*pair) for pair, count in Counter(pairs).items()) >= NEARLY_ALL * len(pairs)


def gives_answer_away(triples: Sequence[tuple[str, str, str]]) -> bool:
    """Whether a cell fixes the code whatever the name. Each is given with its row's name and code."""
    codes: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, _, code in set(triples):
        codes[cell][code] += 1
    # A value's first name shows nothing.
    repeats = sum(counts.total() - 1 for counts in codes.values())
    agreeing = sum(max(counts.values()) - 1 for counts in codes.values())
    return repeats >= max(FEWEST_REPEATS, len(codes)) and agreeing >= NEARLY_ALL * repeats
