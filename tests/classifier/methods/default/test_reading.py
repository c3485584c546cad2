import pytest

from classifier.methods.default.descriptions import included_in
from classifier.methods.default.words import in_one_alphabet, read
from classifier.text import get_language


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("Стол для заседаний", "стол"),
        ("Большой офисный стол", "стол"),
        ("12. Изделие медицинское", "изделие"),
        ("Пельмени", "пельмени"),
        ("Прочие", "прочие"),
        ("100 %", None),
    ],
)
def test_the_head_is_the_first_word_that_is_no_adjective(name, head):
    reading = read(["Шкаф (белый", name], get_language("ru"))
    at = reading.tokens.heads[1]
    assert (reading.words[reading.tokens.words[at]] if at >= 0 else None) == head


@pytest.mark.parametrize(
    ("name", "excluded"),
    [
        ("Furniture (except wood, cane), office", ["wood", "cane"]),
        ("Пшеница, кроме твердой, озимая", ["твердой"]),
        ("Пшеница твердая", []),
    ],
)
def test_exclusions_end_at_the_bracket_or_the_comma(name, excluded):
    reading = read([name], get_language("ru"))
    assert [reading.words[word] for word in reading.tokens.words[reading.tokens.weights < 0]] == excluded


@pytest.mark.parametrize(
    ("typed", "meant"), [("cтoл", "стол"), ("sаmsung", "samsung"), ("usbшнур", "usbшнур")]
)
def test_look_alike_letters(typed, meant):
    assert in_one_alphabet(typed) == meant


@pytest.mark.parametrize(
    ("notes", "things"),
    [
        ("Эта группировка включает:\n- столы;\n- парты", ["столы", "парты"]),
        ("Эта группировка не включает:\n- кукурузу, см. 01.19\n- рожь", []),
        ("Эта группировка не включает:\n- рожь\nЭта группировка также включает:\n- овес", ["овес"]),
        ("Включает столы, но не включает парты", ["столы, но"]),
        ("Desks and tables. Excludes: chairs", ["Desks and tables"]),
    ],
)
def test_only_what_notes_include_describes_a_code(notes, things):
    assert list(included_in(notes)) == things
