import pytest

from tests.workbooks.samples import CASES, save_text, texts_of
from workbooks.formats.opener import open_book


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("СТОЛ ПИСЬМЕННЫЙ\nСТУЛ\nШКАФ ДЛЯ ОДЕЖДЫ", "cp1251"),
        ("Наименование\nСТОЛ ПИСЬМЕННЫЙ\nСТУЛ\nШКАФ ДЛЯ ОДЕЖДЫ\nЛАМПА НАСТОЛЬНАЯ", "cp1251"),
        ("Стол письменный\nСтул\nШкаф для одежды", "cp1251"),
        ("Стол письменный\nСтул\nШкаф для одежды", "cp866"),
        ("Стол письменный\nСтул\nШкаф для одежды", "koi8-r"),
        ("Desk\nCafé table", "cp1252"),
        ("Boutonnière pins\rPiñatas\rCrêpe pans\rSauté pans\rHome décor", "mac-roman"),
        ("стол письменный\nстул\nшкаф для одежды", "koi8-r"),
        ("Men’s shoes", "cp1252"),
        ("Tea…", "cp1252"),
        ("Desk,£85.50", "cp1252"),
        ("Krzesło biurowe\nStół składany\nSzafa na książki", "cp1250"),
        ("Καρέκλα γραφείου\nΤραπέζι\nΝτουλάπα", "cp1253"),
        ("Biuro kėdė\nRašomasis stalas\nŠaldytuvas", "cp1257"),
        ("Bürostuhl\nGroße Tische für Küche", "cp1252"),
        ("Aquisição de serviços\nManutenção", "cp1252"),
        ("Çalışma masası\nOfis koltuğu", "cp1254"),
        ("办公椅黑色\n实木书桌", "gb18030"),
    ],
)
def test_usual_encoding_is_read_without_a_question(tmp_path, text, encoding):
    book = open_book(save_text(tmp_path / "names.txt", text, encoding))
    assert (book.encoding, book.encoding_options) == (encoding, [])


def test_doubt_shows_a_line_as_each_encoding_reads_it(tmp_path):
    path = save_text(tmp_path / "names.txt", "Dell laptop\nDell №5", "cp1251")
    assert {("cp1251", "Dell №5"), ("cp1252", "Dell ¹5")} <= set(open_book(path).encoding_options)
    assert open_book(path, encoding="cp1251").encoding_options == []


@pytest.mark.parametrize("text", ["Chair №12,Desk", "Cable 3х2", "ПК Lenovo ThinkCentre desktop"])
def test_a_lone_russian_sign_among_latin_words_is_asked_about(tmp_path, text):
    assert ("cp1251", text) in open_book(save_text(tmp_path / "a.txt", text, "cp1251")).encoding_options


def test_old_xls_is_read_in_the_code_page_of_its_fonts_or_the_chosen_one():
    path = CASES / "names-excel95-no-codepage.xls"
    assert texts_of(path)[0] == "Стол письменный"
    assert next(iter(open_book(path, encoding="cp1252").sheets[0].read()))[1] == "Èíâ. íîìåð"
