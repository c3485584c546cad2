import json

import pytest

from classifier.dictionary import Entry, Kind
from classifier.words.rewriter import Rewriter, Substitution
from tests.classifier.words.entries import general, own, synonym

EXAMPLES = [
    "Ноутбуки HP",
    "Ноутбуки Acer",
    "Нетбук Asus",
    "Мышь",
    "Портативный принтер",
    "Системный блок",
    "Компьютер",
]


@pytest.mark.parametrize(
    ("dictionaries", "text", "rewritten"),
    [
        (own(synonym("лэптоп", "ноутбук")), "Два лэптопа Dell", "Два лэптопа ноутбуки Dell"),
        (own(synonym("ноутбук", "лэптоп")), "Лэптоп", "Лэптоп ноутбуки"),
        (own(synonym("лэптоп", "ноутбук")), "Ноутбук", "Ноутбук"),
        (own(synonym("лэптоп", "ноут"), synonym("ноут", "ноутбук")), "Лэптоп", "Лэптоп ноутбуки"),
        (own(synonym("нетбук", "ноутбук")), "Нетбук", "Нетбук ноутбуки"),
        (own(synonym("нетбук", "ноутбук", strength=0.5)), "Нетбук", "Нетбук"),
        (
            own(synonym("портативный компьютер", "ноутбук")),
            "Портативные компьютеры",
            "Портативные компьютеры ноутбуки",
        ),
        (own(synonym("системник", "системный блок")), "Системник", "Системник системный блок"),
        (own(Entry(Kind.ABBREVIATION, "ш/к", ("штрихкод",))), "Сканер Ш/К", "Сканер Ш/К штрихкод"),
        (own(Entry(Kind.STOP_WORD, "б/у"), Entry(Kind.STOP_WORD, "новый")), "Новая мышь б/у", " мышь "),
        (
            own(Entry(Kind.STOP_WORD, "новый"), Entry(Kind.PHRASE, "новый год")),
            "К новому году",
            "К новому году",
        ),
        (general(synonym("лэптоп", "ноутбук")), "Лэптоп", "Лэптоп ноутбуки"),
        (general(synonym("нетбук", "ноутбук")), "Нетбук", "Нетбук"),
    ],
)
def test_rewriting(dictionaries, text, rewritten):
    state = Rewriter.of(dictionaries, "ru", EXAMPLES).state()
    assert Rewriter.restored(json.loads(json.dumps(state)), "ru").rewrite(text) == rewritten


def test_synonyms_used_equally_often_still_meet():
    rewriter = Rewriter.of(own(synonym("диван", "софа")), "ru", ["диван", "софа"])
    assert set(rewriter.rewrite("диван").split()) & set(rewriter.rewrite("софа").split())


def test_a_word_of_a_title_gives_way_to_a_word_of_the_examples():
    rewriter = Rewriter.of(own(synonym("лэптоп", "ноутбук")), "ru", ["ноутбук"], ["лэптопы"] * 5)
    assert rewriter.substitutions("Мой лэптоп") == [Substitution(4, 10, "лэптоп ноутбук")]


def test_without_dictionaries_there_is_nothing_to_do():
    assert not Rewriter.of([], "ru", EXAMPLES)
