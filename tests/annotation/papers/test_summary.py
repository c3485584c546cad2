from io import BytesIO

import pytest

from annotation.imports.unlisted.codes import settle_unlisted
from annotation.labels.undo import undo
from annotation.ledgers.lines import LineMaker
from annotation.papers import statement
from annotation.papers.downloads import request_summary
from annotation.papers.precision import precision_in_words
from annotation.papers.progress import files_with_progress
from annotation.papers.rows import RowsUnder
from annotation.papers.summary import breakdowns
from annotation.review.reports import write_report
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in, cells, fresh, predict, work
from tests.annotation.papers.books import HEADER, sheets_of
from tests.builders import case_of


def test_rows_and_money_under_each_heading(books):
    books.link()
    books.decide("Принтер", "2.1")
    assert books.table("ways") == {("person",): (1, 400), ("label",): (5, 33300.3), ("open",): (1, 50)}
    assert books.table("codes", level=1) == {("2",): (2, 30400), ("1",): (4, 3300.3), ("",): (1, 50)}
    assert books.table("moves") == {("2.2", "2.1"): (1, 400)}
    assert books.table("coders") == {(books.user.username,): (1, 400)}
    assert books.table("values:group")["4",] == (2, 300.3)


def test_every_table_adds_up_to_the_files_own_total_and_every_figure_opens_its_rows(books):
    books.link()
    books.decide("Принтер", "2.1")
    shown = books.statement()
    assert (shown.total.amount, shown.own_total) == (33750.3, (33750.3, [9], 0))
    for table in breakdowns(shown.ledger).values():
        assert sum(figure.rows for figure in table) == (table.total.rows if table.within else 7)
        for figure in table:
            rows = RowsUnder(shown.ledger, books.upload, figure.where)[:]
            assert (len(rows), sum(row.line.amount for row in rows)) == (
                figure.rows,
                pytest.approx(figure.amount),
            )


def test_a_mapped_code_is_shown_against_the_one_in_the_file(books):
    books.upload = bring_in(
        books.project, [HEADER, ["B1", "Парта", "16 01", 4, 10], ["B2", "Стул", "1.2", 4, 5]], trusted=True
    )
    settle_unlisted(books.project, books.upload, mapped={"16 01": "1.1"}, by=books.user)
    work()
    assert books.table("changes") == {("same",): (1, 5), ("mapped",): (1, 10)}
    assert books.table("mappings") == {("16 01", "1.1"): (1, 10)}


def test_a_total_that_the_rows_do_not_reach_is_shown(books):
    rows = [
        HEADER,
        ["B1", "Стол", "1.1", 4, 10],
        ["B2", "Стул", "1.2", 4, 20],
        [None, "Итого", None, None, 35],
    ]
    books.upload = bring_in(books.project, rows, trusted=True)
    assert books.statement().own_total == (35, [4], -5)


def test_the_summary_follows_answers_predictions_and_undo(books):
    before = books.table("codes")
    undo_it = books.decide("Ноутбук", "2.2")
    assert books.table("codes")["2.2",] == (2, 30400)
    undo(undo_it, by=books.user)
    work()
    assert books.table("codes") == before
    for code in ("1.2", "1.3"):
        predict(books.project, "Кресло", code)
        assert RowsUnder(books.statement().ledger, books.upload, {"way": "open"})[:][0].code == code


def test_a_large_file_is_added_up_by_a_job(books, monkeypatch):
    monkeypatch.setattr(statement, "DRAWN_AT_ONCE", 5)
    first = books.statement()
    assert (first.stored, first.outdated, books.statement().job) == (None, True, first.job)
    work()
    assert (books.statement().outdated, books.statement().total.rows) == (False, 7)


def test_the_workbook(books):
    books.link()
    export = request_summary(books.project, books.upload, by=books.user)
    work()
    sheets = sheets_of(fresh(export).file)
    assert [row[1] for row in sheets["Summary"] if row[0] in ("Amount", "Difference")] == [33750.3, 0]
    assert [row[2] for row in sheets["Rows that differ"][1:]] == ["A4", "A2"]
    assert sheets["By level"][-1][1:] == ["Total", None, 7, 1, 33750.3, 1]
    assert sum(row[4] for row in sheets["All rows"][1:]) == pytest.approx(33750.3)


def test_the_reasons_have_each_rows_id_amount_old_code_and_attribute(books):
    books.link()
    books.decide("Шкаф высокий", "1.1")
    write_report(out := BytesIO(), books.project, [case_of(books.project, "Шкаф высокий").pk])
    header, row = cells(out.getvalue())
    assert dict(zip(header[-5:], row[-5:], strict=True)) == {
        "Id": "A3",
        "Amount": 1000,
        "Old code": "1.3",
        "group": "4",
        "Группа: in the file": "Пятая группа",
    }


def test_a_name_is_not_its_own_precedent(books, run_jobs):
    bring_in(books.project, "text,code\nСтол дубовый малый,1.1\nСтул,1.2", "examples")
    bring_up_to_date(books.project)
    run_jobs()
    write_report(out := BytesIO(), books.project, [case_of(books.project, "Стол дубовый").pk])
    header, row, _ = cells(out.getvalue())
    assert row[header.index("Precedents")] == "Стол дубовый малый → 1.1"


def test_each_file_has_its_own_progress(books):
    def left():
        return [(file.rows, file.unsettled) for file in files_with_progress(books.project)]

    assert left() == [(7, 1)]
    bring_in(books.project, "name\nКресло\nКресло\nДиван\nНоутбук")
    assert left() == [(4, 3), (7, 1)]
    books.decide("Кресло", "1.2")
    assert left() == [(4, 1), (7, 0)]


def test_the_measured_precision_is_that_of_the_latest_sample_and_is_signed_with_the_file(books):
    ended = {"state": "met", "target": 0.9, "population": 7, "size": 50, "checked": 50, "low": 0.8, "high": 1}
    for right in (45, 49):
        books.project.audits.create(upload=books.upload, scope="all", by_money=True, right=right, **ended)
    books.sign()
    books.project.audits.create(upload=books.upload, scope="all", by_money=True, right=40, **ended)
    assert list(map(precision_in_words, books.statement().precision)) == [
        ("98.0%", "of all the money; 95% interval from 80.0% to 100.0%; rows checked: 50")
    ]


def test_replaced_rows_do_not_count_as_settled(books):
    bring_in(books.project, "id,name\nX1,Кресло\nX2,Диван\nX3,Пуф")
    bring_in(books.project, "id,name\nX1,Тахта\nX2,Диван", same_ids="update")
    assert [(file.rows, file.percent) for file in files_with_progress(books.project)[:2]] == [(2, 0), (1, 0)]


def test_the_old_code_is_not_taken_from_another_column_of_its_name(books):
    rows = [["Код", "Наименование", "Код"], ["000000017", "Парта", "1.1"], ["000000018", "Табурет", "1.2"]]
    upload = bring_in(books.project, rows, trusted=True, name="more.xlsx")
    assert [line.old_code for line in LineMaker(books.project).of_file(upload)] == ["1.1", "1.2"]
