import random
import shutil
import subprocess
import sys

import pytest

import classifier
from benchmarks import coding_sets
from classifier import InputError
from tests.encoders import MEANINGS, THINGS, save_encoder, watch_encoding

UNSEEN = ["Divan", "Notebook", "Van", "Chandelier"]
TRAITS = [f"{a}{b}x" for a in "bcdfgh" for b in "aeiou"]
EXAMPLES = [(f"{trait} {words[1]}", str(n)) for n, words in enumerate(MEANINGS, 1) for trait in TRAITS]


@pytest.fixture
def folder(tmp_path):
    return save_encoder(tmp_path / "tiny")


def codes(model, texts=UNSEEN):
    return [each.code for each in model.classify(texts)]


@pytest.mark.parametrize("examples", [[], EXAMPLES[::30], EXAMPLES[::5]])
def test_it_codes_words_that_spelling_cannot(folder, examples):
    assert codes(classifier.train(examples, THINGS)) != ["1", "2", "3", "4"]
    assert codes(classifier.train(examples, THINGS, encoder=folder)) == ["1", "2", "3", "4"]


def test_it_works_without_titles_and_never_proposes_a_retired_code(folder):
    assert codes(classifier.train(EXAMPLES[::10], encoder=folder)) == ["1", "2", "3", "4"]
    retired = classifier.Hierarchy([*THINGS, classifier.Node("5", "Divan", retired=True)])
    positions = classifier.train([], retired, encoder=folder).method.rank(["Divan"], 12).positions
    assert sorted(positions[0]) == [-1] * 8 + [0, 1, 2, 3]


def test_an_example_of_like_meaning_is_a_precedent(folder):
    model = classifier.train([("Couch", "1"), ("Lorry", "3")], THINGS, encoder=folder)
    found = model.explain("Divan").precedents
    assert [(each.text, each.code) for each in found] == [("Couch", "1")]
    assert model.method.precedents_of(["Divan", "Divan"], ["1", "3"]) == [found, []]


def test_only_names_in_doubt_are_encoded(folder, monkeypatch):
    model = classifier.train(EXAMPLES[::2], THINGS, encoder=folder)
    asked = watch_encoding(monkeypatch)
    assert codes(model, ["red sofa", "Divan"]) == ["1", "1"]
    assert asked == ["divan"]


def test_without_a_gain_it_is_switched_off_and_no_longer_needed(folder, tmp_path):
    model = classifier.train(EXAMPLES, THINGS, encoder=folder)
    assert model.report["encoder"] == {
        "name": str(folder), "used": False, "texts": 120, "top1_without": 1, "top1_with": 1,
    }  # fmt: skip
    model.save(tmp_path / "model")
    shutil.rmtree(folder)
    assert classifier.load(tmp_path / "model").classify(UNSEEN) == model.classify(UNSEEN)


def test_held_out_texts_do_not_find_themselves(tmp_path):
    words = ["".join(random.Random(n).choices("abcdefghijklmnop", k=8)) for n in range(200)]
    folder = save_encoder(tmp_path, [[word] for word in words])
    model = classifier.train([(word, str(n % 4 + 1)) for n, word in enumerate(words)], THINGS, encoder=folder)
    assert model.report["encoder"]["top1_with"] < 0.4
    assert model.threshold is None


def test_a_model_file_needs_its_own_encoder(folder, tmp_path):
    model, file = classifier.train(EXAMPLES[::5], THINGS, encoder=folder), tmp_path / "model"
    model.save(file)
    assert classifier.load(file).classify(UNSEEN) == model.classify(UNSEEN)
    moved = folder.rename(tmp_path / "moved")
    with pytest.raises(InputError, match="tiny is not on this machine"):
        classifier.load(file).classify(["sofa"])
    assert classifier.load(file, moved).classify(UNSEEN) == model.classify(UNSEEN)
    with pytest.raises(InputError, match="not the one that the model was trained with"):
        classifier.load(file, save_encoder(tmp_path / "other", seed=1)).classify(["sofa"])


def test_auto_has_none_for_some_languages_and_other_methods_refuse_one(folder):
    model = classifier.train([("Стол", "1"), ("Стул", "2")], encoder="auto")
    assert model.report["encoder"] == {"name": None, "used": False}
    with pytest.raises(InputError, match="Only the default method"):
        classifier.train(EXAMPLES, method="bayes", encoder=folder)


def test_the_default_loads_none_of_its_libraries():
    script = (
        "import sys, classifier; classifier.train([('sofa', '1'), ('van', '2')]).classify(['car']);"
        "print({'onnxruntime', 'tokenizers', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_recommended_encoder_gains_on_naics_whatever_the_batch(shared):
    hierarchy, asked = coding_sets.hierarchy_of("naics"), coding_sets.examples_of("naics", "test")[::10]
    texts = [each.text for each in asked]
    plain, model = (classifier.train([], hierarchy, encoder=encoder) for encoder in (None, "auto"))
    found = model.classify(texts)
    before, after = (
        sum(each.code in answer.codes for each, answer in zip(asked, answers, strict=True)) / len(asked)
        for answers in (plain.classify(texts), found)
    )
    assert after > before + 0.07
    assert [model.classify([text])[0] for text in texts[:20]] == found[:20]
