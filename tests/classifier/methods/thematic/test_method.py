import io
import json

import numpy as np
import pytest
from django.template.loader import render_to_string

import classifier
from classifier import Example, Hierarchy, InputError, Node
from classifier.dictionary import Entry, Kind
from classifier.examples import TrainingSet
from classifier.methods.base import Context
from classifier.methods.thematic import Thematic
from classifier.methods.thematic.parameters import USUAL
from tests.classifier.words.entries import own, synonym

HIERARCHY = Hierarchy(
    [
        Node("1", "Мебель"),
        Node("1.1", "Столы", "1"),
        Node("1.2", "Шкафы", "1"),
        Node("1.3", "Кресла", "1"),
        Node("2", "Техника"),
        Node("2.1", "Компьютеры", "2"),
        Node("2.2", "Принтеры", "2"),
        Node("2.3", "Холодильники", "2"),
    ]
)
NAMES = {
    "1.1": ["Стол для заседаний дубовый", "Стол письменный", "Стол для принтера"],
    "1.2": ["Шкаф для одежды", "Шкаф книжный дубовый", "Шкаф низкий"],
    "2.1": ["Ноутбук игровой", "Ноутбук офисный", "Компьютер настольный"],
    "2.2": ["Принтер лазерный", "Многофункциональное устройство"],
}
EXAMPLES = [Example(name, code) for code, names in NAMES.items() for name in names]


def trained(dictionaries=(), examples=EXAMPLES, method="thematic"):
    model, file = (
        classifier.train(examples, HIERARCHY, method=method, dictionaries=dictionaries),
        io.BytesIO(),
    )
    model.save(file)
    file.seek(0)
    return classifier.load(file)


def code_of(text, *arguments, **options):
    return trained(*arguments, **options).classify([text])[0].code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Столы дубовые", "1.1"),
        ("Принтер для стола", "2.2"),
        ("Стол под принтер", "1.1"),
        ("Кресло кожаное", "1.3"),
    ],
)
def test_the_core_decides(text, code):
    assert code_of(text) == code


@pytest.mark.parametrize(
    ("entries", "text", "code"),
    [
        ([synonym("лэптоп", "ноутбук")], "Лэптопы Dell", "2.1"),
        ([synonym("лэптоп", "портативка"), synonym("портативка", "ноутбук")], "Лэптоп", "2.1"),
        ([Entry(Kind.ABBREVIATION, "МФУ", ("многофункциональное устройство",))], "МФУ Kyocera", "2.2"),
        ([Entry(Kind.EXPLANATORY, "гардероб", definition="высокий шкаф")], "Гардероб", "1.2"),
        (
            [Entry(Kind.EXPLANATORY, word, topics=("печать",)) for word in ("ризограф", "принтер")],
            "Ризограф",
            "2.2",
        ),
    ],
)
def test_a_dictionary_brings_in_a_word_of_no_example(entries, text, code):
    assert code_of(text) != code
    assert code_of(text, own(*entries)) == code


def test_a_common_root_does_too_unless_switched_off():
    assert code_of("Камера холодильная") == "2.3"
    assert code_of("Камера холодильная", method="thematic:roots=false") != "2.3"


@pytest.mark.parametrize(("votes", "code"), [(3, "1.1"), (0.3, "1.2")])
def test_a_collision_supports_each_code_by_its_votes(votes, code):
    examples = [Example("Тумба выкатная", "1.1", votes), Example("Тумба выкатная", "1.2")]
    prediction = trained(examples=examples).classify(["Тумбы выкатные"])[0]
    assert (prediction.code, set(prediction.codes[:2])) == (code, {"1.1", "1.2"})


def test_an_answer_does_not_depend_on_the_other_texts():
    method = trained(own(synonym("рефрижератор", "холодильня"))).method
    texts = ["Рефрижератор", "Холодильня", "Столик дубовый", "Шкафчик", "???"]
    alone = np.vstack([method.scores([text]).toarray() for text in texts])
    assert method.scores(texts).toarray() == pytest.approx(alone)


@pytest.mark.parametrize("beam", [1, 24])
def test_pruned_search_gives_the_exhaustive_answer_and_score(beam):
    texts = [
        "Стол книжный",
        "Шкаф дубовый",
        "Ноутбук для одежды",
        "Принтер офисный",
        "Кресло низкое",
        "Устройство",
    ]
    pruned = trained(method=f"thematic:beam={beam}").method.scores(texts)
    exhaustive = trained(method="thematic:search=exhaustive").method.scores(texts)
    assert pruned.argmax(axis=1).tolist() == exhaustive.argmax(axis=1).tolist()
    assert pruned.max(axis=1).toarray() == pytest.approx(exhaustive.max(axis=1).toarray(), rel=1e-5)
    assert beam > 1 or pruned.nnz < exhaustive.nnz / 2


def test_pruning_seldom_changes_an_answer_on_real_names(shared):
    from benchmarks.coding_sets import examples_of, hierarchy_of

    hierarchy = hierarchy_of("assets")
    method = Thematic().fit_ranks(TrainingSet.of(examples_of("assets"), hierarchy), Context(hierarchy, "ru"))
    texts = sorted({example.text for example in examples_of("assets", "test")})
    pruned = method.predict(texts)
    assert np.mean(pruned == method.set_params(search="exhaustive").predict(texts)) > 0.9


def test_tuning_lowers_the_cores_weight_where_satellites_decide():
    random, heads = (
        np.random.default_rng(0),
        ["стол", "шкаф", "стул", "диван", "сейф", "ящик", "комод", "буфет"],
    )
    rows = [
        (f"{random.choice(heads)} {kind} {1000 + row}", str(kind))
        for row in range(240)
        for kind in [row % 40 + 1]
    ]
    assert Thematic().fit(*zip(*rows, strict=True)).settings_.core_weight < USUAL.core_weight
    assert Thematic(core_weight=3, decay=0.3).fit(*zip(*rows, strict=True)).settings_[::3] == (0.3, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("decay=1.5", "decay"),
        ("decay=0.6,threshold=0.3", "below half"),
        ("core_weight=0.5", "core_weight"),
        ("beam=0", "beam"),
    ],
)
def test_impossible_settings_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        trained(method=f"thematic:{options}")


def test_the_explanation_holds_both_trees_and_the_chains_between_them():
    dictionaries = own(synonym("парта", "столик", strength=0.8), synonym("столик", "стол"))
    explanation = trained(dictionaries, method="thematic:decay=0.9,roots=false").explain(
        "Парта дубовая для заседания <b>1", "1.1"
    )
    details = json.loads(json.dumps(explanation.details))
    assert details["example"] == explanation.precedents[0].text == "Стол для заседаний дубовый"
    assert details["likeness"] == pytest.approx(explanation.precedents[0].similarity, abs=1e-3)
    assert [(row["word"], row["is_core"], row["is_matched"]) for row in details["trees"]["text"]] == [
        ("Парта", True, True),
        ("дубовая", False, True),
        ("заседания", False, True),
        ("1", False, False),
    ]
    assert [(pair["word"], pair["other"], pair["closeness"]) for pair in details["pairs"]] == [
        ("Парта", "Стол", 0.4),
        ("дубовая", "дубовый", 1),
        ("заседания", "заседаний", 1),
    ]
    assert [step["word"] for step in details["pairs"][0]["chain"]] == ["столик", "стол"]

    page = render_to_string("explanations/thematic.html", {"explanation": explanation})
    assert page.count('class="pair') == 3
    assert page.count("<rect") == 7
    assert "→ столик" in page


def test_a_code_with_no_example_is_explained_by_its_title():
    explanation = trained().explain("Кресло", "1.3")
    assert (explanation.precedents, explanation.title_match) == ([], pytest.approx(1))
    assert (explanation.details["example"], explanation.details["is_title"]) == ("Кресла", True)
