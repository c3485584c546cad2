"""The labelled texts and the codes' titles as trees, and the search for a new text's neighbours."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.methods.base import Context, State
from classifier.methods.thematic.descent import NodeIndex, shortlists
from classifier.methods.thematic.descriptions import build_index, scaled_rows, word_weights
from classifier.methods.thematic.distance import likeness
from classifier.methods.thematic.forest import Forest
from classifier.methods.thematic.knowledge import Knowledge
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.parser import Word, parse
from classifier.methods.thematic.relatives import Relatives
from classifier.methods.thematic.savings import Settings
from classifier.rows import Rows
from classifier.words.content import content_links, occurrences
from classifier.words.glossary import Glossary
from classifier.words.links import Links
from classifier.words.vocabulary import TermVocabulary

NEIGHBOURS = 40
"""How many examples of the groups kept get the full distance."""


class NearEntries(NamedTuple):
    """One row a text: entries to compare it with (-1: none), and how well each one's group describes it."""

    entries: np.ndarray
    described: np.ndarray


@dataclass
class Collection:
    knowledge: Knowledge
    forest: Forest
    """The examples, and then each code's title."""
    shares: sparse.csr_array
    """Texts by codes. Its stored values are the entries: a text supports each of its codes by its votes."""
    index: NodeIndex

    @classmethod
    def of(cls, data: TrainingSet, context: Context, with_roots: bool) -> Self:
        hierarchy = context.hierarchy
        vocabulary = TermVocabulary(Glossary.of(context.dictionaries, context.language))
        language = vocabulary.language
        texts = data.texts + [node.title for node in hierarchy]
        keys: dict[int, str] = {}

        def term_of(text: int, word: Word) -> int:
            if (term := vocabulary.get(word.key)) is None:
                written = language.lower(texts[text][word.start : word.end])
                term = vocabulary.add(word.key, language.headword(written))
            keys[term] = word.key
            return term

        forest = Forest.of((parse(text, vocabulary) for text in texts), term_of)
        has_words = np.diff(forest.elements_of_text) > 0
        shares = sparse.vstack([data.shares, sparse.eye_array(len(hierarchy))], format="csr")
        shares = sparse.csr_array(
            shares.multiply(has_words[:, None]).multiply(hierarchy.current), dtype=np.float32
        )
        shares.eliminate_zeros()

        labels = vocabulary.glossary.topics
        topics = occurrences([labels.get(term, [term]) for term in forest.terms.tolist()], len(vocabulary))
        contents = forest.contents() @ topics
        counts = sparse.csr_array(contents.T @ shares)
        weights = word_weights(counts, shares.sum())

        indexed = forest.terms if with_roots else forest.terms[:0]
        indexed_keys = [keys[term] for term in indexed.tolist()]
        relatives = Relatives.among(indexed, indexed_keys)
        knowledge = Knowledge(
            vocabulary, weights, content_links(counts), relatives, relatives.links(indexed, indexed_keys)
        )
        index = build_index(forest.cores() @ topics, contents, shares, weights, hierarchy)
        return cls(knowledge, forest, shares, index)

    def compare(
        self, forest: Forest, leaves: Leaves, own_leaves: Leaves, candidates: NearEntries, settings: Settings
    ) -> np.ndarray:
        """How like each of its candidates each text of the forest is, from 0 to 1."""
        return likeness(forest, leaves, self.forest, own_leaves, self.texts_of(candidates.entries), settings)

    def leaves(self, settings: Settings) -> Leaves:
        return self.knowledge.leaves(self.forest.terms, Links.of([]), settings)

    def texts_of(self, entries: np.ndarray) -> np.ndarray:
        """Each entry's text, and -1 for -1."""
        return np.searchsorted(self.shares.indptr, entries, side="right") - 1

    def pruned(self, forest: Forest, leaves: Leaves, beam: int) -> NearEntries:
        cores, contents = map(Rows.of, self._bags(forest, leaves))
        return NearEntries(
            *shortlists(cores, contents, self.index, min(beam, self.shares.shape[1]), NEIGHBOURS)
        )

    def exhaustive(self, forest: Forest, leaves: Leaves) -> NearEntries:
        _, contents = self._bags(forest, leaves)
        described = (contents @ self.index.own_descriptions.matrix(self.shares.shape[1])).toarray()
        return NearEntries(
            np.tile(np.arange(self.shares.nnz), (len(described), 1)), described[:, self.shares.indices]
        )

    def _bags(self, forest: Forest, leaves: Leaves) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Texts by topics: of their cores alone, and of all their words with the cores counted twice."""
        is_used = np.diff(self.index.own_descriptions.starts) > 0
        reach = leaves.reach(len(is_used)) @ sparse.diags_array(is_used.astype(float))
        reach = scaled_rows(reach, np.maximum(reach.sum(axis=1), 1))
        weights = sparse.diags_array(np.sqrt(leaves.weights))
        cores = forest.cores() @ weights
        contents = forest.contents() @ weights + cores
        return cores @ reach, scaled_rows(contents, contents.sum(axis=1)) @ reach

    def state(self) -> State:
        return {
            "knowledge": self.knowledge.state(),
            "forest": self.forest._asdict(),
            "shares": self.shares,
            "index": {name: _stored(getattr(self.index, name)) for name in NodeIndex._fields[:-1]},
        }

    @classmethod
    def restored(cls, state: State, language: str) -> Self:
        matrices = {name: _restored(**rows) for name, rows in state["index"].items()}
        index = NodeIndex(**matrices, code_of_entry=state["shares"].indices.astype(np.int64))
        return cls(
            Knowledge.restored(state["knowledge"], language),
            Forest(**state["forest"]),
            state["shares"],
            index,
        )


def _stored(rows: Rows) -> State:
    """The model file has signed indices."""
    return rows._replace(starts=rows.starts.astype(np.int64), columns=rows.columns.view(np.int32))._asdict()


def _restored(starts: np.ndarray, columns: np.ndarray, values: np.ndarray) -> Rows:
    return Rows(starts.astype(np.uint32), columns.view(np.uint32), values)
