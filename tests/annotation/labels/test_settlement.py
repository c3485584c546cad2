import random

import pytest
from django.db.models import Count, Sum

from annotation.corpora.models import Item
from annotation.labels.cases import open_cases
from annotation.labels.models import TotalChange
from annotation.labels.settlement import dispute
from annotation.labels.totals import comparison_with_given, totals_by_state
from annotation.labels.undo import last_action, undo


def test_a_name_is_pending_then_in_review_then_auto(office):
    office.names("Стол", "СТОЛ ")
    assert (office.standing("стол"), office.case("стол").rows) == (("pending", None), 2)
    office.predict("стол", {"1.1": 0.6})
    assert office.standing("стол") == ("review", "1.1")
    office.predict("стол", {"1.3": 0.99}, sure=True)
    assert office.standing("стол") == ("auto", "1.3")


@pytest.mark.parametrize(
    ("codes", "standing", "confidence"),
    [(["1.1", "1.1"], ("known", "1.1"), 1), (["1.3", "1.1", "1.1", "1.1"], ("collision", "1.1"), 0.75)],
)
def test_labels_come_before_any_prediction(office, codes, standing, confidence):
    office.examples(*(("Стол", code) for code in codes))
    office.predict("Стол", {"2.1": 0.99}, sure=True)
    assert (office.standing("Стол"), office.case("Стол").confidence) == (standing, confidence)


def test_a_prediction_touches_neither_a_decision_nor_an_open_form(office):
    office.names("Стол")
    office.decide("Стол", "1.1")
    revision = office.case("Стол").revision
    office.predict("Стол", {"2.1": 0.99}, sure=True)
    assert (office.standing("Стол"), office.case("Стол").revision) == (("decided", "1.1"), revision)


def test_priority_is_the_rows_or_money_put_right_in_a_second(office):
    office.names(*["Стол"] * 4, "Шкаф")
    Item.objects.filter(text__name="Шкаф").update(amount=-5000)
    open_cases(office.project, [office.case("Шкаф").text_id])
    for name in ("Стол", "Шкаф"):
        office.predict(name, {"1.1": 0.8, "1.2": 0.05})
    # A fifth is wrong, and an answer takes 0.8 × 3 + 0.05 × 6 + 0.15 × 40 = 8.7 seconds.
    assert [office.case(name).priority for name in ("Стол", "Шкаф")] == [0.092, 115]


def test_a_dispute_reopens_a_file_label_but_only_lists_a_decision(office):
    office.examples(("Стол", "2.1"), ("Шкаф", "2.1"), ("Стул", "2.1"))
    office.decide("Шкаф", "2.1")
    office.rule("Стул", "2.1")
    names = ("Стол", "Шкаф", "Стул")
    dispute(office.project, {office.case(name).pk: (office.code("1.1").pk, 0.9) for name in names})
    found = [(office.case(name).state, office.case(name).conflict) for name in names]
    assert found == [("collision", "disputed"), ("decided", "disputed"), ("decided", "")]
    dispute(office.project, {})
    assert office.standing("Стол") == ("known", "2.1")


def test_codes_that_rows_came_with_are_compared(office):
    office.names("Стол", "Шкаф", "Шкаф", "Стул")
    Item.objects.exclude(text__name="Стул").update(given_code="1.1")
    open_cases(office.project, Item.objects.values_list("text_id", flat=True))
    for name, code in [("Стол", "1.1"), ("Шкаф", "1.3"), ("Стул", "1.2")]:
        office.predict(name, {code: 0.5})
    assert comparison_with_given(office.project) == {"same": (1, 1, 0), "differs": (1, 2, 0)}


def test_totals_equal_a_count_after_any_run_of_actions(office, monkeypatch):
    monkeypatch.setattr("annotation.labels.totals.FOLD_AFTER", 10)
    names, codes, choose = ["Стол", "Стул", "Шкаф", "Диван"], ["1.1", "1.2", "2"], random.Random(1).choice
    office.names(*names)
    steps = [
        lambda: office.names(choose(names)),
        lambda: office.examples((choose(names), choose(codes))),
        lambda: office.predict(choose(names), {choose(codes): 0.7}, sure=choose([True, False])),
        lambda: office.decide(choose(names), choose([*codes, None]), choose([office.anna, office.boris])),
        lambda: office.rule(choose(names), choose(codes)),
        lambda: (action := last_action(office.project, office.anna)) and undo(action, by=office.anna),
    ]
    for _ in range(60):
        choose(steps)()
        counted = office.project.cases.values_list("state").annotate(Count("id"), Sum("rows"))
        totals = totals_by_state(office.project)
        assert {(state, *each[:2]) for state, each in totals.items() if each.texts} == set(counted)
    assert TotalChange.objects.count() <= 10
