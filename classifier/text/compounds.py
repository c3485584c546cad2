"""The parts of words such as «Werkstattleiter», learned from the words at hand."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

SHORTEST_PART, LONGEST_WORD = 4, 60
FEWEST_COMPOUNDS = 3


def parts_among(words: Mapping[str, int], joints: Collection[str]) -> dict[str, int]:
    """The words that may be parts, and how common each is.

    Some, such as the «-macher» of «Uhrmacher», never stand alone: they are what other words leave over.
    """
    known = {word: count for word, count in words.items() if len(word) >= SHORTEST_PART and word.isalpha()}
    left_over: Counter[str] = Counter()
    for word in known:
        cuts = list(_cuts(word, joints))
        left_over.update({last for first, last in cuts if first in known})
        left_over.update({first for first, last in cuts if last in known})
    return dict(Counter(known) + Counter({p: n for p, n in left_over.items() if n >= FEWEST_COMPOUNDS}))


def split_compound(word: str, parts: Mapping[str, int], joints: Collection[str]) -> list[str]:
    """The commonest parts that make up the word, or the word itself."""
    cuts = [(first, last) for first, last in _cuts(word, joints) if first in parts and last in parts]
    if not cuts:
        return [word]
    first, last = max(cuts, key=lambda cut: parts[cut[0]] * parts[cut[1]])
    if parts[first] * parts[last] <= parts.get(word, 0) ** 2:
        return [word]
    return split_compound(first, parts, joints) + split_compound(last, parts, joints)


def _cuts(word: str, joints: Collection[str]) -> Iterator[tuple[str, str]]:
    for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1 if len(word) <= LONGEST_WORD else 0):
        for joint in joints:
            if word.endswith(joint, 0, at) and at - len(joint) >= SHORTEST_PART:
                yield word[: at - len(joint)], word[at:]
