from io import BytesIO

import pytest

from annotation.imports.files.withdrawal import withdraw
from annotation.jobs.control import cancel
from annotation.ledgers.links import link_attribute
from annotation.papers.downloads import request_summary
from annotation.papers.signatures import reopen, sign_off
from annotation.projects.deletion import delete_project
from annotation.projects.models import Project
from annotation.review.reports import write_report
from annotation.rubricators.models import Rubricator
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, cells, download, fresh, predict, work
from tests.annotation.papers.books import REGISTER, sheets_of
from tests.builders import case_of

EVERYTHING = {"extras": ["keta_group", "keta_differences", "keta_decided_by", "keta_path"]}


def whole(books):
    return cells(download(books.project, books.upload, **EVERYTHING))


def test_nothing_that_happens_later_reaches_a_signed_file(books):
    books.link()
    predict(books.project, "Кресло", "1.2", "1.1")
    before, codes = whole(books), books.table("codes")
    assert books.sign().state == "done"
    books.decide("Ноутбук", "2.2")
    predict(books.project, "Кресло", "1.3")
    link_attribute(books.project, books.upload, "group", "")
    books.project.rubricator.codes.update(title="Другое", attributes={})
    Rubricator.objects.update(revision=9)
    bring_in(books.project, [*REGISTER[:-1], ["A8", "Диван", "1.2", 4, 1]], trusted=True)
    assert fresh(books.upload).state == "replaced"
    assert (whole(books), books.table("codes")) == (before, codes)


def test_the_reasons_of_a_signed_row_give_its_signed_code(books):
    books.sign()
    books.decide("Ноутбук", "2.2")
    write_report(out := BytesIO(), books.project, [case_of(books.project, "Ноутбук").pk])
    assert [cells(out.getvalue())[1][at] for at in (4, 8)] == ["2.1", "Signed off"]
    [kept] = sheets_of(books.project.sign_offs.get().reasons).values()
    assert [row[4] for row in kept[1:]] == ["1.1", "1.1", "1.3", "1.3", "2.1", "2.2", None]


def test_reopening_is_on_the_record_and_the_signed_papers_stay(books):
    books.sign(note="For the year")
    books.decide("Ноутбук", "2.2")
    signature = books.project.sign_offs.get()
    with pytest.raises(InputError, match="Say why"):
        reopen(signature, " ", by=books.user)
    reopen(signature, "A wrong code", by=books.user)
    with pytest.raises(InputError, match="already"):
        reopen(signature, "Again", by=books.user)
    assert books.column("keta_code")[4] == "2.2"
    assert books.sign().state == "done"
    export = request_summary(books.project, books.upload, signature, by=books.user)
    work()
    sheets = sheets_of(fresh(export).file)
    assert sheets["All rows"][5][6] == "2.1"
    record = [row[1].split(" · ")[-1] for row in sheets["Summary"] if row[0] in ("Signed off", "Reopened")]
    assert record == ["For the year", "A wrong code"]


def test_only_what_was_shown_is_signed(books):
    seen = books.statement().stored.digest
    books.decide("Ноутбук", "2.2")
    job = books.sign(seen=seen)
    assert (job.state, books.project.sign_offs.count()) == ("failed", 0)
    assert "changed since" in job.message


def test_unfinished_work_is_counted_first(books):
    books.link()
    with pytest.raises(InputError, match=r"not settled: 1\. .* chosen: 1\."):
        books.sign(unfinished=False)


def test_a_second_or_cancelled_request_signs_nothing(books):
    terms = {"seen": books.statement().stored.digest, "unfinished": True, "by": books.user}
    cancel(sign_off(books.project, books.upload, **terms))
    work()
    assert not books.project.sign_offs.exists()
    jobs = [sign_off(books.project, books.upload, **terms) for _ in range(2)]
    work()
    assert ([fresh(job).state for job in jobs], books.project.sign_offs.count()) == (["done", "failed"], 1)


def test_a_signed_file_cannot_be_withdrawn_but_its_project_can_be_deleted(books):
    books.sign()
    with pytest.raises(InputError, match="Reopen it first"):
        withdraw(books.project, books.upload, by=books.user)
    assert fresh(books.upload).state == "imported"
    delete_project(books.project, books.project.name, by=books.user)
    work()
    assert not Project.objects.exists()
