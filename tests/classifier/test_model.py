import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

import classifier
from classifier import Example, Hierarchy, InputError, Node, Status
from classifier.examples import TrainingSet
from classifier.methods.base import Ranking
from classifier.model import sure_ancestors
from tests.classifier.office import OFFICE, names


def test_five_lines_of_python(tmp_path):
    classifier.train([("Office chair", "31.01"), ("Laptop", "26.20")]).save(tmp_path / "model.keta")
    found = classifier.load(tmp_path / "model.keta").classify(["Folding chair", "Gaming laptops"])
    assert [prediction.code for prediction in found] == ["31.01", "26.20"]


def test_importing_the_package_loads_no_numpy():
    program = "import sys; from classifier import InputError, Status; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_statuses(office_model):
    labelled = names(1)[0].text
    found = office_model.classify([f"  {labelled.upper()} ", "Шкаф серый Nord 77", "ывапр олдж", " \t"])
    assert [prediction.status for prediction in found] == ["known", "auto", "review", "empty"]
    assert [prediction.code for prediction in found[:2]] == ["1.1", "1.3"]
    assert (found[0].confidence, found[3].code, found[3].confidence) == (1, "", 0)
    assert len(set(found[0].codes)) == 5


def test_disputed_and_retired_labels_are_not_known():
    examples = [("Тумба", "1.1"), ("тумба", "1.3"), ("Тумба", "1.3"), ("Пюпитр", "1.4"), ("Стул", "1.2")]
    disputed, retired, agreed = classifier.train(examples, OFFICE).classify(["Тумба", "Пюпитр", "Стул"])
    assert (disputed.status, disputed.codes[:2]) == (Status.REVIEW, ("1.3", "1.1"))
    assert retired.status == Status.REVIEW and "1.4" not in retired.codes
    assert agreed.status == Status.KNOWN


@pytest.mark.parametrize("examples", [0, 10, 40])
def test_nothing_is_auto_on_thin_evidence(examples):
    model = classifier.train(names(examples), OFFICE)
    assert model.threshold is None
    assert {found.status for found in model.classify(name.text for name in names(20, seed=1))} == {"review"}


def test_the_target_can_change_without_training(office_model):
    strict = replace(office_model)
    assert strict.classify(["Шкаф серый Nord 77"])[0].status == Status.AUTO
    strict.precision = 0.999
    assert strict.classify(["Шкаф серый Nord 77"])[0].status == Status.REVIEW


@pytest.mark.parametrize(
    ("chances", "ancestor", "mass"),
    [
        ({"1.1": 0.5, "1.3": 0.42, "2.1": 0.05}, "1", 0.92),
        ({"1.1": 0.5, "2.1": 0.42, "1.3": 0.05}, None, None),
        ({"1.1": 0.93, "1.3": 0.05, "2.1": 0.01}, None, None),
        ({"3": 0.5, "3.1": 0.45, "2.1": 0.01}, "3", 0.95),
    ],
)
def test_a_sure_ancestor_is_offered_when_no_code_is_sure(chances, ancestor, mass):
    positions = [OFFICE.position[code] for code in chances]
    ranking = Ranking(np.array([[*positions, -1]]), np.array([[*chances.values(), 0]]))
    (found,), (found_mass,) = sure_ancestors(OFFICE, ranking, 0.9)
    assert found == OFFICE.position.get(ancestor, -1)
    assert ancestor is None or found_mass == pytest.approx(mass)


def test_streaming_does_not_wait_for_the_end(office_model, monkeypatch):
    monkeypatch.setattr("classifier.model.BATCH", 4)
    endless = (f"Принтер {number}" for number in count())
    assert [found.code for found in islice(office_model.stream(endless), 10)] == ["2.2"] * 10


def test_threads_share_a_model(office_model):
    batches = [[name.text for name in names(300, seed)] for seed in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(office_model.classify, batches)) == list(map(office_model.classify, batches))


def test_one_string_is_not_taken_for_its_letters(office_model):
    with pytest.raises(TypeError, match="list of texts"):
        office_model.classify("Стол")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "nothing to learn from"),
        ({"examples": [Example(" ", "1")]}, "nothing to learn from"),
        ({"examples": [("Стол", "9")], "hierarchy": OFFICE}, "9 is not in the rubricator"),
        ({"hierarchy": Hierarchy([Node("1", "Столы", retired=True)])}, "retired"),
        ({"hierarchy": OFFICE, "precision": 95}, "between 0 and 1"),
        ({"hierarchy": OFFICE, "language": "xx"}, "no language xx"),
        ({"hierarchy": OFFICE, "method": "magic"}, "no method magic"),
    ],
)
def test_training_refuses_with_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        classifier.train(**arguments)


@pytest.mark.parametrize("method", ["default", "bayes"])
def test_every_label_is_checked_though_only_some_are_held_out(method, monkeypatch):
    monkeypatch.setattr("classifier.methods.default.held_out.ENOUGH_CHECKED", 50)
    monkeypatch.setattr("classifier.methods.scoring.ENOUGH_HELD_OUT", 50)
    wrong = [Example(name.text, "2.2") for name in names(30, seed=5) if name.code == "1.3"]
    right = names(1500)
    model = classifier.train(right + wrong, OFFICE, method=method)
    beyond = {name.text for name in wrong} - set(model.evidence.texts)
    texts = TrainingSet.of(right + wrong, OFFICE).texts
    assert beyond <= {texts[row] for row in model.method.rechecked_.rows}
    disputed = [found for found in model.classify(beyond) if found.status == "review"]
    assert len(disputed) >= 3 and all(found.code == "2.2" and found.confidence <= 0.1 for found in disputed)
    assert {found.status for found in model.classify(name.text for name in right)} == {"known"}
