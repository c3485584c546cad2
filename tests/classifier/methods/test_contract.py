"""What every registered method must do."""

import io
import json
from dataclasses import asdict

import numpy as np
import pytest
from sklearn.base import clone, is_classifier

import classifier
from classifier import Hierarchy, Node, methods
from tests.classifier.methods.reviews import reviews, unzipped
from tests.classifier.office import OFFICE, names

HIERARCHY = Hierarchy([Node("old", "Прежний", retired=True), Node("good", "Хвалит"), Node("bad", "Ругает")])
EXAMPLES = reviews(80)
TEXTS, CODES = unzipped(reviews(30, seed=1))
ODD_TEXTS = ["", "?!", "12", "\0", "a\nb", "😀", "\ud800", "电脑", "İ", "я" * 3000, "фильм " * 1000]


@pytest.fixture(scope="module", params=methods.METHODS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def trained(name):
    shares = []
    return classifier.train(EXAMPLES, HIERARCHY, method=name, progress=shares.append), shares


@pytest.fixture
def model(trained):
    return trained[0]


def test_it_learns(model):
    assert model.method.score(TEXTS, CODES) >= 0.85


def test_it_is_a_scikit_learn_estimator(name):
    method = methods.create("lexicon:generations=20" if name == "lexicon" else name)
    assert is_classifier(method)
    assert clone(method).get_params() == method.get_params()
    assert method.fit(TEXTS, CODES) is method
    assert method.classes_.tolist() == ["bad", "good"]
    assert set(method.predict(TEXTS)) == {"bad", "good"}


def test_its_options_are_worded_for_a_page(name):
    for option in methods.options_of(name):
        assert option.help and option.title != option.name
        assert tuple(option.choice_titles) == option.choices


def test_rankings_are_probabilities_of_current_codes(model):
    positions, probabilities = model.method.rank([*TEXTS, "Прежний отзыв", *ODD_TEXTS], 4)
    assert positions.shape == probabilities.shape == (len(TEXTS) + 1 + len(ODD_TEXTS), 4)
    assert set(positions[:, :2].ravel()) <= {1, 2, -1} and set(positions[:, 2:].ravel()) == {-1}
    assert (probabilities[positions < 0] == 0).all() and (probabilities >= 0).all()
    assert (np.diff(probabilities) <= 0).all() and (probabilities.sum(axis=1) <= 1.0001).all()
    assert model.method.rank([], 4).positions.shape == (0, 4)


def test_an_answer_does_not_depend_on_the_batch(model):
    together, (alone,) = model.classify(TEXTS + ODD_TEXTS), model.classify(TEXTS[3:4])
    assert alone.codes == together[3].codes
    assert alone.probabilities == pytest.approx(together[3].probabilities, abs=1e-4)


def test_a_saved_model_answers_the_same(model):
    file = io.BytesIO()
    model.save(file)
    loaded = classifier.load(file)
    for before, after in zip(model.classify(TEXTS), loaded.classify(TEXTS), strict=True):
        assert (before.status, before.codes) == (after.status, after.codes)
        assert before.probabilities == pytest.approx(after.probabilities, abs=1e-4)
    assert (loaded.threshold, loaded.language, loaded.method_name) == (
        model.threshold,
        "ru",
        model.method_name,
    )
    assert loaded.explain(TEXTS[0]).code == model.explain(TEXTS[0]).code


def test_it_keeps_evidence_from_held_out_texts(model):
    assert len(model.evidence) >= len(EXAMPLES) // 5
    assert "old" not in model.evidence.predicted


def test_it_explains_any_text_and_code(model):
    for text, code in [(TEXTS[0], None), (TEXTS[0], "bad"), *((text, "good") for text in ODD_TEXTS)]:
        explanation = model.explain(text, code)
        assert explanation.code == (code or model.classify([text])[0].code)
        assert all(0 <= word.start < word.end <= len(text) for word in explanation.words)
        json.dumps([asdict(explanation), model.report], allow_nan=False)


def test_progress_rises_to_the_end(trained):
    _, shares = trained
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] == 1


def test_progress_can_cancel(name):
    def cancel(share):
        if share > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        classifier.train(EXAMPLES, HIERARCHY, method=name, progress=cancel)


def test_precedents_found_together_are_those_of_each_explanation(model):
    codes = [prediction.code for prediction in model.classify(TEXTS[:4])][::-1]
    together = model.method.precedents_of(TEXTS[:4], codes)
    apart = [model.explain(text, code).precedents for text, code in zip(TEXTS, codes, strict=False)]
    assert [[(each.text, each.code) for each in found] for found in together] == [
        [(each.text, each.code) for each in found] for found in apart
    ]


def test_it_codes_to_the_leaves_and_groups_of_a_tree(name):
    # The sentiment lexicon weighs words for two classes, so it gets two.
    wanted = {"1.1": "1.1", "2.1": "2"} | ({} if name == "lexicon" else {"1.3": "1.3", "2.2": "2.2"})
    taught, asked = (
        [(each.text, wanted[each.code]) for each in names(count, seed) if each.code in wanted]
        for count, seed in ((200, 0), (50, 1))
    )
    model = classifier.train(
        [*taught, *([] if name == "lexicon" else [("Пюпитр", "1.4")])], OFFICE, method=name
    )
    assert model.method.score(*zip(*asked, strict=True)) >= 0.9
    for found in model.classify(["Пюпитр складной", "Шкаф или стол", *(text for text, _ in asked)]):
        assert "1.4" not in found.codes
        assert not found.ancestor or OFFICE[found.ancestor[0]] in OFFICE.lineage(found.code)
