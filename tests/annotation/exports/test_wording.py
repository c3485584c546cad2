import pytest

from annotation.exports.options import remember_options, usual_options
from tests.annotation.imports.steps import bring_in, cells, download, predict
from tests.annotation.papers.books import Books
from tests.builders import case_of
from workbooks.coded.wording import column_named, header_in


@pytest.mark.parametrize(
    ("language", "code", "status"), [("ru", "Keta: код", "на проверку"), ("en", "Keta: code", "to review")]
)
def test_a_download_in_words_is_read_back(user, language, code, status):
    books = Books(user)
    predict(books.project, "Кресло", "1.2")
    rows = cells(download(books.project, books.upload, wording=language, extras=["keta_path"]))
    assert (rows[0][5], rows[7][8]) == (code, status)
    rows[5][5] = "2.2"
    returned = bring_in(books.project, rows, trusted=True)
    states = [case_of(books.project, name).state for name in ("Ноутбук", "Кресло", "Принтер")]
    assert (states, returned.import_.copy is not None) == (["decided", "review", "known"], True)
    header, *again = cells(download(books.project, returned))
    assert (header[5], header.count(code), again[4][5]) == ("keta_code", 0, "2.2")


def test_an_attribute_is_not_mistaken_for_the_code():
    assert column_named(header_in("ru", "keta_Код")) != "keta_code"


def test_the_last_choice_is_remembered_and_a_new_link_adds_its_columns(user):
    books = Books(user)
    whose = books.project, books.upload, user
    remember_options(*whose, ["keta_path"], "ru")
    assert usual_options(*whose) == (["keta_path"], "ru")
    books.link()
    assert usual_options(*whose)[0] == ["keta_group", "keta_differences", "keta_path"]
    remember_options(*whose, ["keta_group"], "")
    assert usual_options(*whose) == (["keta_group"], "")


def test_who_decided_is_in_words_too(user):
    assert Books(user).column("Keta: кем решено", extras=["keta_decided_by"], wording="ru")[0] == "файл"
