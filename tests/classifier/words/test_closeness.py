import numpy as np
import pytest
from scipy import sparse

from classifier.dictionary import Entry, Kind
from classifier.examples import Example
from classifier.words.closeness import ChainStep, Closeness, RatedPair
from classifier.words.content import profiles
from classifier.words.links import Source
from tests.classifier.words.entries import general, own, synonym

LAPTOPS = own(synonym("лэптоп", "ноутбук"), synonym("ноутбук", "компьютер", strength=0.5))


def close_to(word, dictionaries, examples=(), **options):
    found = Closeness(dictionaries, "ru", examples).close_words(word, **options)
    return {close.word: round(close.closeness, 3) for close in found}


def test_a_close_word_comes_with_its_chain():
    near, far = Closeness(LAPTOPS, "ru").close_words("лэптопами", decay=0.9)
    assert (near.word, near.closeness) == ("ноутбук", 1)
    assert far.closeness == pytest.approx(0.3)
    assert far.chain == [
        ChainStep("ноутбук", 1, Source.SYNONYM, "trade"),
        ChainStep("компьютер", 0.5, Source.SYNONYM, "trade"),
    ]


def test_links_run_both_ways_and_stop_at_the_threshold():
    assert close_to("компьютер", LAPTOPS, decay=0.9, threshold=0.4) == {"ноутбук": 0.5}


def test_a_strong_chain_beats_a_weak_link():
    dictionaries = own(
        synonym("стол", "парта", strength=0.25), synonym("стол", "столик"), synonym("столик", "парта")
    )
    assert close_to("стол", dictionaries, decay=0.8)["парта"] == 0.4


def test_a_set_of_synonyms_is_close_throughout_unless_the_dictionary_is_general():
    entry = synonym("диван", "софа", "тахта")
    assert close_to("софа", own(entry)) == {"диван": 1, "тахта": 1}
    assert close_to("софа", general(entry)) == {"диван": 1, "тахта": 0.35}


def test_a_word_is_closest_to_the_first_noun_that_defines_it():
    entry = Entry(Kind.EXPLANATORY, "табурет", definition="вид низкого стула без спинки", broader=("мебель",))
    assert close_to("табурет", own(entry)) == {"мебель": 0.6, "стул": 0.5, "спинка": 0.25}


def test_content_closeness_by_a_worked_example():
    # Shares (1/4, 3/4) and (1, 0) overlap by √(1/4); four and three sightings give 4/5 and 3/4.
    rows = profiles(sparse.csr_array(np.array([[1.0, 3.0], [3.0, 0.0]]))).toarray()
    assert rows[0] @ rows[1] == pytest.approx(0.5 * 0.8 * 0.75)


def test_the_sources_join_in_one_chain():
    examples = [
        Example(f"{word} {number}", code)
        for word, code in [("ноутбук", "1"), ("нетбук", "1"), ("стол", "2")]
        for number in range(9)
    ]
    chain = Closeness(LAPTOPS, "ru", examples).between("лэптоп", "нетбук").chain
    assert [(step.source, step.strength) for step in chain] == [
        (Source.SYNONYM, 1),
        (Source.CONTENT, pytest.approx(0.81)),
    ]
    assert close_to("стол", LAPTOPS, examples) == {}


def test_decay_from_ratings_leaves_out_pairs_that_say_nothing_of_it():
    ratings = [
        RatedPair("лэптоп", "компьютер", 0.2),
        RatedPair("лэптоп", "ноутбук", 0.9),
        RatedPair("лэптоп", "стол", 0.1),
    ]
    assert Closeness(LAPTOPS, "ru").estimate_decay(ratings) == pytest.approx(0.6)


@pytest.mark.parametrize("word", ["", "???", "стол", "два слова"])
def test_an_unlisted_word_has_no_close_words(word):
    assert close_to(word, LAPTOPS) == close_to(word, []) == {}
