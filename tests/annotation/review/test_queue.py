from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.labels.settlement import revise
from annotation.review.leases import take
from annotation.review.models import Lease
from annotation.review.queue import bring_back_skipped, next_case, skip
from annotation.review.selection import Selection
from annotation.review.similar import similar_to


def next_name(office, user=None, order="gain", **selection):
    case = next_case(office.project, user or office.anna, Selection(**selection), order)
    return case and case.text.name


def work_through(office, queue_order="gain"):
    order = []
    while name := next_name(office, order=queue_order):
        office.decide(name, "1.1")
        order.append(name)
    return order


def test_what_puts_most_right_for_its_time_comes_first(office):
    office.names(*["Стол"] * 10, "Шкаф", "Диван", "Принтер", "Ваза")
    office.predict("Стол", {"1.1": 0.8})
    office.predict("Шкаф", {"1.1": 0.02, "1.2": 0.01})
    office.predict("Диван", {"1.1": 0.5, "1.2": 0.45})
    office.predict("Принтер", {"2.2": 0.99}, sure=True)
    assert work_through(office) == ["Стол", "Диван", "Шкаф", "Ваза"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("easiest", ["Ваза", "Стол белый", "Шкаф", "Стол дубовый"]),
        ("money", ["Шкаф", "Ваза", "Стол дубовый", "Стол белый"]),
        ("similar", ["Шкаф", "Стол дубовый", "Стол белый", "Ваза"]),
    ],
)
@pytest.mark.parametrize("long_queue", [0, 100])
def test_the_expert_chooses_the_order(office, order, expected, long_queue, monkeypatch):
    monkeypatch.setattr("annotation.review.queue.LONG_QUEUE", long_queue)
    monkeypatch.setattr("annotation.review.queue.HEAD", 1)
    names = {"Стол дубовый": (90, 0.3), "Стол белый": (1, 0.6), "Шкаф": (-500, 0.5), "Ваза": (100, 0.9)}
    office.names(*names, "Отложено")
    for name, (amount, confidence) in names.items():
        revise(office.project, {office.case(name).pk: {"amount": amount}})
        office.predict(name, {"1.1": confidence})
    skip(office.case("Отложено"), by=office.anna)
    assert work_through(office, order) == expected


def test_look_alikes_do_not_come_in_a_row(office):
    office.names(*[f"Стул тип {number}" for number in range(60)] * 3, "Шкаф", "Принтер")
    assert work_through(office)[:4] == ["Стул тип 0", "Шкаф", "Принтер", "Стул тип 1"]


def test_two_experts_get_different_cases_until_a_lease_runs_out(office):
    office.names("Стол", "Стол", "Шкаф")
    assert [next_name(office, user) for user in (office.anna, office.boris, office.anna)] == [
        "Стол",
        "Шкаф",
        "Стол",
    ]
    assert next_name(office, office.manager) is None
    assert take(office.case("Стол"), office.manager) == office.anna
    Lease.objects.filter(user=office.anna).update(until=timezone.now() - timedelta(seconds=1))
    assert next_name(office, office.manager) == "Стол"


def test_a_skipped_case_goes_to_others_and_can_be_brought_back(office):
    office.names("Стол", "Стол", "Шкаф")
    skip(office.case("Стол"), by=office.anna)
    assert [next_name(office), next_name(office, office.boris)] == ["Шкаф", "Стол"]
    Lease.objects.all().delete()
    bring_back_skipped(office.project, by=office.anna)
    assert next_name(office) == "Стол"


def test_filters_narrow_the_queue(office):
    office.names("Стол", "Стол", "Принтер")
    later = office.names("Шкаф")
    office.predict("Стол", {"1.1": 0.2})
    office.predict("Шкаф", {"1.3": 0.7})
    office.predict("Принтер", {"2.2": 0.99}, sure=True)
    assert next_name(office, upload_id=later.pk) == next_name(office, least_percent=50) == "Шкаф"
    assert next_name(office, branch="2") is None
    assert next_name(office, branch="2", states=["auto"]) == "Принтер"


def test_similar_undecided_names_are_offered_near_identical_first(office):
    names = ["Стул тип 1", "Стул тип 2", "Стул тип 3", "Стул тип 4", "Стул тип мягкий", "Тип 5, стул", "Стол"]
    office.names(*names)
    office.predict("Тип 5, стул", {"1.1": 0.4})
    office.decide("Стул тип 3", "1.2")
    take(office.case("Стул тип 4"), office.boris)
    offers = similar_to(office.case("Стул тип 1"), office.anna, office.code("1.1").pk)
    expected = [("Стул тип 2", True), ("Тип 5, стул", True), ("Стул тип мягкий", False)]
    assert [(offer.name, offer.near_identical) for offer in offers] == expected
