import numpy as np
import pytest

import classifier
from classifier import Dictionary, Entry, Example, InputError
from classifier.dictionary import Kind, Polarity
from classifier.methods.lexicon.candidates import list_candidates, relevance_frequency
from tests.classifier.methods.reviews import BLAME, PRAISE, reviews


def weights(model):
    return {word["word"]: word["weight"] for word in model.report["words"]}


def sentiment(**polarities):
    return Dictionary(
        "picked", tuple(Entry(Kind.SENTIMENT, word, polarity=p) for word, p in polarities.items())
    )


@pytest.mark.parametrize(("inside", "outside", "expected"), [(6, 0, 3), (6, 1, 3), (6, 3, 2), (0, 9, 1)])
def test_relevance_frequency(inside, outside, expected):
    assert relevance_frequency(inside, outside) == expected


def test_candidates_are_the_words_of_one_side():
    listed = list_candidates(reviews(), limit=6)
    assert {c.word for c in listed if (c.polarity, c.code) == (Polarity.POSITIVE, "good")} == set(PRAISE)
    assert {c.word for c in listed if (c.polarity, c.code) == (Polarity.NEGATIVE, "bad")} == set(BLAME)
    assert all(c.outside == 0 and c.relevance == pytest.approx(np.log2(2 + c.inside)) for c in listed)


def test_a_word_of_one_group_yields_to_a_word_of_many():
    examples = [Example(f"Штирлиц {n}", "good", group="one film") for n in range(9)]
    examples += [Example(f"восторг {n}", "good", group=f"film {n}") for n in range(6)]
    examples += [Example(f"тоска {n}", "bad", group=f"film {n}") for n in range(15)]
    assert list_candidates(examples, limit=1)[0].word == "восторг"


@pytest.mark.parametrize(("good", "bad"), [("1", "2"), ("2", "1")])
def test_the_positive_class_is_found_by_its_words(good, bad):
    examples = [e._replace(code=good if e.code == "good" else bad) for e in reviews()]
    assert classifier.train(examples, method="lexicon:weighting=ones").report["positive"] == good


def test_an_experts_picking_replaces_the_unattended_one():
    picked = sentiment(яркая=Polarity.POSITIVE, нудные=Polarity.NEGATIVE, жутко=Polarity.AMPLIFIER)
    model = classifier.train(reviews(), method="lexicon:weighting=ones", dictionaries=[picked])
    assert model.report["picked"] == "dictionary"
    assert weights(model).keys() == {"яркий", "нудный", "жутко", "не", "ни", "ничего"}


@pytest.mark.parametrize(("weighting", "expected"), [("ones", 1), ("rf", 2), ("idf", np.log(7 / 3))])
def test_fixed_weightings(weighting, expected):
    good, bad = ["яркий день", "яркий свет", "кино"], ["яркий бред", "тоска", "мрак"]
    examples = [(text, "good") for text in good] + [(text, "bad") for text in bad]
    picked = sentiment(яркий=Polarity.POSITIVE)
    model = classifier.train(examples, method=f"lexicon:weighting={weighting}", dictionaries=[picked])
    assert weights(model)["яркий"] == pytest.approx(expected, abs=1e-3)


def test_evolution_is_seeded_and_reported():
    first, again, other = (
        classifier.train(reviews(), method=f"lexicon:generations=15,seed={s}") for s in (1, 1, 2)
    )
    assert weights(first) == weights(again) != weights(other)
    assert len(first.report["fitness"]["best"]) == len(first.report["fitness"]["mean"]) == 15


def test_explanation_marks_each_word_with_what_acts_on_it():
    model = classifier.train(reviews(), method="lexicon:weighting=ones")
    explanation = model.explain("Он Очень яркий; но, увы, не добрый и скучный.", "good")
    marked = [(word.word, word.weight) for word in explanation.words]
    assert marked == [("Очень яркий", 1.5), ("не добрый", -1), ("скучный", -explanation.details["k"])]
    assert (explanation.details["positive"], explanation.details["negative"]) == (0.5, 1)


def test_explanation_keeps_its_place_where_case_changes_the_cutting_of_chinese():
    model = classifier.train([("不错", "good"), ("失望", "bad")], method="lexicon:weighting=ones")
    [marked] = model.explain("T恤和T恤 不错", "good").words
    assert (marked.word, marked.start) == ("不错", 6)


def test_a_text_with_no_sentiment_is_not_positive():
    assert classifier.train(reviews(), method="lexicon:weighting=ones").classify(["ну"])[0].code == "bad"


def test_three_classes_are_refused():
    with pytest.raises(InputError, match=r"two classes.* have 3 \(bad, good, so-so\)"):
        classifier.train([*reviews(), Example("сойдет", "so-so")], method="lexicon")


def test_an_unknown_positive_class_is_refused():
    with pytest.raises(InputError, match="bad or good, not great"):
        classifier.train(reviews(), method="lexicon:positive=great")


def test_an_experts_words_outweigh_a_misleading_class_name():
    examples = [e._replace(code="negative test" if e.code == "good" else "positive test") for e in reviews()]
    picked = sentiment(яркий=Polarity.POSITIVE)
    model = classifier.train(examples, method="lexicon:weighting=ones", dictionaries=[picked])
    assert model.report["positive"] == "negative test"


def test_a_language_needs_no_list_of_modifiers():
    words = {"good": "wunderbar", "bad": "langweilig"}
    examples = [(f"Der Film {n} ist {word}", code) for code, word in words.items() for n in range(12)]
    model = classifier.train(examples, method="lexicon", language="de")
    assert model.classify(["Das Buch ist langweilig"])[0].code == "bad"
