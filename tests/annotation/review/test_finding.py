import pytest

from annotation.labels.undo import undo
from annotation.review.code_search import find_codes
from annotation.rubricators.trees import tree_of
from tests.builders import add_examples, make_project


def found(office, query):
    code_of = tree_of(office.project.rubricator).code_of
    return [(code_of[each.code_id], each.names) for each in find_codes(office.project, query)]


@pytest.mark.parametrize(
    ("query", "code"), [("столов", "1.1"), ("пирнтеры", "2.2"), ("2.", "2"), ("1.3", "1.3")]
)
def test_by_the_rubricator(office, query, code):
    assert found(office, query)[0][0] == code


@pytest.mark.parametrize("query", ["тумбы", "выкатной тумбе", "тум", "тмуба"])
def test_by_an_earlier_decision_until_it_is_undone(office, query):
    office.names("Тумба выкатная")
    assert found(office, query) == []
    action = office.decide("Тумба выкатная", "1.3")
    assert found(office, query) == [("1.3", ["Тумба выкатная"])]
    undo(action, by=office.anna)
    assert found(office, query) == []


def test_another_projects_decisions_stay_its_own(office):
    other = make_project(office.manager, "Other")
    other.rubricator = office.project.rubricator
    other.save()
    add_examples(other, [("Тумба секретная", "1.3")])
    assert found(office, "тумба") == []
