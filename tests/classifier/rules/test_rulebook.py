import pytest

from classifier import InputError
from classifier.rules.rule import Condition, Rule
from classifier.rules.rulebook import Rulebook
from classifier.text.identity import fold
from tests.classifier.office import OFFICE


def effect_of(rules, name, language="ru", **cells):
    return Rulebook(rules, OFFICE, language).effect(fold(name), cells)


def when(test, value, action="give", codes="1.1", column=""):
    return Rule(action, codes, [Condition(test, value, column)])


@pytest.mark.parametrize(
    ("language", "test", "value", "met", "unmet"),
    [
        ("ru", "has", "шкаф", ["Ремонт ШКАФОВ", "шкаф-купе"], ["Шкафчик", "Стол"]),
        ("ru", "has", "замок", ["Ключ от замка"], ["Замочек"]),
        ("ru", "has", "банка", ["10 банок"], ["Банк данных"]),
        ("ru", "has", "ёлка", ["Елки", "ЁЛКА"], ["Ель"]),
        ("ru", "has", "роутер", ["2 роутера"], ["ротор"]),
        ("ru", "has", "шкаф белый | сейф", ["Белые, узкие шкафы", "Сейфы"], ["Шкаф", "Стол белый"]),
        ("ru", "has", "monitor A4", ["Monitors (a4)"], ["Monitor A40"]),
        ("en", "has", "battery", ["AA batteries"], ["Batter"]),
        ("de", "has", "Stühle", ["Stuhl, grau"], ["Tisch"]),
        ("zh", "has", "电脑", ["一台新电脑"], ["电话"]),
        ("ru", "is", "Стол  Ё|стул", ["стол е", "СТУЛ"], ["стол", "стул 2"]),
        ("ru", "starts", "01.1|сто", ["01.10", "Столик"], ["101.1", "ст"]),
        ("ru", "between", "100..500", ["100", "500,00", "250 руб."], ["99,99", "500.01", "сто", "1 000"]),
        ("ru", "between", "1 000 - 2 000|..0", ["1 500,5", "-3"], ["1,500", "01.02.2020"]),
        ("en", "between", "1,000-2,000", ["1,500", "1500"], ["1.500"]),
        ("de", "between", "1.000..2.500", ["1500", "1.500,00", "2500"], ["2", "1.234", "2500.01"]),
        ("en", "between", "-5 and 5|100..", ["-5", "1e6"], ["6", "2020-01-01"]),
        (
            "ru",
            "between",
            "2020-01-01..31.12.2020",
            ["05.06.2020", "2020-12-31 10:00:00"],
            ["01.01.2021", "7"],
        ),
    ],
)
def test_a_test_and_its_negation(language, test, value, met, unmet):
    for text in met + unmet:
        for column, name, cells in [("", text, {}), ("Счёт", "Стол", {"СЧЕТ ": text})]:
            plain, negated = (
                effect_of([when(each, value, column=column)], name, language, **cells).code
                for each in (test, f"not {test}")
            )
            assert (plain, negated) == (("1.1", None) if text in met else (None, "1.1")), text


def test_a_missing_cell_is_an_empty_one():
    rules = [when("is", "", "review", (), "room"), when("not is", "12", "never", "2", "room")]
    assert effect_of(rules, "Стол").rules == effect_of(rules, "Стол", room=" ").rules == (0, 1)
    assert effect_of(rules, "Стол", room=12.0).rules == ()


def test_all_conditions_must_hold():
    conditions = [Condition("has", "стол"), Condition("not has", "ремонт"), Condition("is", "А", "shop")]
    rows = [("Стол", "а"), ("Ремонт стола", "а"), ("Стол", "б"), ("Стул", "а")]
    found = [effect_of([Rule("give", "1.1", conditions)], name, shop=shop).code for name, shop in rows]
    assert found == ["1.1", None, None, None]


def test_the_first_give_or_review_wins_and_every_limit_applies():
    rules = [
        when("has", "белый", "within", "1"),
        when("has", "старый", "review", ()),
        when("has", "стол"),
        when("has", "стол|стул", codes="1.2"),
        Rule("never", ["1.3", "3"]),
    ]

    def said(name):
        effect = effect_of(rules, name)
        return effect.code, effect.review, " ".join(filter(effect.allows, OFFICE.codes))

    assert said("Стол")[:2] == ("1.1", False) and said("Стул")[:2] == ("1.2", False)
    assert said("Стол старый белый") == (None, True, "1 1.1 1.2 1.4")
    assert said("Тумба") == (None, False, "1 1.1 1.2 1.4 2 2.1 2.2 2.3")


def test_a_rule_whose_code_was_split_or_retired_asks_a_person():
    split, retired = (effect_of([when("has", "стол", codes=c)], "Стол") for c in (["1", "2.1"], "1.4"))
    assert (split.code, split.review, list(filter(split.allows, OFFICE.codes))) == (None, True, ["1", "2.1"])
    assert (retired.code, retired.review, retired.allows) == (None, True, None)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Condition("like", "стол"), "no test “like”"),
        (lambda: Condition("has", " | "), "needs a value"),
        (lambda: Condition("has", "%"), "no word in “%”"),
        (lambda: Condition("between", "100"), "not a range"),
        (lambda: Condition("between", "5..2020-01-01"), "not a range"),
        (lambda: Rule("set", "1"), "no action “set”"),
        (lambda: Rule("give", "1"), "needs a condition"),
        (lambda: Rule("never").check_codes(OFFICE.current_codes), "needs a code"),
        (lambda: Rule("review", "1").check_codes(OFFICE.current_codes), "takes no code"),
        (lambda: Rule("never", "1.4").check_codes(OFFICE.current_codes), "1.4 is not in"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
