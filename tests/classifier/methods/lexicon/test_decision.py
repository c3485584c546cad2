import numpy as np
import pytest
from sklearn.metrics import f1_score

from classifier.dictionary import Polarity
from classifier.methods.lexicon.decision import Fitness, Occurrences
from classifier.methods.lexicon.mentions import Terms, lemmatised
from classifier.text import get_language

LEXICON = {
    "хороший": (Polarity.POSITIVE, 4),
    "скучный": (Polarity.NEGATIVE, 6),
    "хороший наркоз": (Polarity.NEGATIVE, 9),
    "очень": (Polarity.AMPLIFIER, 50),
    "немного": (Polarity.DIMINISHER, 25),
    "не": (Polarity.NEGATION, 7),
}
TERMS = Terms(list(LEXICON), [polarity for polarity, _ in LEXICON.values()])
WEIGHTS = np.array([[weight] for _, weight in LEXICON.values()] + [[2]], np.float32)


def occurrences(texts):
    return Occurrences(TERMS, map(TERMS.hits, lemmatised(texts, get_language("ru"))))


@pytest.mark.parametrize(
    ("text", "positive", "negative"),
    [
        ("Хорошая игра, хорошие песни", 8, 0),
        ("очень хороший", 6, 0),
        ("немного скучный", 0, 4.5),
        ("не хороший", -3, 0),
        ("не очень скучный", 0, 2),
        ("очень хороший скучный", 6, 6),
        ("очень. Хороший", 4, 0),
        ("не знаю кто сказал хороший", 4, 0),
        ("хорошим наркозом", 0, 9),
        ("очень не", 0, 0),
    ],
)
def test_sums_and_margin(text, positive, negative):
    found = occurrences([text])
    assert [side.item() for side in found.sums(WEIGHTS)] == [positive, negative]
    assert found.margins(WEIGHTS).item() == positive - 2 * negative


def test_turkish_negation_follows_its_word():
    terms = Terms(["güzel", "değil", "kötü"], [Polarity.POSITIVE, Polarity.NEGATION, Polarity.NEGATIVE], True)
    assert [hit.negation for hit in terms.hits(["güzel", "değil", "kötü"])] == [1, -1]


def test_fitness_is_macro_f1_averaged_over_folds():
    random = np.random.default_rng(0)
    found = occurrences(" ".join(random.choice(list(LEXICON), 5)) for _ in range(100))
    truth, folds = random.random(100) < 0.6, np.arange(100) % 5
    population = random.uniform(0, 10, (len(WEIGHTS), 4)).astype(np.float32)
    expected = [
        np.mean([f1_score(truth[folds == fold], said[folds == fold], average="macro") for fold in range(5)])
        for said in found.margins(population).T > 0
    ]
    assert Fitness(found, truth.astype(float), folds)(population) == pytest.approx(expected)
