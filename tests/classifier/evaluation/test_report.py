import json

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from classifier import Example, Hierarchy, InputError, Node
from classifier.evaluation import Experiment, Protocol, build_report, evaluate, report_sheets, sweep
from tests.classifier.evaluation.scripted import first_word, scripted
from tests.classifier.methods.reviews import columns, reviews


def result_of(examples, answer, hierarchy=None, **protocol):
    experiment = Experiment(examples, hierarchy, Protocol(**protocol))
    return build_report(experiment, scripted(experiment, "svm", answer))["methods"][0]


def test_figures_equal_the_reference():
    random = np.random.default_rng(0)
    given, said = random.choice(list("abc"), 200), random.choice(list("abcd"), 200)
    examples = [Example(f"{said[n]} {n}", given[n]) for n in range(200)]
    result = result_of(examples, first_word, Hierarchy.flat("abcde"))
    # «d» is predicted but never given, so it is no code to average over.
    expected = precision_recall_fscore_support(given, said, labels=list("abc"), average="macro")[:3]
    assert [result[f"macro_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx(
        expected, abs=1e-6
    )
    assert result["accuracy"] == pytest.approx((given == said).mean())
    assert result["confusion"]["rows"] == [[sum((given == g) & (said == s)) for s in "abcd"] for g in "abcd"]


@pytest.mark.parametrize(("scoring", "accuracy"), [("soft", 1), ("strict", (1 + 0.25) / 2)])
def test_a_collision_is_scored_softly_or_by_its_votes(scoring, accuracy):
    examples = [Example("a plain", "a"), Example("a disputed", "a"), *[Example("a disputed", "b")] * 3]
    assert result_of(examples, first_word, folds=2, scoring=scoring)["accuracy"] == accuracy


def test_the_interval_is_binomial_for_independent_texts_and_wider_for_groups():
    examples = [
        Example(f"{'ab'[n % 2] if n >= 200 else 'c'} {n}", "ab"[n % 2], group=str(n // 100))
        for n in range(1000)
    ]
    low, high = result_of(examples, first_word)["intervals"]["accuracy"]
    assert (low, high) == pytest.approx((0.775, 0.825), abs=0.006)
    # Eight groups of ten are right: the standard error is √(0.8·0.2/9), and t is 2.262.
    assert result_of(examples, first_word, by_group=True)["intervals"]["accuracy"] == pytest.approx(
        [0.498, 1], abs=1e-3
    )


def test_a_few_right_answers_do_not_look_sure():
    examples = [Example(f"{'ab'[n % 2]} {n}", "ab"[n % 2]) for n in range(10)]
    assert result_of(examples, first_word)["intervals"]["accuracy"] == pytest.approx([0.722, 1], abs=1e-3)


def test_halves_report_their_spread_and_the_most_missed():
    examples = [Example(f"{'ab'[n % 2]} {n}", "ab"[n % 2]) for n in range(39)] + [Example("a liar", "b")]
    result = result_of(examples, first_word, repeats=30)
    [miss] = result["missed"]
    assert (miss["text"], miss["given"][0]["code"], miss["predicted"]["code"]) == ("a liar", "b", "a")
    assert miss["missed"] == miss["tested"] == result["splits"].count(0.95)
    assert result["accuracy"] == pytest.approx(1 - miss["missed"] / 600, abs=1e-6)
    assert result["sd"] == pytest.approx(np.std(result["splits"], ddof=1))
    assert result["mean_interval"][1] - result["accuracy"] == pytest.approx(
        2.045 * result["sd"] / 30**0.5, rel=1e-3
    )


def test_each_method_is_compared_with_the_best():
    experiment = Experiment([Example(f"{'ab'[n % 2]} {n}", "ab"[n % 2]) for n in range(100)])
    answers = {
        "bayes": lambda text: "a",
        "svm": first_word,
        "kelm": lambda text: None if text == "a 0" else first_word(text),
    }
    report = build_report(
        experiment, [o for m, answer in answers.items() for o in scripted(experiment, m, answer)]
    )
    far, best, near = (result["against_best"] for result in report["methods"])
    assert (report["best"], best) == ("svm", None)
    assert (far["difference"], far["losses"], far["wins"], far["significant"]) == (-0.5, 50, 0, True)
    assert (near["difference"], near["significant"]) == (-0.01, False)
    assert near["p_value"] == pytest.approx(0.32, abs=0.005)  # a paired t of 1


def test_many_codes_are_shown_by_branch():
    leaves = [Node(f"{n % 6}.{n}", "", str(n % 6)) for n in range(300)]
    tree = Hierarchy([Node(str(n), f"Branch {n}") for n in range(6)] + leaves)
    result = result_of(
        [Example(f"text {n}", leaf.code) for n, leaf in enumerate(leaves)], lambda _: "0.0", tree
    )
    assert result["confusion"]["level"] == 1
    assert result["confusion"]["rows"] == [[50, 0, 0, 0, 0, 0]] * 6


def test_many_flat_codes_are_shown_by_their_errors():
    examples = [Example(f"{n} text", str(n)) for n in range(300)] + [
        Example(f"77 x{n}", "99") for n in range(5)
    ]
    result = result_of(examples, first_word)
    codes = [label["code"] for label in result["confusion"]["labels"]]
    assert (len(codes), codes[-1], np.sum(result["confusion"]["rows"])) == (20, "", 305)
    assert result["confusion"]["rows"][codes.index("99")][codes.index("77")] == 5
    assert [(p["given"]["code"], p["predicted"]["code"], p["texts"]) for p in result["confused"]] == [
        ("99", "77", 5)
    ]


def test_an_experiment_resumes_from_json_and_survives_a_refusal():
    first, second = Experiment(columns()), Experiment(columns())
    steps = first.steps(["bayes", "lexicon"])
    stored = json.loads(json.dumps([first.run(*step) for step in steps[:4]]))
    assert len(build_report(first, stored)["methods"][0]["splits"]) == 2
    report = json.loads(json.dumps(build_report(second, stored + [second.run(*step) for step in steps[4:]])))
    assert report["methods"][0]["splits"] == evaluate(first, ["bayes"])["methods"][0]["splits"]
    assert "two classes" in report_sheets(report)["Methods"][-1][1]
    with pytest.raises(InputError, match="examples changed"):
        build_report(Experiment(columns(seed=1)), stored)


def test_selection_sees_no_test_text():
    # Words chosen on all the texts would find these random codes predictable.
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in random.integers(0, 1500, 60)) for _ in range(120)]
    experiment = Experiment(Example(text, "ab"[n % 2]) for n, text in enumerate(texts))
    assert evaluate(experiment, ["kelm:kernel=linear,features=100"])["methods"][0]["accuracy"] < 0.62


def test_a_swept_setting_makes_a_curve():
    methods = sweep("bayes:smoothing=1,features=5", "features", [12, 1])
    assert methods == ["bayes:smoothing=1,features=12", "bayes:smoothing=1,features=1"]
    report = evaluate(Experiment(reviews()), [*methods, "svm"])
    [curve] = report["curves"]
    assert (curve["method"], curve["option"]) == ("bayes:smoothing=1", "features")
    few, many = curve["points"]
    assert (few["value"], many["value"], many["accuracy"]) == (1, 12, 1)
    assert few["accuracy"] < 0.9
    assert report_sheets(report, str.upper)["SWEPT SETTINGS"][2][:4] == [
        "bayes:smoothing=1",
        "features",
        12,
        1,
    ]
