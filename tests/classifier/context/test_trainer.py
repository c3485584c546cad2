import io

import pytest

import classifier
from classifier import Record
from classifier.context.findings import Finding
from tests.classifier.office import OFFICE, SUPPLIERS, names, purchases

EXAMPLES, NEW = purchases(500), purchases(150, seed=1)
RECORDS = [Record(each.text, each.context) for each in NEW]


def verdicts(model):
    return {found["column"]: found["verdict"] for found in model.report["context"]["columns"]}


def with_column(name, cell_of):
    return [each._replace(context={name: cell_of(each)}) for each in EXAMPLES]


@pytest.fixture(scope="module")
def model():
    return classifier.train(EXAMPLES, OFFICE)


@pytest.fixture(scope="module")
def by_name():
    return classifier.train(EXAMPLES, OFFICE, context_columns=[])


def test_the_supplier_tells_what_a_vague_name_means(model, by_name):
    def right(answers):
        return sum(answer.code == each.code for answer, each in zip(answers, NEW, strict=True))

    assert verdicts(model) == {"Поставщик": "helps", "Комната": "useless"} and model.columns == ("Поставщик",)
    assert right(model.classify(RECORDS)) == len(NEW) and right(by_name.classify(RECORDS)) < 0.8 * len(NEW)


def test_without_its_columns_it_answers_as_a_model_without_context(model, by_name):
    texts = [each.text for each in NEW]
    assert model.classify(texts) == by_name.classify(texts)


def test_it_is_saved_whole_and_a_row_does_not_depend_on_its_batch(model):
    model.save(file := io.BytesIO())
    answers = model.classify(RECORDS)
    assert classifier.load(file).classify(RECORDS) == answers
    assert [model.classify([record])[0].codes for record in RECORDS[:9]] == [
        each.codes for each in answers[:9]
    ]


def test_the_explanation_names_the_cell_that_weighed(model):
    record = Record("Изделие", {"поставщик": "Печать", "Комната": "7"})
    [cell] = model.explain(record).context
    assert (cell.column, cell.value) == ("Поставщик", "Печать") and cell.weight > 1
    assert cell.examples / 2 < cell.with_code < cell.examples
    assert model.explain(record, "1.1").context[0].weight < 0


def test_a_random_column_changes_nothing(by_name):
    model = classifier.train(EXAMPLES, OFFICE, context_columns=["Комната", "Счёт"])
    assert verdicts(model) == {"Комната": "useless", "Счёт": "empty"}
    assert model.classify(RECORDS) == by_name.classify(RECORDS)


@pytest.mark.parametrize(
    ("cell_of", "verdict"),
    [
        (lambda each: each.code, "repeats"),
        (lambda each: f"{each.code} — {OFFICE[each.code].title.upper()}", "repeats"),
        (lambda each: SUPPLIERS[each.code], "gives_away"),
    ],
)
def test_a_column_that_repeats_the_answer_is_reported(cell_of, verdict):
    model = classifier.train(with_column("Group", cell_of), OFFICE)
    assert verdicts(model) == {"Group": verdict} and bool(model.columns) == (verdict == "gives_away")


@pytest.mark.parametrize("examples", [[], names(5), names(100)])
def test_a_key_needs_no_labels(examples):
    key = [("14 302", "2.1"), ("16", "1"), ("17", "1.1"), ("17", "2.2"), ("18", "1.4"), ("19", "9")]
    model = classifier.train(examples, OFFICE, keys={"Old": key})
    asked = [("Зверь", "14302"), ("Шкаф", "16"), ("Принтеры", "17"), ("Шкаф", "18"), ("Шкаф", "19")]
    answers = model.classify([{"text": text, "old": old} for text, old in asked])
    assert [answer.code for answer in answers] == ["2.1", "1.3", "2.2", "1.3", "1.3"]
    assert model.explain({"text": "Зверь", "old": "14302"}).context[0].by_key


@pytest.mark.parametrize("method", ["bayes", "svm"])
def test_any_method_can_have_context(method):
    model = classifier.train(EXAMPLES, OFFICE, method=method, context_columns=["Поставщик"])
    assert model.classify([Record("Комплект", {"Поставщик": "Столяр"})])[0].code == "1.1"


@pytest.mark.parametrize(
    ("verdict", "gain", "suggested"),
    [("helps", 0.004, True), ("helps", -0.0007, False), ("gives_away", 0.2, False)],
)
def test_a_column_is_suggested_only_if_it_gets_more_codes_right(verdict, gain, suggested):
    finding = Finding("need", "category", verdict, gain)
    assert finding.used and finding.suggested == suggested == (str(finding.remark) == "It helps.")
