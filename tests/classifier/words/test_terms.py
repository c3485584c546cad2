import pytest

from classifier.text import get_language
from classifier.words.terms import TermIndex


def found(entries, text, language="ru"):
    terms = TermIndex(get_language(language))
    spellings = {terms.add(terms.key_of(entry)): entry for entry in entries}
    return [spellings[match.term] for match in terms.find(terms.language.words(text))]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("станок", "Запчасти для СТАНКОВ"),
        ("станки", "станок токарный"),
        ("человек", "для людей"),
        ("сталь", "труба из стали"),
        ("ёмкость", "емкости"),
        ("лэптоп", "сумка с лэптопами"),
        ("эзофагит", "признаки эзофагита"),
        ("блок питания", "кабель блока питания"),
        ("жёсткий диск", "корзина жестких дисков"),
        ("МФУ", "мфу лазерное"),
        ("ш/к", "сканер Ш/К ручной"),
        ("ш/к", "сканер ш.к."),
        ("laptop", "Сумка for Laptops"),
    ],
)
def test_an_entry_matches_in_any_form(entry, text):
    assert found([entry], text) == [entry]


@pytest.mark.parametrize(
    ("entry", "text"),
    [("стол", "столовая"), ("блок питания", "блок управления"), ("широта", "ш/к"), ("блок питания", "блок")],
)
def test_an_entry_matches_no_other_word(entry, text):
    assert found([entry], text) == []


def test_the_longest_entry_wins():
    entries = ["блок", "блок питания", "питание", "монитор"]
    assert found(entries, "блок питания монитора") == ["блок питания", "монитор"]


def test_english_matches_by_stem():
    assert found(["hard drive"], "Hard drives, used", "en") == ["hard drive"]
