"""One row's entries: from cells under named columns, or from a bare line as people type it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat

from classifier.dictionary import Entry, Kind
from classifier.messages import InputError, gettext_noop
from classifier.text.amounts import parse_amount
from workbooks.dictionaries.fields import kind_named, polarity_named

EQUALS = re.compile(r"\s*(?:=>|->|=|→)\s*|\s+[—–-]\s+")
COMMAS = re.compile(r"[,;\n]")
NUMBER = re.compile(r"[-+]?\d*[.,]?\d+\s*%?")
TRAILING_FRACTION = re.compile(r"(.*?)(?:[\s,;]+\(?([01][.,]\d+)\)?)?", re.S)
ABBREVIATED = re.compile(r"[^\W\d_a-zа-яё]{2,6}|\w{1,3}[/-]\w{1,2}|(\w{1,6}\. ?)+")

Fields = dict[str, str]


def column_fields(fields: Sequence[str], texts: list[str]) -> Fields:
    named: Fields = {}
    if fields[-1] == "strength" and len(texts) == len(fields) + 1 and texts[-1].isdecimal():
        texts = [*texts[:-2], ",".join(texts[-2:])]  # a decimal comma that was not quoted
    # Cells past the header go on with its last list.
    overflow = fields[-1] if fields[-1] in ("synonyms", "broader", "topics") else ""
    for field, text in zip(chain(fields, repeat(overflow)), texts, strict=False):
        if field and text:
            # Of «Слово 1» and «Слово 2», the second is a synonym; of synonyms alone, the first is the word.
            field = "synonyms" if field == "word" and field in named else field
            named[field] = f"{named[field]}|{text}" if field in named else text
    if "word" not in fields:
        named["word"], _, named["synonyms"] = re.sub(COMMAS, "|", named.get("synonyms", "")).partition("|")
    return named


def line_fields(texts: list[str], delimiter: str, kind: Kind | None) -> list[Fields]:
    cells = [text for text in texts if text]
    if kind is Kind.STOP_WORD:
        return [{"word": word.strip()} for cell in cells for word in COMMAS.split(cell) if word.strip()]
    if kind is Kind.PHRASE:
        return [{"word": " ".join(cells)}]
    if kind is Kind.EXPLANATORY:
        word, *rest = re.split(rf"{EQUALS.pattern}|: ", cells[0], maxsplit=1) + cells[1:]
        return [{"word": word, "definition": f"{delimiter.strip() or ','} ".join(rest)}]
    return [_synonym_fields(cells, delimiter)]


def _synonym_fields(cells: list[str], delimiter: str) -> Fields:
    """A word, its synonyms and perhaps a strength: in cells, around an equals sign, or between commas."""
    if not EQUALS.search(cells[0]):
        cells[0] = cells[0].replace(": ", " = ", 1)
    if len(cells) == 1 or "=" in cells[0]:
        found = TRAILING_FRACTION.fullmatch(delimiter.join(cells))
        cells = [*re.split(rf"{EQUALS.pattern}|[,;|\t]", found[1]), found[2] or ""] if found else cells
    word, *rest = [cell.strip() for cell in cells if cell.strip()] or [""]
    strength = rest.pop() if len(rest) > 1 and NUMBER.fullmatch(rest[-1]) else ""
    if len(rest) == 1 and polarity_named(rest[0]) and rest[0] not in ("good", "bad"):
        return {"word": word, "polarity": rest[0], "strength": strength}
    return {"word": word, "synonyms": "|".join(rest), "strength": strength}


def entry_of(fields: Fields, usual: Kind | None, uses_bars: bool) -> Entry | None:
    """None if the row says nothing about its word."""

    def words(text: str) -> tuple[str, ...]:
        parts = text.split("|") if uses_bars or "|" in text else COMMAS.split(text)
        return tuple(part for part in map(str.strip, parts) if part) if text else ()

    word = fields.get("word", "")
    if not word:
        raise InputError(gettext_noop("The row has no word."))
    synonyms = words(fields.get("synonyms", "")) + words(fields.get("expansion", ""))
    broader, topics = words(fields.get("broader", "")), words(fields.get("topics", ""))
    definition = fields.get("definition", "")
    polarity = polarity_named(fields["polarity"]) if "polarity" in fields else None
    if "polarity" in fields and not polarity:
        raise InputError(gettext_noop('"%(value)s" is not a polarity.'), value=fields["polarity"])
    if "kind" in fields:
        kind = _stated_kind(fields["kind"])
    elif polarity:
        kind = Kind.SENTIMENT
    elif usual is Kind.ABBREVIATION and definition and not synonyms:
        kind, synonyms, definition = usual, (definition,), ""
    elif definition or broader or topics:
        kind = Kind.EXPLANATORY
    elif synonyms:
        is_short = "expansion" in fields or (ABBREVIATED.fullmatch(word) and " " in synonyms[0])
        kind = usual or (Kind.ABBREVIATION if is_short else Kind.SYNONYM)
    elif usual in (Kind.PHRASE, Kind.STOP_WORD, Kind.EXPLANATORY):
        kind = usual
    else:
        return None
    if kind in (Kind.SYNONYM, Kind.ABBREVIATION) and not synonyms:
        return None
    return Entry(
        kind,
        word,
        synonyms,
        _strength(fields.get("strength", ""), kind),
        definition,
        broader,
        topics,
        polarity,
    )


@lru_cache(maxsize=100)
def _stated_kind(name: str) -> Kind:
    if kind := kind_named(name):
        return kind
    raise InputError(
        gettext_noop('"%(value)s" is not a kind of entry. The kinds are %(kinds)s.'),
        value=name,
        kinds=", ".join(Kind),
    )


def _strength(text: str, kind: Kind) -> float:
    if not text:
        return 1.0
    if (number := parse_amount(text.rstrip("% ").replace(",", ".").removeprefix("+"))) is not None:
        strength = number / 100 if text.endswith("%") else number
        if 0 <= strength <= 1 or kind is Kind.SENTIMENT:
            return strength
    raise InputError(gettext_noop("A strength is a number from 0 to 1, not %(value)s."), value=text)
