import unicodedata

import pytest

from classifier.messages import InputError
from classifier.text import get_language, guess_language


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        (["Ноутбук Lenovo ThinkPad X1 Carbon"], "ru"),
        (["Office chair", "Desk lamp"], "en"),
        (["Çalışma masası"], "tr"),
        (["联想 ThinkPad 笔记本"], "zh"),
        (["Bürostuhl mit Armlehnen", "Schreibtischleuchte"], "de"),
        (["Aquisição de serviços de limpeza"], "pt"),
        (["Fauteuil de bureau à roulettes"], "fr"),
        (["Стіл письмовий з шухлядами", "Крісло офісне Ikea Markus"], "uk"),
        (["Кеңсе орындығы", "Жазу үстелі"], "kk"),
        (["Lenovo X1", "HP 250 G8", "Canon MF445dw"], "en"),
        ([f"{word} {n}" for word in ("Штирлиц", "восторг", "тоска") for n in range(9)], "ru"),
        (["12345"], "en"),
        ([], "en"),
    ],
)
def test_guess_language(texts, code):
    assert guess_language(texts) == code


def test_an_unknown_language_is_refused_with_the_choice():
    with pytest.raises(InputError, match="ru, en, tr, zh"):
        get_language("xx")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_tokens_keep_their_spans(form):
    russian, text = get_language("ru"), unicodedata.normalize(form, "Ёлка зелёной, за́мок GD-12_x")
    tokens = russian.tokens(text)
    assert (
        [token.word for token in tokens]
        == russian.words(text)
        == ["елка", "зеленой", "замок", "gd", "12", "x"]
    )
    assert unicodedata.normalize("NFC", text[tokens[1].start : tokens[1].end]) == "зелёной"


def test_russian_stems_its_english_words_too():
    assert get_language("ru").stems(["столами", "tables", "3020"]) == ["стол", "tabl", "3020"]


@pytest.mark.parametrize(
    ("word", "lemma", "part"),
    [
        ("станков", "станок", "noun"),
        ("дубовые", "дубовый", "adjective"),
        ("для", "для", "adposition"),
        ("12", "12", "numeral"),
    ],
)
def test_russian_morphology(word, lemma, part):
    russian = get_language("ru")
    assert (russian.lemma(word), russian.part_of_speech(word)) == (lemma, part)


@pytest.mark.parametrize(("code", "word"), [("ru", "не"), ("ru", "без"), ("en", "not"), ("en", "except")])
def test_negations_are_not_stop_words(code, word):
    assert word not in get_language(code).stop_words
