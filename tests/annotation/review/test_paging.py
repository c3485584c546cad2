import pytest

from annotation.review import selection
from annotation.review.pages import page_of
from annotation.review.selection import Selection
from classifier.messages import InputError
from tests.builders import add_names, make_project

COLUMNS = {
    "rows": "rows",
    "amount": "amount",
    "name": "sort_name",
    "code": "code_id",
    "confidence": "confidence",
}
NAMES = ["Стол дубовый", "Шкаф", "Ёлка", "Стол 100%", "Принтер", "Диван", "Ваза"]


@pytest.fixture(params=[0, 1000], ids=["walking an index", "picked by id"])
def filled(office, request, monkeypatch):
    monkeypatch.setattr(selection, "FEW", request.param)
    monkeypatch.setattr(selection, "MOST_FOUND", request.param)
    office.names(*NAMES, "Шкаф", "Диван", "Диван")
    office.examples(("Стол из примера", "1.1"), ("Ваза", "1"))
    office.predict("Стол дубовый", {"1.1": 0.5})
    office.predict("Стол 100%", {"1.1": 0.5})
    office.predict("Принтер", {"2.2": 0.97}, sure=True)
    office.decide("Шкаф", "1.3")
    add_names(make_project(office.manager, "Other"), ["Стол чужой"])
    return office


def test_pages_join_up_in_both_directions_for_every_order(filled):
    for order, column in COLUMNS.items():
        falling = order in ("rows", "amount")
        for reverse in (False, True):
            cases = sorted(filled.project.cases.filter(rows__gt=0), key=lambda case: case.pk)
            cases.sort(key=lambda case: getattr(case, column) or 0, reverse=falling)
            options = {
                "selection": Selection(most_percent=101),
                "order": order,
                "reverse": reverse,
                "size": 3,
            }
            pages = [page_of(filled.project, **options)]
            while pages[-1].later:
                pages.append(page_of(filled.project, after=pages[-1].later, **options))
            assert [case for page in pages for case in page.cases] == (cases[::-1] if reverse else cases)
            assert [page_of(filled.project, before=page.earlier, **options) for page in pages[1:]] == pages[
                :-1
            ]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"search": "ДУБ стол"}, ["Стол дубовый"]),
        ({"search": "елка"}, ["Ёлка"]),
        ({"search": "%"}, ["Стол 100%"]),
        ({"search": "2"}, ["Принтер"]),
        ({"search": "стол", "states": ["auto"]}, []),
        ({"branch": "1"}, ["Ваза", "Стол 100%", "Стол дубовый", "Шкаф"]),
        ({"least_percent": 60, "most_percent": 99}, ["Принтер"]),
        ({"states": ["pending"]}, ["Диван", "Ёлка"]),
    ],
)
def test_filters(filled, filters, names):
    assert [case.text.name for case in page_of(filled.project, Selection(**filters), "name").cases] == names


def test_filter_by_upload(filled):
    upload = filled.names("Шкаф", "Люстра")
    page = page_of(filled.project, Selection(upload_id=upload.pk))
    assert [case.text.name for case in page.cases] == ["Шкаф", "Люстра"]


def test_an_unknown_branch_is_named(office):
    with pytest.raises(InputError, match="77"):
        page_of(office.project, Selection(branch="77"))
