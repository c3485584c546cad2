"""The four ways to weigh a lexicon."""

import numpy as np

from classifier.dictionary import Polarity
from classifier.methods.lexicon.candidates import SIDES, WordCounts, relevance_frequency
from classifier.methods.lexicon.decision import Fitness
from classifier.methods.lexicon.genetic import Ranges
from classifier.methods.lexicon.mentions import Terms
from classifier.methods.terms import Vocabulary

LARGEST_WEIGHT = 10
BOUNDS = {
    Polarity.POSITIVE: (0, LARGEST_WEIGHT),
    Polarity.NEGATIVE: (0, LARGEST_WEIGHT),
    Polarity.AMPLIFIER: (0, 100),
    Polarity.DIMINISHER: (0, 100),
    Polarity.NEGATION: (1, 10),
}
FIXED_MODIFIER = 50
TRIED_K = np.geomspace(0.1, LARGEST_WEIGHT, 101, dtype=np.float32)


def gene_ranges(lexicon: Terms) -> Ranges:
    low, high = np.array([BOUNDS[polarity] for polarity in lexicon.polarities] + [(0, LARGEST_WEIGHT)]).T
    return Ranges(low, high, np.array([polarity not in SIDES for polarity in lexicon.polarities] + [False]))


def fixed_weights(
    weighting: str, lexicon: Terms, counts: WordCounts, texts: int, fitness: Fitness
) -> np.ndarray:
    """Words by formula (`counts` has the positive class first), a negation that turns an average word into
    its opposite, and the fittest k."""
    column = Vocabulary(counts.lemmas).column
    unseen = np.zeros(2)
    found = np.array([counts.texts[:, column[term]] if term in column else unseen for term in lexicon.terms])
    polarities = np.array(lexicon.polarities)
    inside, outside = np.where(polarities == Polarity.POSITIVE, found.T, found.T[::-1])
    by_formula = {
        "rf": relevance_frequency(inside, outside),
        "idf": np.log((1 + texts) / np.maximum(1, inside + outside)),
        "ones": np.ones(len(inside)),
    }
    weights = np.minimum(by_formula[weighting], LARGEST_WEIGHT)
    is_word = np.isin(polarities, SIDES)
    shift = np.clip(np.round(2 * weights[is_word].sum() / max(is_word.sum(), 1)), *BOUNDS[Polarity.NEGATION])
    weights[~is_word] = np.where(polarities[~is_word] == Polarity.NEGATION, shift, FIXED_MODIFIER)
    tried = np.vstack([np.tile(weights[:, None], len(TRIED_K)), TRIED_K]).astype(np.float32)
    return tried[:, np.lexsort((np.abs(np.log(TRIED_K)), -fitness(tried)))[0]]
