"""What people call a dictionary's columns, kinds and polarities."""

from classifier.dictionary import Kind, Polarity
from workbooks.layouts.column_names import means, mentions

COLUMNS = {
    "kind": "kind|type|вид|тип",
    "word": "words?|term|lemma|headword|entry|слов[оа]|термин|лемма|kelime",
    "synonyms": "synonyms?|синонимы?|replacement|замена|eş anlamlı",
    "strength": "strength|weight|closeness|similarity|сила|вес|близость|сила связи",
    "definition": "definition|gloss|meaning|толкование|определение|значение",
    "broader": r"broader(?: words?| terms?)?|hypernyms?|гиперонимы?|родов\w+(?: \w+)?|обобщения",
    "topics": "topics?|themes?|тем[аы]|тематика",
    "polarity": "polarity|sentiment|тональность|полярность",
    "expansion": "expansions?|stands for|(?:full|long) (?:form|name)|full|"
    "расшифровка|полная форма|полное название",
}
KINDS = {
    Kind.SYNONYM: "synonyms?|синонимы?",
    Kind.EXPLANATORY: "explanatory|толков\\w+",
    Kind.PHRASE: r"(?:set )?phrases?|фраз[аы]|(?:устойчив\w+ )?(?:словосочетани|выражени)[ея]",
    Kind.ABBREVIATION: "abbreviations?|abbr|acronyms?|short form|сокращени[ея]|аббревиатур[аы]",
    Kind.STOP_WORD: "stop ?words?|стоп ?слов[оа]",
    Kind.SENTIMENT: "sentiment|тональность",
}
POLARITIES = {
    Polarity.POSITIVE: r"positive|pos|good|положительн\w+|позитивн\w+",
    Polarity.NEGATIVE: r"negative|neg|bad|отрицательн\w+|негативн\w+",
    Polarity.AMPLIFIER: r"amplifier|intensifier|усилител\w+",
    Polarity.DIMINISHER: r"diminisher|ослабител\w+",
    Polarity.NEGATION: "negation|отрицание",
}
# A column named after one of these kinds holds the words, and says what they are.
HEADWORD_KINDS = (Kind.PHRASE, Kind.ABBREVIATION, Kind.STOP_WORD)


def field_named(name: str) -> str | None:
    bare = name.rstrip("0123456789_ ")  # «Синоним 1», «Синоним 2»
    if kind_named(bare) in HEADWORD_KINDS:
        return "word"
    return next((field for field, pattern in COLUMNS.items() if means(bare, pattern)), None)


def kind_named(name: str) -> Kind | None:
    return next((kind for kind, pattern in KINDS.items() if means(name, pattern)), None)


def kind_mentioned(name: str) -> Kind | None:
    """By the name of a file or a sheet, such as `stop-words.txt`."""
    return next((kind for kind in HEADWORD_KINDS if mentions(name, KINDS[kind])), None)


def polarity_named(name: str) -> Polarity | None:
    return next((polarity for polarity, pattern in POLARITIES.items() if means(name, pattern)), None)
