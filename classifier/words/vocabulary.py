"""The dictionaries' terms and, numbered after them, the words of the texts."""

from collections.abc import Iterable, Iterator, Sequence

from classifier.words.glossary import Glossary
from classifier.words.terms import TermSpan, base_form


class TermVocabulary:
    def __init__(self, glossary: Glossary, keys: Iterable[str] = (), spellings: Iterable[str] = ()) -> None:
        self.glossary = glossary
        self.language = glossary.terms.language
        self.added = {key: term for term, key in enumerate(keys, start=len(glossary.terms))}
        self.added_spellings = list(spellings)
        self._whole = glossary.phrases | glossary.stop_words | glossary.expansions.keys()

    def __len__(self) -> int:
        return len(self.glossary.terms) + len(self.added)

    def get(self, key: str) -> int | None:
        return self.glossary.terms.number.get(key, self.added.get(key))

    def add(self, key: str, spelling: str) -> int:
        if (term := self.get(key)) is None:
            term = self.added[key] = len(self)
            self.added_spellings.append(spelling)
        return term

    def spelling(self, term: int) -> str:
        listed = len(self.glossary.terms)
        return self.glossary.spellings[term] if term < listed else self.added_spellings[term - listed]

    def marked(self, words: Sequence[str]) -> Iterator[TermSpan]:
        """The phrases, abbreviations and stop words that the dictionaries find among the words."""
        return self.glossary.terms.find(words, self._whole.__contains__) if self._whole else iter(())

    def add_text(self, text: str) -> list[int]:
        """The terms of a text's meaningful words, without regard to grammar."""
        language = self.language
        words = language.words(text)
        terms = []
        for match in list(self.marked(words)):
            words[match.start : match.end] = [""] * (match.end - match.start)
            if match.term not in self.glossary.stop_words:
                terms.append(match.term)
        for word in words:
            if word.isalpha() and word not in language.stop_words:
                key = base_form(language, word)
                term = self.get(key)
                terms.append(self.add(key, language.headword(word)) if term is None else term)
        return terms
