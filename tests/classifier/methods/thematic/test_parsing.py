import pytest

from classifier.dictionary import Entry, Kind
from classifier.methods.thematic.parser import MOST_WORDS, parse
from classifier.words.glossary import Glossary
from classifier.words.vocabulary import TermVocabulary
from tests.classifier.words.entries import own


def parsed(text, language="ru", dictionaries=(), related=()):
    elements = parse(text, TermVocabulary(Glossary.of(dictionaries, language)), related)
    return {
        head.key: [" ".join(word.key for word in variant) for variant in variants]
        for head, variants in elements
    }


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("Стол для заседаний дубовый", {"стол": ["заседание дубовый"]}),
        ("Блок питания монитора", {"блок": ["питание монитор"]}),
        ("Дубовые столы", {"стол": ["дубовый"]}),
        ("Детали машины", {"деталь": ["машина"]}),
        ("Панель на стол", {"панель": ["стол"]}),
        ("Труба из стали", {"труба": ["сталь"]}),
        ("Машины для мойки, сушки", {"машина": ["мойка сушка"]}),
        ("Шкаф 2 секции, серый цвет", {"шкаф": ["2 секция"], "цвет": ["серый"]}),
        ("Ах, стол очень не новый (подарок директора)", {"стол": ["не новый"]}),
        ("Стол, конечно, дубовый", {"стол": ["дубовый"]}),
        ("(Стол)", {"стол": [""]}),
        ("Стол Geradom крокозябристый", {"стол": [""]}),
        ("Geradom для офиса", {"geradom": ["офис"]}),
        ("для офиса", {"офис": [""]}),
        ("", {}),
        ("и — для", {}),
    ],
)
def test_core_and_satellites(text, tree):
    assert parsed(text) == tree


def test_coordinated_nouns_may_share_satellites():
    assert parsed("Новые узлы и детали тракторов") == {
        "узел": ["новый", "новый трактор"],
        "деталь": ["трактор", "новый трактор"],
    }


def test_a_homonym_gives_a_variant():
    assert sorted(parsed("Крепление полки")["крепление"]) == ["полка", "полок"]


def test_set_phrases_and_stop_words():
    dictionaries = own(Entry(Kind.PHRASE, "блок питания"), Entry(Kind.STOP_WORD, "б/у"))
    assert parsed("Блоки питания монитора б/у", dictionaries=dictionaries) == {"блок питание": ["монитор"]}
    assert parsed("Кабель блока питания", dictionaries=dictionaries) == {"кабель": ["блок питание"]}
    assert parsed("б/у", dictionaries=dictionaries) == {}


def test_a_relative_of_a_known_word_counts():
    assert parsed("Стол Geradom", related={"geradom"}) == {"стол": ["geradom"]}


def test_in_english_the_first_run_of_nouns_ends_in_the_core():
    assert parsed("Office chairs for schools, leather", "en") == {"chair": ["offic school leather"]}


def test_a_long_text_is_read_by_its_beginning():
    (satellites,) = parsed("Стол " + " ".join(map(str, range(10_000))))["стол"]
    assert len(satellites.split()) == MOST_WORDS - 1
