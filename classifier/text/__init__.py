"""Words of a text. Four languages have a module of their own, and the others a row in `table`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from classifier.messages import InputError, gettext_noop
from classifier.text.table import TABLE

if TYPE_CHECKING:
    from classifier.text.language import Language

WITH_MODULES = {"ru": "Русский", "en": "English", "tr": "Türkçe", "zh": "中文"}
LANGUAGES = WITH_MODULES | {code: traits.name for code, traits in TABLE.items()}
"""Each language's code, and its own name for itself."""

SAMPLE_TEXTS, SAMPLE_CHARACTERS = 400, 100
TEXTS_A_VOTE = 20
LEAST_CONFIDENCE = 0.5
LETTERS = re.compile(r"[^\W\d_]+[\u0900-\u0bd7]*")
# Latin letters turn up in every language (brands, models), so a modest share of another script decides.
SCRIPTS = ((re.compile("[\u0400-\u04ff]"), 0.2, "ru"), (re.compile("[\u4e00-\u9fff]"), 0.1, "zh"))
BEYOND_RUSSIAN = re.compile("[\u0452-\u04ff]")
"""Every other language that Keta reads in Cyrillic has such letters."""


def guess_language(texts: Sequence[str]) -> str:
    """The language of an even sample of the texts. In doubt it is their script's commonest."""
    sample = [text[:SAMPLE_CHARACTERS].lower() for text in texts[:: max(1, len(texts) // SAMPLE_TEXTS)]]
    whole, usual = "".join(sample), "en"
    for script, share, commonest in SCRIPTS:
        if len(script.findall(whole)) > share * sum(map(str.isalpha, whole)):
            sample, usual = [re.sub("[a-z]", "", text) for text in sample], commonest
            break
    if usual == "ru" and not BEYOND_RUSSIAN.search(whole):
        return usual
    votes: Counter[str] = Counter()
    parts = len(sample) // TEXTS_A_VOTE + 1
    for part in range(parts):
        # A word that is repeated must not count as so many proofs.
        words = dict.fromkeys(LETTERS.findall(" ".join(sample[part::parts])))
        code, confidence = _identifier().classify(" ".join(words))
        votes[code if confidence > LEAST_CONFIDENCE else usual] += 1
    return votes.most_common(1)[0][0]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in LANGUAGES if code in identifier.nb_classes])
    return identifier


@cache
def get_language(code: str) -> "Language":
    if code in TABLE:
        from classifier.text.tabled import TabledLanguage

        return TabledLanguage(code, TABLE[code])
    if code not in LANGUAGES:
        raise InputError(
            gettext_noop("There is no language %(code)s. Choose one of: %(known)s."),
            code=code,
            known=", ".join(LANGUAGES),
        )
    return import_module(f"classifier.text.{code}").LANGUAGE
