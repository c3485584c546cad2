import io

import pytest

import classifier
from classifier import Condition, Hierarchy, Node, Record, Rule
from classifier.rules.proposals import propose_rules
from classifier.status import TextLabels
from tests.classifier.office import OFFICE, names

NEW, TAUGHT = "Стол белый Nord 1", names(1)[0].text
DESKS = [Condition("has", "стол|парта")]


def answers(model, records, **options):
    return [(each.code, each.status) for each in model.classify(records, **options)]


def test_a_rule_outranks_labels_and_the_model_but_not_a_person(office_model):
    model = office_model.with_rules([Rule("give", "3.1", DESKS, "Order 12")])
    assert answers(office_model, [NEW, TAUGHT]) == [("1.1", "auto"), ("1.1", "known")]
    assert answers(model, [NEW, TAUGHT, ""]) == [("3.1", "rule"), ("3.1", "rule"), ("", "empty")]
    assert [(rule.name, rule.note) for rule in model.classify([NEW])[0].rules] == [("1", "Order 12")]
    decided = {"стол": TextLabels(votes=(("1.2", 1),), accepted=("1.2",))}
    assert model.classify(["Стол"], decided)[0].rules == ()
    assert answers(model, ["Стол"], labels=decided) == [("1.2", "decided")]


def test_names_that_the_method_is_spared_change_nothing_for_the_others(office_model, monkeypatch):
    monkeypatch.setattr("classifier.model.BATCH", 10)
    monkeypatch.setattr("classifier.proof.survey.SAMPLE", 40)
    texts = [each.text for each in names(150, seed=3)] + [f"Стол {at}" for at in range(30)]
    model = office_model.with_rules([Rule("give", "3.1", DESKS)])
    assert answers(model, texts) == [
        ("3.1", "rule") if text.split()[0] in ("Стол", "Парта") else free
        for text, free in zip(texts, answers(office_model, texts), strict=True)
    ]


def test_review_is_never_automatic(office_model):
    model = office_model.with_rules([Rule("review", (), DESKS)])
    assert answers(model, [NEW, TAUGHT]) == [("1.1", "review")] * 2


def test_a_forbidden_favourite_leaves_no_code_sure(office_model):
    for found in office_model.with_rules([Rule("never", "1")]).classify([NEW, TAUGHT]):
        assert found.status == "review" and len(found.codes) > 2
        assert not any(code.startswith("1") for code in found.codes)


def test_a_limit_that_leaves_nothing(office_model):
    model = office_model.with_rules([Rule("within", "1"), Rule("within", "2")])
    assert answers(model, [NEW, TAUGHT]) == [("", "review")] * 2


@pytest.mark.parametrize("method", ["default", "bayes"])
def test_limits_apply_before_the_candidates_are_cut(method):
    nodes = [Node(f"a{at}", f"Steel bolt {at}") for at in range(80)]
    nodes += [Node("b", "Fruit"), Node("b1", "Pears", "b"), Node("b2", "Plums", "b")]
    examples = [(node.title, node.code) for node in nodes]
    model = classifier.train(examples, Hierarchy(nodes), method=method, language="en")
    free = model.classify(["Steel bolts"])[0]
    within = Rule("within", "b", [Condition("is", "10", "account")])
    limited, other = model.with_rules([within]).classify(
        [Record("Steel bolts", {"Account": 10}), "Steel bolts"]
    )
    assert set(limited.codes) == {"b", "b1", "b2"} and other.codes == free.codes


def test_rules_travel_in_the_model_file(office_model):
    rules = [Rule("give", "3.1", [*DESKS, Condition("between", "..100", "price")]), Rule("never", "2.2")]
    model, file = office_model.with_rules(rules), io.BytesIO()
    model.save(file)
    records = [{"text": text, "price": price} for text in ("Столы", "Принтер") for price in (5, 500)]
    found = classifier.load(file).classify(records)
    assert found == model.classify(records)
    assert [each.status == "rule" for each in found] == [True, False, False, False]


def test_an_unknown_code_is_refused(office_model):
    with pytest.raises(classifier.InputError, match="9 is not in the rubricator"):
        office_model.with_rules([Rule("never", "9")])


def test_only_what_every_answer_bears_out_is_proposed():
    def many(name, code, count=5):
        return [(f"{name} {at}", code) for at in range(count)]

    answered = [*many("шкаф", "1.3"), ("ключ от шкафа", "2"), *many("белый стол", "1.1")]
    answered += [*many("стул", "1.2"), ("стул детский", "1.1"), *many("принтер", "2.2", 4)]
    waiting = ["шкаф узкий", "шкафы", "дверь шкафа", "столы", "стул", "принтер"]
    found = propose_rules(answered, waiting, OFFICE, "ru")
    assert [(each.word, each.rule.codes, each.answered, each.waiting) for each in found] == [
        ("шкаф", ("1.3",), 5, 2),
        ("стол", ("1.1",), 5, 1),
    ]
