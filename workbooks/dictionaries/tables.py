"""A dictionary as a table with a header, or as the bare lines that people type."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import IO

from classifier.dictionary import Entry, Kind
from classifier.messages import InputError, gettext_noop
from workbooks.cells import text_of
from workbooks.dictionaries.fields import (
    HEADWORD_KINDS,
    field_named,
    kind_mentioned,
    kind_named,
    polarity_named,
)
from workbooks.formats.book import Book, Sheet
from workbooks.limits import check_row_count
from workbooks.money import parse_amount
from workbooks.problems import Problem, RowProblems
from workbooks.tables import write_table

HEADER = ["kind", "word", "synonyms", "strength", "definition", "broader", "topics", "polarity"]
SEARCHED_ROWS = 10
EQUALS = re.compile(r"\s*(?:=>|->|=|→)\s*|\s+[—–-]\s+")
COMMAS = re.compile(r"[,;\n]")
NUMBER = re.compile(r"[-+]?\d*[.,]?\d+\s*%?")
TRAILING_FRACTION = re.compile(r"(.*?)(?:[\s,;]+\(?([01][.,]\d+)\)?)?", re.S)
ABBREVIATED = re.compile(r"[^\W\d_a-zа-яё]{2,6}|\w{1,3}[/-]\w{1,2}|(\w{1,6}\. ?)+")

Fields = dict[str, str]


def write_dictionary(out: IO[bytes], entries: Iterable[Entry], format: str = "xlsx") -> None:
    rows = (
        [
            e.kind,
            e.word,
            _joined(e.synonyms),
            e.strength,
            e.definition,
            _joined(e.broader),
            _joined(e.topics),
            e.polarity,
        ]
        for e in entries
    )
    write_table(out, HEADER, rows, format)


def _joined(words: tuple[str, ...]) -> str:
    # A closing bar shows that a lone phrase's commas are its own.
    return "|".join(words) + ("|" if len(words) == 1 and COMMAS.search(words[0]) else "")


def table_entries(book: Book, kind: Kind | None) -> Iterator[Entry]:
    problems: list[Problem] = []
    for sheet in book.sheets:
        if sheet.hidden:
            continue
        rows = [(number, texts) for number, cells in sheet.rows() if any(texts := list(map(text_of, cells)))]
        check_row_count(book.name, len(rows))
        start, header = _header(rows)
        usual = kind or _kind_of_list(sheet, header)
        uses_bars = any("|" in text for _, texts in rows for text in texts)
        fields = list(map(field_named, header))
        while fields and not header[len(fields) - 1]:
            fields.pop()
        for number, texts in rows[start:]:
            if texts == header or (texts[0].startswith("#") and not header):
                continue
            try:
                named = _named(fields, texts) if header else _unnamed(texts, book.delimiter or "\t", usual)
                if entry := _entry(named, usual, uses_bars):
                    yield entry
            except InputError as error:
                problems.append((number, error.message))
    if problems:
        raise RowProblems(book.name, problems)


def _header(rows: list[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """The place of the first row of entries, and the header if there is one."""
    for place, (_, texts) in enumerate(islice(rows, SEARCHED_ROWS)):
        fields = [field_named(text) for text in texts if text]
        known = len(fields) - fields.count(None)
        names_words = {"word", "synonyms"} & set(fields) and known >= min(len(fields), 2)
        if names_words and not (place and _goes_on(rows[place - 1][1], texts)):
            return place + 1, texts
    # Without a header, lone cells above a table are its title.
    is_table = sum(sum(map(bool, texts)) > 1 for _, texts in rows) * 2 > len(rows)
    entries = (place for place, (_, texts) in enumerate(rows) if _is_entry(texts))
    return next(entries, 0) if is_table else 0, []


def _goes_on(above: list[str], texts: list[str]) -> bool:
    """Whether a row such as «термин, слово» is one more entry. A title above a header has a capital."""
    return "".join(above)[0].islower() and "".join(texts).islower() and not any(map(kind_named, texts))


def _is_entry(texts: list[str]) -> bool:
    return sum(map(bool, texts)) > 1 or bool(EQUALS.search("".join(texts)))


def _kind_of_list(sheet: Sheet, header: list[str]) -> Kind | None:
    named = (kind for kind in map(kind_named, header) if kind in HEADWORD_KINDS)
    return next(named, None) or kind_mentioned(sheet.name) or kind_mentioned(sheet.file_name)


def _named(fields: list[str | None], texts: list[str]) -> Fields:
    named: Fields = {}
    if fields[-1] == "strength" and len(texts) == len(fields) + 1 and texts[-1].isdecimal():
        texts = [*texts[:-2], ",".join(texts[-2:])]  # a decimal comma that was not quoted
    # Cells past the header go on with its last list.
    overflow = fields[-1] if fields[-1] in ("synonyms", "broader", "topics") else None
    for field, text in zip(chain(fields, repeat(overflow)), texts, strict=False):
        if field and text:
            # Of «Слово 1» and «Слово 2», the second is a synonym; of synonyms alone, the first is the word.
            field = "synonyms" if field == "word" and field in named else field
            named[field] = f"{named[field]}|{text}" if field in named else text
    if "word" not in fields:
        named["word"], _, named["synonyms"] = re.sub(COMMAS, "|", named.get("synonyms", "")).partition("|")
    return named


def _unnamed(texts: list[str], delimiter: str, kind: Kind | None) -> Fields:
    """A word, its synonyms and perhaps a strength: in cells, around an equals sign, or between commas."""
    cells = [text for text in texts if text]
    if kind in (Kind.PHRASE, Kind.STOP_WORD):
        return {"word": " ".join(cells)}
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


def _entry(fields: Fields, usual: Kind | None, uses_bars: bool) -> Entry | None:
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
