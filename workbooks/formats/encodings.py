"""Which encoding a text is in. Where chardet is not sure, the user is shown what each would give."""

import re
from typing import NamedTuple

import chardet

from classifier.messages import Message, gettext_noop

# Those of Keta's languages. Offered all that it knows, chardet reads one «é» as Greek.
COMMON = ("utf-8", "utf-16", "cp1251", "cp1252", "cp1254", "cp866", "koi8-r", "gb18030")
RARE = ("cp1250", "cp1253", "cp1256", "cp1257", "mac-roman")
"""Not worth a question unless they fit clearly best."""
RARITY = 0.9
ENCODINGS = COMMON + RARE
LATIN = ("cp1250", "cp1252", "cp1254", "cp1257", "mac-roman")
OTHER_UNICODE = ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
CONSOLES = ("utf-8", "cp866", "cp850", "cp857", "cp1251", "gb18030")
CONFIDENT, CLUELESS = 0.05, 0.005
# The gap holds punctuation and signs, such as a curly apostrophe, which belong to no alphabet.
NOT_LATIN = re.compile(r"[\u0370-\u1fff\u2200-\u9fff]")
TWO_ALPHABETS = re.compile(f"[A-Za-z]{NOT_LATIN.pattern}|{NOT_LATIN.pattern}[A-Za-z]")
RUSSIAN = re.compile("[А-яЁё№]")
SHOWN_LENGTH = 60


class EncodingOption(NamedTuple):
    encoding: str
    line: str
    """A line of the file, as this encoding reads it."""


def encodings_of(data: bytes) -> list[str]:
    """The likeliest first. None fit bytes that are not text, and several mean that the user must choose."""
    ranked = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=ENCODINGS + OTHER_UNICODE, compat_names=False
    )
    scores: dict[str, float] = {}
    for result in ranked:
        encoding = result["encoding"]
        # KOI8-R has its small letters where cp1251 has its capitals, and chardet expects small letters.
        if encoding == "koi8-r" and _vowels(data, "cp1251") >= _vowels(data, encoding):
            encoding = "cp1251"
        if encoding:
            scores.setdefault(encoding, result["confidence"] * (RARITY if encoding in RARE else 1))
    texts = {encoding: data.decode(encoding, "replace") for encoding in scores}
    fits = [name for name in scores if scores[name] >= CONFIDENT or not _mixes_alphabets(texts[name])]
    best = max((scores[name] for name in fits), default=0)
    lowest = best / 2 if best >= CONFIDENT else best / 10 if best >= CLUELESS else 0
    readings: dict[str, str] = {}
    for encoding in fits or scores:
        if scores[encoding] >= (best if encoding in RARE else lowest):
            alike = (name for name in COMMON if encoding in RARE and texts.get(name) == texts[encoding])
            readings.setdefault(texts[encoding], next(alike, encoding))
    # In «Dell №5» chardet has only the Latin words to go by, and they say nothing of the sign.
    russian = data.decode("cp1251", "replace")
    is_open = len(readings) > 1 or any(name in LATIN for name in readings.values())
    if is_open and RUSSIAN.search(russian) and not TWO_ALPHABETS.search(russian):
        readings.setdefault(russian, "cp1251")
    return list(readings.values())


def encoding_of_file_names(names: bytes) -> str:
    """Windows writes a ZIP's names in the console's code page, and does not say so."""
    found = chardet.detect(names, include_encodings=CONSOLES, no_match_encoding="cp850", compat_names=False)
    if found["confidence"] < CLUELESS and not _mixes_alphabets(names.decode("cp866")):
        return "cp866"
    return found["encoding"] or "cp850"


def _vowels(data: bytes, encoding: str) -> int:
    return sum(map(data.decode(encoding, "replace").lower().count, "аио"))


def _mixes_alphabets(text: str) -> bool:
    """As «Cafй» does."""
    return len(TWO_ALPHABETS.findall(text)) * 2 > len(NOT_LATIN.findall(text))


def encoding_options(data: bytes, encodings: list[str]) -> list[EncodingOption]:
    """With the line that tells them apart best, from a little before the first place where they differ."""
    lines = ([line.decode(encoding, "replace") for encoding in encodings] for line in data.splitlines())
    readings = max(lines, key=lambda texts: len(set(texts)))
    start = next((at for at, column in enumerate(zip(*readings, strict=False)) if len(set(column)) > 1), 0)
    start = max(start - SHOWN_LENGTH // 2, 0)
    return [
        EncodingOption(
            encoding, "".join(filter(str.isprintable, " ".join(text[start:].split())))[:SHOWN_LENGTH]
        )
        for encoding, text in zip(encodings, readings, strict=True)
    ]


def encoding_question(options: list[EncodingOption]) -> Message:
    return Message(
        gettext_noop("Which encoding reads the file right: %(options)s?"),
        {"options": ", ".join(f'{encoding} "{line}"' for encoding, line in options)},
    )
