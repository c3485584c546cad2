"""Keta's headers and statuses in words. Files that have them come back, so a released word never changes."""

from classifier.text.identity import fold

PREFIX = "Keta: "
HEADERS = {
    "keta_code": {"en": "code", "ru": "код"},
    "keta_title": {"en": "title", "ru": "название кода"},
    "keta_confidence": {"en": "confidence", "ru": "уверенность"},
    "keta_status": {"en": "status", "ru": "статус"},
    "keta_alternatives": {"en": "alternatives", "ru": "другие варианты"},
    "keta_decided_by": {"en": "decided by", "ru": "кем решено"},
    "keta_path": {"en": "path", "ru": "путь"},
    "keta_differences": {"en": "differences", "ru": "расхождения"},
}
STATUS_WORDS = {
    "auto": {"en": "automatic", "ru": "автоматически"},
    "partial": {"en": "group only", "ru": "только группа"},
    "review": {"en": "to review", "ru": "на проверку"},
    "known": {"en": "known from labels", "ru": "известно по меткам"},
    "rule": {"en": "by a rule", "ru": "по правилу"},
    "empty": {"en": "no name", "ru": "нет наименования"},
    "decided": {"en": "decided by a person", "ru": "решено человеком"},
    "no_code": {"en": "no code fits", "ru": "код не подходит"},
}
WORDINGS = ("en", "ru")
_COLUMN_OF = {word: name for name, words in HEADERS.items() for word in words.values()}
_STATUS_OF = {word: name for name, words in STATUS_WORDS.items() for word in words.values()}


def header_in(language: str, name: str) -> str:
    """With no language, the column keeps the name that programs know."""
    if not language:
        return name
    if name in HEADERS:
        return PREFIX + HEADERS[name][language]
    attribute = name.removeprefix("keta_")
    return PREFIX + attribute + "_" * (fold(attribute) in _COLUMN_OF)


def status_in(language: str, status: str) -> str:
    return STATUS_WORDS[status][language] if language else status


def column_named(header: str) -> str | None:
    """The `keta_` name of a column of Keta's, in whatever language its header is."""
    header = header.lower()
    if header.startswith(PREFIX.lower()):
        word = fold(header[len(PREFIX) :])
        return _COLUMN_OF.get(word, f"keta_{word}")
    return header if header.startswith("keta_") else None


def status_named(written: str) -> str:
    return _STATUS_OF.get(written.lower(), written)
