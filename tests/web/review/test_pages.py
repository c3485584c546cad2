from io import BytesIO
from itertools import islice, product

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from annotation.imports.models import Import
from annotation.labels import totals
from annotation.labels.models import Label
from annotation.review.queue import next_case
from annotation.rubricators.models import Code, Rubricator
from annotation.training.versions.schedule import bring_up_to_date
from tests.builders import add_names, make_project

PART = {"HX-Request": "true"}


def address(office, name, *arguments):
    return reverse(name, args=[office.project.pk, *arguments])


def sheet_of(response):
    book = load_workbook(BytesIO(b"".join(response.streaming_content)))
    header, *rows = book.active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", ["desk", "results", "collisions", "agreement", "code-search"])
def test_pages_open_before_there_is_a_rubricator(office, signed_in, name):
    office.set(rubricator_id=None)
    office.project.refresh_from_db()
    assert signed_in.get(address(office, name)).status_code == 200
    office.names("Стол")
    assert signed_in.get(address(office, name), {"q": "стол"}).status_code == 200


def test_a_stale_answer_is_shown_the_newer_one(office, signed_in):
    office.names("Стол")
    office.decide("Стол", "1.3")
    form = {"code": office.code("1.1").pk, "revision": 0}
    page = signed_in.post(address(office, "desk-answer", office.case("Стол").pk), form, headers=PART).text
    assert all(part in page for part in ("newer answer", "anna", "Шкафы"))
    assert office.standing("Стол") == ("decided", "1.3")


@pytest.mark.parametrize(
    "form",
    [{}, {"code": "x", "revision": 0}, {"code": 10**30, "revision": 0}, {"code": "none", "revision": "²"}],
)
def test_a_garbled_answer_is_refused(office, signed_in, form):
    office.names("Стол")
    response = signed_in.post(address(office, "desk-answer", office.case("Стол").pk), form, headers=PART)
    assert (response.status_code, Label.objects.count()) == (422, 0)


@pytest.mark.parametrize(
    "query",
    [
        "after=[1]",
        "after=x",
        "after=[1,1e400]",
        "after=[null,1]",
        "least=x",
        "state=odd",
        "branch=9",
        "q=%00",
    ],
)
def test_a_garbled_address_gets_a_message(office, signed_in, query):
    office.names("Стол")
    assert signed_in.get(f"{address(office, 'results')}?{query}").status_code == 422


def test_another_projects_cases_codes_and_actions_are_out_of_reach(office, signed_in):
    other = make_project(office.manager, "Other")
    add_names(other, ["Секрет"])
    office.names("Стол")
    action = office.decide("Стол", "1.1")
    for name in ("case", "case-export", "desk-rows"):
        assert signed_in.get(address(office, name, other.cases.get().pk)).status_code == 404
    assert signed_in.post(reverse("desk-undo", args=[other.pk]), {"action": action.pk}).status_code == 404
    form = {"code": other.rubricator.codes.first().pk, "revision": 1}
    response = signed_in.post(address(office, "desk-answer", office.case("Стол").pk), form, headers=PART)
    assert response.status_code == 422


def test_names_and_comments_stay_text(office, signed_in):
    name = "<img src=x> стол"
    office.names(name)
    office.examples((name, "1.1"), (name, "1.3"))
    case_id = office.case(name).pk
    signed_in.post(address(office, "case-comment", case_id), {"text": "<img src=x> why?"})
    pages = [address(office, "results"), address(office, "collisions"), address(office, "case", case_id)]
    for page in [
        *pages,
        f"{address(office, 'desk')}?case={case_id}",
        f"{address(office, 'code-search')}?q=стол",
    ]:
        text = signed_in.get(page).text
        assert "&lt;img src=x&gt;" in text
        assert "<img src=x>" not in text


def test_bulk_accept_keeps_the_filters_and_can_be_undone(office, signed_in):
    office.names("Стол", "Шкаф")
    for name in ("Стол", "Шкаф"):
        office.predict(name, {"1.1": 0.5})
    form = {"accept": "", "everything": "on"}
    response = signed_in.post(f"{address(office, 'results-bulk')}?q=стол", form, follow=True)
    assert [line["case"].state for line in response.context["lines"]] == ["decided"]
    assert office.case("Шкаф").state == "review"
    signed_in.post(address(office, "results-undo"), {"action": response.context["last"].pk})
    assert office.case("Стол").state == "review"


def test_the_export_says_who_when_and_on_what_precedents(office, signed_in, run_jobs):
    office.examples(("Стол письменный", "1.1"), ("Шкаф архивный", "1.3"))
    office.names("Стол дубовый", "=Шкаф", "=Шкаф")
    bring_up_to_date(office.project)
    run_jobs()
    office.decide("=Шкаф", "1.3")
    report = signed_in.post(address(office, "why-request"), {"everything": "on"}).url
    run_jobs()
    table, cupboard, _ = sheet_of(signed_in.get(f"{report}?download"))
    assert (table["Code"], table["Given by"]) == ("1.1", "Model version 1")
    assert "Стол письменный → 1.1" in table["Precedents"]
    assert (cupboard["Name"], cupboard["Status"], cupboard["Given by"]) == ("=Шкаф", "decided", "anna")
    assert [line.split(" · ")[1] for line in cupboard["History"].splitlines()] == ["anna", "Model version 1"]
    assert sheet_of(signed_in.get(address(office, "case-export", office.case("Стол дубовый").pk))) == [table]
    (example,) = sheet_of(signed_in.get(address(office, "case-export", office.case("Шкаф архивный").pk)))
    assert (example["Status"], example["Given by"]) == ("known", "names.csv")


def test_query_counts_do_not_grow_with_the_data(office, signed_in, monkeypatch):
    monkeypatch.setattr(totals, "FOLD_AFTER", 10**6)

    def counts(number):
        names = [
            f"Стул {number} {first}{second}х"
            for first, second in islice(product("бвгджзклм", repeat=2), number, 2 * number)
        ]
        office.names(*names * 2, *(f"Шкаф {name}" for name in names))
        office.examples(*((f"Шкаф {name}", code) for name in names for code in ("1.1", "1.3")))
        for name in names:
            # Too doubtful for a list, so that both sizes get the same kind of page.
            office.predict(name, {"1.2": 0.3, "1.1": 0.2})
        office.decide(names[0], "1.2", office.manager)
        answer = address(office, "desk-answer", office.case(names[1]).pk)
        found = []
        for ask in [
            lambda: signed_in.post(answer, {"code": office.code("1.2").pk, "revision": 0}, headers=PART),
            lambda: signed_in.get(address(office, "results")),
            lambda: signed_in.get(address(office, "collisions")),
            lambda: signed_in.get(address(office, "code-search"), {"q": "стул"}),
        ]:
            with CaptureQueriesContext(connection) as queries:
                assert (page := ask()).status_code == 200, page.text
            found.append(len(queries))
        return found

    counts(3)
    assert counts(4) == counts(40)


def test_the_very_next_look_alike_shows_the_correction(office, signed_in, run_jobs):
    office.examples(("Стол письменный", "1.1"), ("Принтер лазерный", "2.2"))
    office.names("Стол световой Гамма", "Стол световой Гамма большой")
    bring_up_to_date(office.project)
    run_jobs()
    assert office.standing("Стол световой Гамма большой")[1] == "1.1"
    answer = address(office, "desk-answer", office.case("Стол световой Гамма").pk)
    response = signed_in.post(answer, {"code": office.code("2.2").pk, "revision": 0}, headers=PART)
    assert response.context["options"][0].node.code == "2.2"


def test_a_second_tab_does_not_give_away_the_name_on_the_desk(office, signed_in):
    office.names("Стол", "Стол", "Шкаф", "Ваза")
    for query in ({}, {"case": office.case("Шкаф").pk}, {"q": "нет такого"}):
        signed_in.get(address(office, "desk"), query)
    assert next_case(office.project, office.anna).text.name == "Ваза"


def test_a_card_shows_the_rows_decided_apart_and_a_ruling_keeps_them(office, signed_in):
    upload = office.names("Мышь", "Мышь", "Мышь")
    office.examples(("Мышь", "2.1"), ("Мышь", "2.2"))
    office.decide("Мышь", "1.3", item_ids=[upload.items.get(row=3).pk])
    page = signed_in.get(address(office, "collisions")).text
    assert all(part in page for part in ("decided apart", "Шкафы", "anna, rows: 1"))
    case = office.case("Мышь")
    ruling = {"code": office.code("2.2").pk, "revision": case.revision}
    for _ in range(2):  # as after a lost reply
        page = signed_in.post(address(office, "collision-rule", case.pk), ruling, headers=PART).text
        assert "not saved" not in page
    assert office.answers(upload) == [("2.2", "decided"), ("1.3", "decided"), ("2.2", "decided")]


def test_all_pages_are_those_of_the_moment_that_the_page_was_loaded(office, signed_in):
    office.names("Стол")
    moment = signed_in.get(address(office, "results")).context["moment"]
    office.names("Шкаф")
    form = {"code": office.code("2").pk, "everything": "on", "moment": moment}
    assert "as they were: 1" in signed_in.post(address(office, "results-bulk"), form, follow=True).text
    assert office.lessons() == {("Стол", "2"): 1}


def with_cells(upload, *cells):
    for item, (place, given) in zip(upload.items.order_by("pk"), cells, strict=True):
        item.cells, item.given_code = [["Отдел", place]], given
        item.save()


@pytest.mark.parametrize(
    ("column", "value", "names"),
    [
        ("Отдел", "ЦЕХ 1", ["Стол"]),
        ("Отдел", "цех", ["Стол", "Шкаф"]),
        ("Отдел", "склад", ["Стол", "Ваза"]),
        ("Отдел", "", ["Стол", "Шкаф", "Ваза"]),
        ("Нет такого", "цех", []),
        ("keta_given_code", "1.", ["Шкаф", "Ваза"]),
    ],
)
def test_results_are_filtered_by_any_column(office, signed_in, column, value, names):
    upload = office.names("Стол", "Стол", "Шкаф", "Ваза")
    with_cells(upload, ("Цех 1", ""), ("Склад", "21.1"), ("Цех 12", "1.3"), ("Склад", "1.9"))
    page = signed_in.get(address(office, "results"), {"column": column, "value": value})
    assert [line["name"] for line in page.context["lines"]] == names
    assert '<option value="Отдел"' in page.text


def test_all_pages_leave_a_name_that_a_later_row_brought_under_the_filter(office, signed_in):
    with_cells(office.names("Стол", "Шкаф"), ("Цех", ""), ("Склад", ""))
    query = "?column=Отдел&value=Цех"
    moment = signed_in.get(address(office, "results") + query).context["moment"]
    with_cells(office.names("Шкаф"), ("Цех", ""))
    form = {"everything": "on", "moment": moment, "code": office.code("1.1").pk}
    signed_in.post(address(office, "results-bulk") + query, form)
    assert [office.standing(name)[1] for name in ("Стол", "Шкаф")] == ["1.1", None]


def test_an_edit_in_place_does_not_replace_an_answer_that_it_has_not_seen(office, signed_in):
    office.names("Стол")
    office.decide("Стол", "1.3")
    form = {"code": office.code("1.1").pk, "revision": 0}
    page = signed_in.post(address(office, "results-edit", office.case("Стол").pk), form, headers=PART).text
    assert "newer answer" in page
    assert office.standing("Стол") == ("decided", "1.3")


def test_the_desk_shows_the_columns_and_attributes_that_the_project_chooses(office, signed_in):
    cells = [["Цена", "10"], *([f"Поле {number}", "слово"] for number in range(5))]
    office.names("Стол").items.update(cells=cells)
    Code.objects.update(attributes={"Группа": "четвёртая", "Срок": "семь лет"})
    Rubricator.objects.update(revision=F("revision") + 1)
    office.predict("Стол", {"1.1": 0.5})
    page = signed_in.get(address(office, "desk"))
    assert [column.header for column in page.context["columns"]] == [f"Поле {number}" for number in range(4)]
    signed_in.post(address(office, "desk-fields"), {"column": ["Цена", "Поле 4"], "attribute": "Срок"})
    page = signed_in.get(address(office, "desk"))
    assert [column.header for column in page.context["columns"]] == ["Цена", "Поле 4"]
    assert "семь лет" in page.text
    assert "четвёртая" not in page.text


@pytest.mark.parametrize(("rows", "is_said"), [(200, True), (12, False)])
def test_the_desk_says_when_a_mapping_would_settle_far_more(office, signed_in, rows, is_said):
    upload = office.names(*["Стол"] * 5)
    Import.objects.create(upload=upload, project=office.project, trusted=True)
    upload.unlisted_codes.create(written="9.99", rows=rows, example="Стол")
    assert (
        address(office, "unlisted-codes", upload.pk) in signed_in.get(address(office, "desk")).text
    ) is is_said
