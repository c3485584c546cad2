import io
from dataclasses import replace

import pytest

import classifier
from classifier import Hierarchy, InputError, Record
from classifier.proof.coarse import check_coarseness, covers
from tests.classifier.office import OFFICE, names, purchases, strangers, vague_furniture

GROUPS = {"1.1": "4", "1.2": "4", "1.3": "5", "2.1": "2;3", "2.2": "2;3"}
RUBRICATOR = Hierarchy(replace(node, attributes={"group": GROUPS.get(node.code, "")}) for node in OFFICE)
FILE = [each.text for each in vague_furniture(60, seed=1) + names(60, seed=1)]


@pytest.fixture(scope="module")
def model():
    return classifier.train(names(300) + vague_furniture(200), RUBRICATOR)


def answers(model, coarseness, texts=FILE):
    file = io.BytesIO()
    replace(model, coarseness=coarseness).save(file)
    return [(each.status, each.code) for each in classifier.load(file).classify(texts)]


def test_a_sure_group_is_partial_only_when_asked_for(model):
    exact, coarse = answers(model, ""), answers(model, "level:1")
    doubtful = [row for row in range(60) if exact[row][0] == "review"]
    assert len(doubtful) > 50 and "partial" not in dict(exact)
    assert {coarse[row] for row in doubtful} == {("partial", "1")}
    assert [each for each in coarse if each[0] == "auto"] == [each for each in exact if each[0] == "auto"]


def test_a_sure_attribute_comes_with_a_code_that_has_it(model):
    partial = [code for status, code in answers(model, "attribute:group")[:60] if status == "partial"]
    assert len(partial) > 50 and set(partial) <= {"1.1", "1.2"}


def test_it_stands_under_the_same_proof(model):
    assert {status for status, _ in answers(model, "level:1", FILE + strangers(600))} == {"review"}
    assert "partial" not in dict(answers(replace(model, least_threshold=1.01), "level:1"))


@pytest.mark.parametrize(
    ("coarseness", "answer", "code", "right"),
    [
        ("level:1", "1", "1.3", True),
        ("level:1", "1", "2.1", False),
        ("attribute:group", "1.1", "1.2", True),
        ("attribute:group", "1.1", "1.3", False),
    ],
)
def test_when_a_coarse_answer_is_right(coarseness, answer, code, right):
    assert covers(coarseness, RUBRICATOR, answer, code) is right


def test_a_wrong_choice_is_told_the_right_ones():
    with pytest.raises(InputError, match="level:1, attribute:group"):
        check_coarseness("level:2", RUBRICATOR)


def test_it_leaves_the_examples_own_names_their_codes_where_context_counts():
    examples = names(300) + vague_furniture(200) + purchases(300)
    model = classifier.train(examples, RUBRICATOR)
    taught = [Record(each.text, each.context) for each in purchases(300)]
    texts = taught + FILE * 3
    exact, coarse = answers(model, "", texts), answers(model, "level:1", texts)
    assert model.columns and "partial" in dict(coarse)
    assert coarse[: len(taught)] == exact[: len(taught)]
