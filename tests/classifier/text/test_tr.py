import pytest

from classifier.text import get_language, tr

TURKISH = get_language("tr")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IŞIK İstanbul", ["ışık", "istanbul"]),
        ("I\u0307zmir", ["izmir"]),
        ("Ankara’da da 'güzel'", ["ankara'da", "da", "güzel"]),
    ],
)
def test_words_and_their_spans(text, words):
    assert TURKISH.words(text) == words
    assert [TURKISH.lower(text[token.start : token.end]) for token in TURKISH.tokens(text)] == words


@pytest.mark.parametrize(
    ("word", "lemma", "part"),
    [
        ("kitabı", "kitap", "noun"),
        ("geliyorum", "gel", "verb"),
        ("güzel", "güzel", "adjective"),
        ("hızlıca", "hızlı", "adverb"),
        ("ben", "ben", "pronoun"),
        ("ama", "ama", "conjunction"),
        ("için", "için", "adposition"),
        ("ankara'da", "ankara", "noun"),
        ("1923", "1923", "numeral"),
    ],
)
def test_morphology(word, lemma, part):
    assert (TURKISH.lemma(word), TURKISH.part_of_speech(word)) == (lemma, part)


def test_a_negation_is_no_stop_word():
    assert {"ve", "değil"} & TURKISH.stop_words == {"ve"}


def test_without_the_analyser_stems_stand_for_roots(monkeypatch):
    monkeypatch.setattr(tr, "morphology", lambda: None)
    monkeypatch.setattr(tr, "reading", tr.reading.__wrapped__)
    assert TURKISH.lemma("kitapları") == "kitap"
    assert [TURKISH.part_of_speech(word) for word in ("ama", "güzel")] == ["conjunction", "unknown"]
