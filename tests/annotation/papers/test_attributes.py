import pytest

from annotation.ledgers.agreement import option_values
from annotation.ledgers.choices import ValueAnswer, ValueQuestion, choose_values
from annotation.ledgers.links import likely_links, link_attribute
from annotation.ledgers.values import compare
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, cells, download
from tests.annotation.papers.books import HEADER
from tests.builders import case_of

GROUP = {"extras": ["keta_group", "keta_differences"]}


@pytest.mark.parametrize(
    ("allowed", "written", "value", "finding", "choice"),
    [
        ("4", "4", "4", "agrees", ""),
        ("4", "04", "4", "agrees", ""),
        ("4", "4,0", "4", "agrees", ""),
        ("4", "IV", "4", "agrees", ""),
        ("4", "4-я группа", "4", "agrees", ""),
        ("4", "Группа №4", "4", "agrees", ""),
        ("4", "Четвёртая группа (свыше 5 лет до 7 лет включительно)", "4", "agrees", ""),
        ("5", "Четвёртая группа (свыше 5 лет до 7 лет включительно)", "5", "differs", ""),
        ("1", "10", "1", "differs", ""),
        ("3;5;7", "5", "5", "agrees", ""),
        ("3, 5", "5", "5", "agrees", ""),
        ("2,5", "5", "2,5", "differs", ""),
        ("3;5;7", "4", "3;5;7", "differs", "open"),
        ("3;5;7", "", "3;5;7", "blank", "open"),
        ("Machines, other", "machines,  OTHER", "Machines, other", "agrees", ""),
        ("", "4", "", "unknown", ""),
    ],
)
def test_a_cell_against_what_the_code_allows(allowed, written, value, finding, choice):
    found = compare(allowed, written)
    assert (found.value, found.finding, found.choice) == (value, finding, choice)


def test_keta_suggests_the_column_until_somebody_answers(books):
    assert likely_links(books.project, books.upload) == {"group": "Группа"}
    link_attribute(books.project, books.upload, "group", "")
    assert likely_links(books.project, books.upload) == {}
    with pytest.raises(InputError, match="no column"):
        link_attribute(books.project, books.upload, "group", "Цвет")


def test_a_row_takes_the_files_value_if_its_code_allows_it(books):
    assert books.column("keta_group", extras=["keta_group"])[2] == "3;5;7"
    books.link()
    assert books.column("keta_group", **GROUP) == ["4", "4", "5", "3;5;7", "2", None, None]
    assert list(filter(None, books.column("keta_differences", **GROUP))) == [
        "Группа: 6 → 4",
        "Группа: 4 → 3;5;7",
    ]
    assert books.table("differences:group") == {("4", "3;5;7"): (1, 2000), ("6", "4"): (1, 200.2)}


def test_the_desk_learns_which_options_agree(books):
    books.link()
    found = option_values(case_of(books.project, "Стол дубовый"), ["1.1", "2.1", "2.2"])
    assert {code: [each.agreeing for each in own] for code, own in found.items()} == {
        "1.1": [1],
        "2.1": [0],
        "2.2": [],
    }


def choose(books, value, seen=""):
    question = ValueQuestion("group", case_of(books.project, "Шкаф низкий").text_id, "3;5;7", "4")
    return choose_values(books.project, [ValueAnswer(question, value, seen)], by=books.user)


def test_a_choice_holds_for_later_files_and_only_while_the_code_allows_it(books):
    books.link()
    assert (choose(books, "7"), choose(books, "7")) == (1, 0)
    assert not books.statement().unchosen
    later = bring_in(books.project, [HEADER, ["B1", "Шкаф низкий", "1.3", 4, 1]], trusted=True)
    assert cells(download(books.project, later, extras=["keta_group"]))[1][-1] == "7"
    books.decide("Шкаф низкий", "2.1")
    assert books.column("keta_group", **GROUP)[3] == "2"


def test_a_choice_can_be_taken_back_but_not_overwritten_unseen(books):
    books.link()
    choose(books, "7")
    with pytest.raises(InputError, match="meanwhile"):
        choose(books, "3")
    with pytest.raises(InputError, match="allows only"):
        choose(books, "4", seen="7")
    choose(books, "", seen="7")
    assert books.column("keta_group", **GROUP)[3] == "3;5;7"
