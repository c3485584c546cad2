"""Two matched trees as JSON: one row a word, with the height at which a page draws it."""

from collections.abc import Iterator
from typing import Any

from classifier.methods.thematic.knowledge import Knowledge
from classifier.methods.thematic.parser import Word
from classifier.methods.thematic.savings import Settings
from classifier.methods.thematic.tree import Matching, match, tree_of
from classifier.words.chains import chained
from classifier.words.links import Source

ROW_HEIGHT = 34

Link = tuple[int, int, float, str]
"""From a term to a term, its strength and its source."""


class Side:
    """One text's tree, and which of its variants the matching takes."""

    def __init__(self, text: str, knowledge: Knowledge, settings: Settings) -> None:
        self.text = text
        reading = knowledge.read([text])
        self.elements, self.forest = reading.parses[0], reading.forest
        self.leaves = knowledge.leaves(self.forest.terms, reading.new_links, settings)
        self.tables = knowledge.tables(reading.new_links)
        self.chains, self.close_rows = knowledge.chains(self.forest.terms, reading.new_links, settings)
        self.tree = tree_of(self.forest, 0, self.leaves, settings.core_weight)
        self.chosen = [0] * len(self.elements)

    def rows(self) -> dict[tuple[int, int], dict[str, Any]]:
        """By element and satellite; a core word is satellite -1."""
        rows: dict[tuple[int, int], dict[str, Any]] = {}
        for at, (head, variants) in enumerate(self.elements):
            core_y = len(rows) * ROW_HEIGHT
            for place, word in enumerate([head, *variants[self.chosen[at]]], start=-1):
                rows[at, place] = {
                    "word": self._written(word),
                    "is_core": place < 0,
                    "y": len(rows) * ROW_HEIGHT,
                    "core_y": core_y,
                    "variants": len(variants) if place < 0 else 0,
                    "is_matched": False,
                }
        return rows

    def close_word(self, element: int, satellite: int, branch: int) -> tuple[list[Link], list[int]]:
        """The chain from a word to one of its close words, and that one's topics."""
        forest, leaves = self.forest, self.leaves
        word = forest.heads[element]
        if satellite >= 0:
            variant = forest.variants_of_element[element] + self.chosen[element]
            word = forest.satellites[forest.satellites_of_variant[variant] + satellite]
        close = leaves.close_of_word[word] + branch
        steps = [(self.tables[table], link) for table, link in self.chains.path(self.close_rows[close])]
        chain = [
            (links.one[at], links.other[at], float(links.strength[at]), Source(links.source[at]).name.lower())
            for links, at in steps
        ]
        return chain, leaves.topics[
            leaves.topics_of_close[close] : leaves.topics_of_close[close + 1]
        ].tolist()

    def _written(self, word: Word) -> str:
        return self.text[word.start : word.end]


def picture(text: str, example: str, knowledge: Knowledge, settings: Settings) -> dict[str, Any]:
    own, other = Side(text, knowledge, settings), Side(example, knowledge, settings)
    matching = match(own.tree, other.tree, settings)
    matched = list(_matched_words(matching, own, other))
    own_rows, other_rows = own.rows(), other.rows()
    pairs = []
    for own_place, other_place, words in matched:
        own_branch, other_branch, _ = words.children[0]
        row, other_row = own_rows[own_place], other_rows[other_place]
        row["is_matched"] = other_row["is_matched"] = True
        ends = own.close_word(*own_place, own_branch), other.close_word(*other_place, other_branch)
        pairs.append(
            {"word": row["word"], "other": other_row["word"], "y": row["y"], "other_y": other_row["y"]}
            | _grounds(*ends, knowledge, settings)
        )
    unmatched = settings.penalty * (own.tree.weight + other.tree.weight)
    return {
        "kind": "thematic",
        "example": example,
        "distance": round(float(matching.distance), 3),
        "likeness": round(float(1 - matching.distance / unmatched), 3),
        "trees": {"text": list(own_rows.values()), "example": list(other_rows.values())},
        "pairs": sorted(pairs, key=lambda pair: pair["y"]),
        "height": max(len(own_rows), len(other_rows)) * ROW_HEIGHT,
    }


def _matched_words(
    matching: Matching, own: Side, other: Side
) -> Iterator[tuple[tuple[int, int], tuple[int, int], Matching]]:
    """The places of matched words. It also notes on each side which variants were taken."""
    for i, j, elements in matching.children:
        for part, _, inner in elements.children:
            if part == 0:
                yield (i, -1), (j, -1), inner
            else:
                own.chosen[i], other.chosen[j], satellites = inner.children[0]
                yield from (((i, a), (j, b), words) for a, b, words in satellites.children)


def _grounds(
    own: tuple[list[Link], list[int]],
    other: tuple[list[Link], list[int]],
    knowledge: Knowledge,
    settings: Settings,
) -> dict[str, Any]:
    """Why two words match: the chain from the first to the second, and the subject labels they share."""
    (own_chain, own_topics), (other_chain, other_topics) = own, other
    steps = [link[1:] for link in own_chain] + [(link[0], *link[2:]) for link in reversed(other_chain)]
    spelling = knowledge.vocabulary.spelling
    is_one_word = own_topics == other_topics
    return {
        "closeness": round(chained([strength for _, strength, _ in steps], settings.decay), 2)
        if steps
        else 1.0,
        "chain": [
            {"word": spelling(term), "strength": round(strength, 2), "source": source}
            for term, strength, source in steps
        ],
        "topics": [] if is_one_word else [spelling(topic) for topic in own_topics if topic in other_topics],
    }
