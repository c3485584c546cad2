import io

import pytest
import Stemmer

import classifier
from classifier import Hierarchy, Node
from classifier.methods.default.words import read
from classifier.text import LANGUAGES, get_language
from classifier.text.compounds import parts_among, split_compound
from classifier.text.table import TABLE


def test_every_snowball_language_is_read():
    used = {get_language(code).snowball for code in LANGUAGES}
    assert set(Stemmer.algorithms()) - used == {"porter", "dutch_porter"}


@pytest.mark.parametrize("code", TABLE)
def test_listed_words_are_written_as_the_language_reads_them(code):
    language = get_language(code)
    listed = sorted(language.stop_words | language.excluders)
    assert [language.words(word) for word in listed] == [[word] for word in listed]


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("de", "Kaufmann/-frau", "Kaufmann"),
        ("de", "Arzt/Ärztin", "Arzt"),
        ("de", "Fachangestellte/r (m/w/d)", "Fachangestellte"),
        ("de", "Lehrer*innen", "Lehrer(in)"),
        ("de", "Bürostühle", "BUEROSTUHL"),
        ("de", "Straße", "STRASSE"),
        ("fr", "Vendeur(se) préparateur/trice", "vendeur preparateur"),
        ("pt", "INSTALAÇÕES", "instalacao"),
        ("es", "Técnico/a de reparación", "tecnico de reparaciones"),
        ("el", "Γραφεία", "ΓΡΑΦΕΙΟ"),
        ("uk", "Комп’ютер", "комп'ютер"),
    ],
)
def test_spellings_of_one_name_have_the_same_stems(code, one, other):
    language = get_language(code)
    assert language.stems(language.words(one)) == language.stems(language.words(other))


@pytest.mark.parametrize(
    ("code", "name", "head"),
    [
        ("de", "Elektrische Bohrmaschine", "maschine"),
        ("de", "Maschinenbohrer für Metall", "bohrer"),
        ("pt", "Cadeira giratória", "cadeira"),
        ("uk", "Письмовий стіл", "стіл"),
        ("hi", "कुर्सी", "कुर्सी"),
    ],
)
def test_the_head_is_the_word_that_names_the_thing(code, name, head):
    parts = {"bohr": 3, "bohrer": 3, "maschine": 3} if code == "de" else {}
    found = read([name], get_language(code), parts)
    assert found.words[found.tokens.words[found.tokens.heads[0]]] == head


def test_a_part_that_never_stands_alone_is_learned_from_its_compounds():
    words = dict.fromkeys(["schuh", "werkzeug", "schloss", "geige", "arbeit"], 2)
    words |= dict.fromkeys(["schuhmacher", "werkzeugmacher", "schlossmacher"], 1)
    joints = TABLE["de"].joints
    parts = parts_among(words, joints)
    assert split_compound("geigenmacher", parts, joints) == ["geige", "macher"]
    assert split_compound("arbeitsschuh", parts, joints) == ["arbeit", "schuh"]
    assert split_compound("schloss", parts, joints) == ["schloss"]


def test_a_saved_model_codes_a_compound_by_its_last_part():
    file = io.BytesIO()
    titles = {"1": "Tisch", "2": "Lampe", "3": "Stuhl"}
    classifier.train([], Hierarchy(map(Node, titles, titles.values())), language="de").save(file)
    assert [found.code for found in classifier.load(file).classify(["Tischlampe", "Lampentisch"])] == [
        "2",
        "1",
    ]
