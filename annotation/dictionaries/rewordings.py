"""Other ways of saying a query, as dictionaries give them."""

from collections.abc import Iterable

from annotation.dictionaries.models import StoredDictionary, StoredEntry
from classifier.dictionary import Kind
from classifier.text.identity import fold
from classifier.text.language import Language

MOST_WORDS, MOST_ENTRIES = 6, 40


def rewordings(dictionaries: Iterable[StoredDictionary], query: str, language: Language) -> list[str]:
    """The query with one word, or all of it, changed for a synonym, an expansion or a broader term."""
    words = language.words(query)[:MOST_WORDS]
    spans = {form: (at, at + 1) for at, word in enumerate(words) for form in (word, language.headword(word))}
    spans |= dict.fromkeys((fold(query), " ".join(words)), (0, len(words)))
    entries = StoredEntry.objects.saved().filter(
        dictionary__in=dictionaries,
        sort_key__in=spans,
        kind__in=[Kind.ABBREVIATION, Kind.SYNONYM, Kind.EXPLANATORY],
    )
    found = []
    for entry in entries.order_by("-strength", "id")[:MOST_ENTRIES]:
        start, end = spans[entry.sort_key]
        found += [" ".join([*words[:start], other, *words[end:]]) for other in entry.synonyms + entry.broader]
    return list(dict.fromkeys(found))
