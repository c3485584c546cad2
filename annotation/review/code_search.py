"""Code search for the desk, by all that a project knows. Each source scores codes, and the scores add up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from annotation.dictionaries.rewordings import rewordings
from annotation.projects.models import Project
from annotation.review.labelled_names import LabelledNames, labelled_names
from annotation.rubricators.search import language_of, match_codes
from annotation.training.versions.store import active_model
from classifier.messages import InputError

FOUND, CHARACTERS, MOST_PHRASES = 20, 300, 6
TYPED_CODE, BEST_TITLE = 1000.0, 1.0
WHOLE_TITLE, PART_OF_TITLE, NAMES, MODEL, OTHER_PHRASE = 0.6, 0.1, 0.6, 1.5, 0.6
LIKELY = 0.02
"""A code to which the model gives less is a last resort, below even the matches by typo."""


class Reason(StrEnum):
    """A code that is found for several reasons is shown with the first of them."""

    WORDS = "words"
    DICTIONARY = "dictionary"
    ADVISER = "adviser"
    TYPO = "typo"
    MODEL = "model"


class Found(NamedTuple):
    code_id: int
    names: list[str]
    """Earlier names with the typed words that have this code."""
    reason: Reason
    phrase: str
    """What a dictionary or the adviser put for the query."""


class CodeHit(NamedTuple):
    code: str
    score: float
    reason: Reason
    tier: int = 0
    """Codes that have only later tiers come after all others, whatever their scores."""
    phrase: str = ""


def find_codes(
    project: Project, query: str, *, descriptions: Sequence[str] = (), ask_model: bool = True
) -> list[Found]:
    """`descriptions` are the adviser's phrases for what the query names."""
    if project.rubricator is None or not (query := query[:CHARACTERS].strip()):
        return []
    tree, names = project.tree(), labelled_names(project, query)
    hits = [*_by_rubricator(project, query), *_by_names(project, names)]
    if sum(map(str.isalpha, query)) > 1:
        reworded = rewordings(project.dictionaries.all(), query, language_of(project.rubricator))
        for reason, phrases in ((Reason.DICTIONARY, reworded), (Reason.ADVISER, descriptions)):
            hits += _by_other_phrases(project, phrases[:MOST_PHRASES], reason, ask_model)
        hits += _by_model(project, query) if ask_model else []
    by_code = defaultdict(list)
    for hit in hits:
        if hit.code in tree.hierarchy.current_codes:
            by_code[tree.id_of[hit.code]].append(hit)
    found = []
    for code_id in sorted(by_code, key=lambda code_id: _place(by_code[code_id]))[:FOUND]:
        first = min(by_code[code_id], key=lambda hit: list(Reason).index(hit.reason))
        found.append(Found(code_id, names.by_code.get(code_id, []), first.reason, first.phrase))
    return found


def _place(hits: list[CodeHit]) -> tuple[int, float]:
    # The model reads letters too, so its liking for a mistyped word's code is no second opinion.
    if any(hit.reason == Reason.TYPO for hit in hits):
        tier = min(hit.tier for hit in hits if hit.reason != Reason.MODEL)
    else:
        tier = min(hit.tier for hit in hits)
    return tier, -sum(hit.score for hit in hits)


def _by_rubricator(project: Project, query: str) -> Iterator[CodeHit]:
    for place, match in enumerate(match_codes(project.require_rubricator(), query, FOUND)):
        score = (TYPED_CODE if match.by_code else WHOLE_TITLE if match.whole else PART_OF_TITLE) / (
            1 + place / 2
        )
        score += BEST_TITLE * (match.whole and not place)
        reason = Reason.TYPO if match.by_typo else Reason.WORDS
        yield CodeHit(match.node.code, score, reason, tier=int(match.only_by_typo))


def _by_names(project: Project, names: LabelledNames) -> Iterator[CodeHit]:
    code_of, most = project.tree().code_of, max(map(len, names.by_code.values()), default=0)
    for code_id, given in names.by_code.items():
        reason = Reason.TYPO if names.by_typo else Reason.WORDS
        yield CodeHit(
            code_of.get(code_id, ""), NAMES * (len(given) / most) ** 0.5, reason, tier=int(names.by_typo)
        )


def _by_model(project: Project, query: str) -> list[CodeHit]:
    """With its encoder, if it has one, and its dictionaries' chains of synonyms."""
    if (model := active_model(project)) is None:
        return []
    try:
        positions, chances = model.method.rank([query], FOUND)
    except InputError:  # Its encoder is out of reach. The other sources still answer.
        return []
    codes = model.method.context_.hierarchy.codes
    return [
        CodeHit(codes[position], MODEL * chance**0.5, Reason.MODEL, tier=0 if chance >= LIKELY else 2)
        for position, chance in zip(positions[0].tolist(), chances[0].tolist(), strict=True)
        if position >= 0
    ]


def _by_other_phrases(
    project: Project, phrases: Sequence[str], reason: Reason, ask_model: bool
) -> list[CodeHit]:
    """A code counts once, for the phrase that suits it best."""
    best: dict[str, CodeHit] = {}
    for phrase in phrases:
        matches = [match for match in match_codes(project.require_rubricator(), phrase, FOUND) if match.whole]
        scores = {match.node.code: WHOLE_TITLE / (1 + place / 2) for place, match in enumerate(matches)}
        for hit in _by_model(project, phrase) if ask_model else ():
            if not hit.tier:
                scores[hit.code] = scores.get(hit.code, 0) + hit.score
        for code, score in scores.items():
            if code not in best or OTHER_PHRASE * score > best[code].score:
                best[code] = CodeHit(code, OTHER_PHRASE * score, reason, phrase=phrase)
    return list(best.values())
