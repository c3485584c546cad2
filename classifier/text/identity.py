"""When two names are the same text."""

import unicodedata


def fold(text: str) -> str:
    """Ignore case, spacing and «ё», and nothing else: NFKC would turn 10² into 102."""
    lowered = unicodedata.normalize("NFC", text).replace("İ", "i").casefold()
    return " ".join(lowered.replace("ё", "е").split())
