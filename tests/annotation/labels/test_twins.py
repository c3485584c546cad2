import pytest

from annotation.labels.twins import twin_key_of
from annotation.labels.undo import undo
from classifier.text.identity import fold


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Стул тип 1", "Стул, тип 2", True),
        ("Стол письменный", "Письменные столы", True),
        ("Office chairs 40x40", "chair (office)", True),
        ("Стол письменный", "Стол обеденный", False),
        ("12345", "67890", False),
    ],
)
def test_twin_key(first, second, same):
    assert (twin_key_of(fold(first)) == twin_key_of(fold(second))) == same


def test_a_group_is_listed_while_its_codes_differ(office):
    office.names("Стул тип 1", "Стул тип 1", "Стул тип 2", "Стул тип 3")
    office.decide("Стул тип 1", "1.2")
    office.predict("Стул тип 3", {"2.1": 0.5})
    assert not office.project.twin_groups.exists()
    action = office.decide("Стул тип 2", "1.1")
    assert list(office.project.twin_groups.values_list("texts", "affected")) == [(2, 3)]
    undo(action, by=office.anna)
    assert not office.project.twin_groups.exists()
