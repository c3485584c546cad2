import io
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import sparse

import classifier
from classifier import Example, Hierarchy, InputError, Node
from classifier.examples import TrainingSet
from classifier.methods import create
from classifier.methods.base import Context
from classifier.methods.score_calibration import ScoreCalibration, ScoredCodes
from classifier.methods.scoring import ScoringMethod
from tests.classifier.methods.reviews import reviews, unzipped

METHODS = [
    "svm",
    "svm:features=10",
    "bayes",
    "kelm",
    "lexicon:generations=20",
    "lexicon:weighting=rf",
    *(f"stylometry:learner={learner}" for learner in ("svm", "bayes", "tree", "forest")),
    "stylometry:cfs=yes",
]


@dataclass(eq=False)
class Memory(ScoringMethod):
    """Knows the texts that it was shown, and nothing else."""

    def fit_scores(self, data, progress):
        self.seen_ = dict(zip(data.texts, data.commonest(), strict=True))

    def scores(self, texts):
        scores = sparse.lil_array((len(texts), len(self.classes_)))
        for row, text in enumerate(texts):
            if text in self.seen_:
                scores[row, self.seen_[text]] = 1
        return scores.tocsr()


def test_held_out_texts_are_unseen():
    texts, codes = unzipped(reviews())
    method = Memory().fit(texts, codes)
    assert method.score(texts, codes) == 1
    assert sorted(method.held_out_.rows) == list(range(len(texts)))
    assert (method.held_out_.ranking.positions == -1).all()
    assert (method.held_out_.ranking.probabilities == 0).all()


@pytest.mark.parametrize("method", ["svm", "kelm", "lexicon:generations=20"])
def test_skipping_calibration_keeps_the_order(method):
    context = Context(Hierarchy.flat(["bad", "good"]), "ru")
    data, (texts, _) = TrainingSet.of(reviews(), context.hierarchy), unzipped(reviews(seed=1))
    quick, full = create(method).fit_ranks(data, context), create(method).fit_set(data, context)
    assert (quick.rank(texts).positions == full.rank(texts).positions).all()


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_answers_and_explains_the_same(method):
    model, file = classifier.train(reviews(), method=method), io.BytesIO()
    model.save(file)
    loaded, (texts, codes) = classifier.load(file), unzipped(reviews(20, seed=1))
    assert loaded.classify(texts) == model.classify(texts)
    assert loaded.explain(texts[0]) == model.explain(texts[0])
    assert loaded.method.report() == model.report
    assert model.method.score(texts, codes) >= 0.7


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "examples",
    [
        [("стол дубовый", "a")],
        [("стол дубовый", "a"), ("стул мягкий", "b")],
        [("стол", "a"), ("стол", "b")],
        [("???", "a"), ("и", "b"), ("!", "b")],
    ],
)
def test_a_few_examples_train_and_promise_nothing(method, examples):
    model = classifier.train(examples, method=method)
    for text in ["стол новый", "…", "zzz"]:
        [prediction] = model.classify([text])
        assert prediction.status == "review"
        assert 0 < sum(prediction.probabilities) <= 1 + 1e-6
        assert model.explain(text).code == prediction.code


def test_no_examples_is_refused():
    with pytest.raises(InputError, match="only from coded examples"):
        classifier.train([], Hierarchy([Node("1", "Столы")]), method="svm")


def test_a_retired_code_is_never_proposed():
    hierarchy = Hierarchy([Node("good", "", retired=True), Node("bad", "")])
    [prediction] = classifier.train(reviews(), hierarchy, method="bayes").classify(["яркий и добрый"])
    assert prediction.codes == ("bad",)


def test_explanation_points_at_the_telling_word_and_at_precedents():
    model = classifier.train([*reviews(), Example("Скучный балет", "bad")], method="svm")
    text = "Этот балет СКУЧНЫЙ, хотя яркий"
    explanation = model.explain(text, "bad")
    weight = {text[word.start : word.end]: word.weight for word in explanation.words}
    assert max(weight, key=weight.get) == "СКУЧНЫЙ"
    assert weight["яркий"] < 0
    assert explanation.precedents[0].text == "Скучный балет"


def test_calibration_recovers_the_chances_that_made_the_answers():
    random = np.random.default_rng(0)
    lead = random.exponential(30, 5000)
    chance = 1 / (1 + np.exp(-lead / 20))
    right = random.random(5000) < chance
    scores = np.column_stack([lead, np.zeros(5000)])
    found = ScoredCodes(np.tile([0, 1], (5000, 1)), scores)
    calibration = ScoreCalibration.fitted(found, np.column_stack([right, ~right]).astype(float), codes=2)
    assert np.abs(calibration.probabilities(scores, codes=2)[:, 0] - chance).max() < 0.03


def test_calibration_leaves_room_for_codes_that_are_not_candidates():
    found = ScoredCodes(np.tile([0, 1], (400, 1)), np.tile([1.0, 0.0], (400, 1)))
    shares = np.zeros((400, 2))
    shares[:100, 0] = 1
    calibration = ScoreCalibration.fitted(found, shares, codes=50)
    assert calibration.probabilities(found.scores, codes=50)[0, 0] == pytest.approx(0.25, abs=0.02)
