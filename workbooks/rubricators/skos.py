"""A rubricator in SKOS, written as Turtle, N-Triples or RDF/XML. Nothing outside the file is read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from classifier.hierarchy import Node
from classifier.messages import InputError, Message, gettext_noop
from classifier.text import LANGUAGES
from workbooks.codes import unwrapped
from workbooks.limits import check_code_count, check_file_size
from workbooks.list_drafts import ListChoices, ListOption, ListQuestion
from workbooks.rubricators.draft import RubricatorDraft
from workbooks.rubricators.listings import CodeRow, FoundCodes
from workbooks.rubricators.notes import notes_of

START_BYTES = 16_384
RDF_XML = re.compile(rb"<(?:\w+:)?RDF[\s>]")
TURTLE = re.compile(rb"^\s*(?:@prefix|@base|PREFIX)\s[^\n]*<|^<\w+:[^>\s]+> +<\w+:[^>\s]+> .*\.\s*$", re.M)
VOCABULARIES = re.compile(r".*(?:/skos/core|/skos-xl|/xkos|/22-rdf-syntax-ns|/owl)#(\w+)")
NOTES = ("definition", "scopeNote", "note")
EXAMPLES = ("altLabel", "hiddenLabel", "example", "coreContentNote", "additionalContentNote", "inclusionNote")
# Relative names are resolved against it, or else they would show where the file is stored.
BASE = "http://keta.invalid/"

Facts = dict[str, list[Any]]
"""What the file says of one thing, by the property's short name."""


def syntax_of(path: Path, name: str) -> str | None:
    """rdflib's name for it, or None for a file that is not RDF."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(START_BYTES).removeprefix(b"\xef\xbb\xbf")
    if start.lstrip().startswith(b"<") and RDF_XML.search(start):
        return "xml"
    return "turtle" if TURTLE.search(start) or name.lower().endswith((".ttl", ".nt")) else None


def draft_of(path: Path, name: str, syntax: str, choices: ListChoices) -> RubricatorDraft:
    check_file_size(name, path.stat().st_size)
    scheme = ConceptScheme(_facts_in(path, name, syntax))
    if not scheme.concepts:
        raise InputError(gettext_noop("%(name)s has no SKOS concepts."), name=name)
    check_code_count(name, len(scheme.concepts))
    languages = scheme.languages()
    if choices.language and languages and choices.language not in languages:
        raise InputError(
            gettext_noop("%(name)s has no titles in “%(language)s”. Its languages are %(languages)s."),
            name=name,
            language=choices.language,
            languages=", ".join(languages),
        )
    common = [language for language, count in languages.items() if 2 * count >= max(languages.values())]
    fitting = [choices.language] if choices.language else [la for la in common if la in LANGUAGES] or common
    language = fitting[0] if fitting else ""
    found = FoundCodes([CodeRow(place, node) for place, node in enumerate(scheme.nodes(language), 1)])
    found.check()
    draft = RubricatorDraft(
        name=name,
        source={"sheet": None, "sheets": [], "header_row": None, "encoding": None, "delimiter": None},
        shape="skos",
        language=language or None,
        languages=list(languages),
        nodes=[node for _, node in found.rows],
        problems=found.problems,
    )
    if len(fitting) > 1:
        options = [
            ListOption(ListChoices(language=each), draft.summary(), scheme.first_titles(each))
            for each in fitting
        ]
        message = gettext_noop("The titles come in several languages. Which one are your names in?")
        draft.question = ListQuestion(Message(message), options)
    elif 2 * sum(not node.title for node in draft.nodes) > len(draft.nodes):
        raise InputError(gettext_noop("Most concepts of %(name)s have no skos:prefLabel."), name=name)
    return draft


def _facts_in(path: Path, name: str, syntax: str) -> dict[Any, Facts]:
    from rdflib import Graph  # slow to import, and most runs do not need it

    facts: dict[Any, Facts] = defaultdict(lambda: defaultdict(list))

    class Collector(Graph):
        """Keeps the statements in the file's order, without the indexes that a graph would build."""

        def add(self, triple: Any) -> Any:
            subject, predicate, value = triple
            if known := VOCABULARIES.fullmatch(predicate):
                facts[subject][known[1]].append(value)
            return self

    # Given bytes, rdflib opens nothing, and Python's XML parser leaves external entities unread.
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        Collector().parse(data=data, format=syntax, publicID=BASE)
    except Exception as error:  # its parsers raise anything, from SyntaxError to IndexError
        raise InputError(
            gettext_noop("%(name)s is not valid Turtle or RDF/XML: %(cause)s"),
            name=name,
            cause=" ".join(str(error).replace(BASE, "").split())[:200],
        ) from None
    return dict(facts)


class ConceptScheme:
    def __init__(self, facts: dict[Any, Facts]) -> None:
        self.facts = facts
        self.concepts = {thing: said for thing, said in facts.items() if _is_concept(said)}
        for thing, said in self.concepts.items():
            for child in said.get("narrower", ()):
                if child in self.concepts:
                    self.concepts[child]["broader"].append(thing)

    def languages(self) -> dict[str, int]:
        """How many titles each has, the commonest first."""
        labels = (label for said in self.concepts.values() for label in self._literals(said, "prefLabel"))
        return dict(Counter(filter(None, map(_language_of, labels))).most_common())

    def first_titles(self, language: str) -> list[str]:
        return [self._title(said, language)[:120] for said in list(self.concepts.values())[:3]]

    def nodes(self, language: str) -> Iterator[Node]:
        codes = self._codes()
        for thing, said in self.concepts.items():
            code = codes[thing]
            # A tree keeps one of several broader concepts: the one that the code shows, or the first.
            parents = [codes[above] for above in said.get("broader", ()) if above in codes and above != thing]
            notes, examples, exclusions = (
                [text for name in names for text in self._texts(said, name, language)]
                for names in (NOTES, EXAMPLES, ("exclusionNote",))
            )
            yield Node(
                code,
                self._title(said, language),
                max(parents, key=lambda parent: len(parent) * code.startswith(parent), default=None),
                notes_of(notes, examples, exclusions),
                retired=any(str(value) in ("true", "1") for value in said.get("deprecated", ())),
            )

    def _codes(self) -> dict[Any, str]:
        """The notation, of the commonest type if there are several; without one, the concept's URI."""
        notations = {thing: list(self._literals(said, "notation")) for thing, said in self.concepts.items()}
        types = Counter(notation.datatype for found in notations.values() for notation in found)
        return {
            thing: unwrapped(_storable(max(found, key=lambda notation: types[notation.datatype], default="")))
            or str(thing).removeprefix(BASE)
            for thing, found in notations.items()
        }

    def _title(self, said: Facts, language: str) -> str:
        others = map(_storable, self._literals(said, "prefLabel"))
        return next(iter(self._texts(said, "prefLabel", language)), None) or next(others, "")

    def _texts(self, said: Facts, name: str, language: str) -> list[str]:
        found = (text for text in self._literals(said, name) if _language_of(text) in (language, ""))
        return [_storable(text) for text in sorted(found, key=lambda text: not text.language) if text.strip()]

    def _literals(self, said: Facts, name: str) -> Iterator[Any]:
        """SKOS-XL and XKOS keep the text of a label or a note one step away."""
        for value in said.get(name, ()):
            beyond = self.facts.get(value, {})
            for text in [
                value,
                *(t for step in ("literalForm", "plainText", "value") for t in beyond.get(step, ())),
            ]:
                if hasattr(text, "language"):
                    yield text


def _is_concept(said: Facts) -> bool:
    kinds = {str(kind).rpartition("#")[2] for kind in said.get("type", ())}
    is_other = bool(kinds & {"ConceptScheme", "Collection", "OrderedCollection", "ClassificationLevel"})
    is_described = "prefLabel" in said or "notation" in said
    return (
        is_described
        and not is_other
        and ("Concept" in kinds or bool({"broader", "narrower", "notation"} & {*said}))
    )


def _language_of(text: Any) -> str:
    return (text.language or "").lower().partition("-")[0]


def _storable(text: str) -> str:
    """Turtle can spell a zero or half of a surrogate pair, which a database cannot store."""
    return str(text).replace("\0", "").encode(errors="replace").decode().strip()
