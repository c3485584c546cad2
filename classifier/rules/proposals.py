"""Finding the rules that people's answers bear out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from classifier.hierarchy import Hierarchy
from classifier.rules.rule import GIVE, HAS, STARTS, WITHIN, Condition, Rule
from classifier.rules.rulebook import Rulebook
from classifier.text import get_language

FEWEST_NAMES, MOST_WORDS, MOST_PROPOSED = 5, 2000, 10


class RuleProposal(NamedTuple):
    rule: Rule
    word: str
    answered: int
    """The answered names that it matches. All have its code."""
    waiting: int
    """The open names that would follow."""


def heads_of(texts: Sequence[str], language: str) -> list[str]:
    """The word that names the thing in each text, or "" where none does."""
    from classifier.methods.default.words import read  # It loads the compiler, which matching does not need.

    found = read(texts, get_language(language))
    return [
        found.words[found.tokens.words[head]] if head >= 0 else "" for head in found.tokens.heads.tolist()
    ]


def propose_rules(
    answered: Sequence[tuple[str, str]], waiting: Sequence[str], hierarchy: Hierarchy, language: str
) -> list[RuleProposal]:
    """From folded names with their codes ("" for none or for a collision). The most useful come first."""
    if not answered or not waiting:
        return []
    reader = get_language(language)
    heads = Counter(heads_of([name for name, _ in answered], language))
    if language == "en":  # The thing is named last: an "office chair" is a chair.
        heads.update(words[-1] for name, _ in answered if len(words := reader.words(name)) > 1)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for head, count in heads.items():
        if head.isalpha() and len(head) >= reader.shortest_word:
            spellings[reader.root(head)][head] = count
    common = sorted(spellings.values(), key=lambda forms: -forms.total())[:MOST_WORDS]
    words = [forms.most_common(1)[0][0] for forms in common if forms.total() >= FEWEST_NAMES]
    # Where the word leads, the name is that thing; «ключ от шкафа» only has it.
    tried = [
        (word, conditions)
        for word in words
        for conditions in [(Condition(STARTS, word), Condition(HAS, word)), (Condition(HAS, word),)]
    ]
    book = Rulebook([Rule(WITHIN, (), conditions) for _, conditions in tried], hierarchy, language)
    codes: dict[int, Counter[str]] = defaultdict(Counter)
    for name, code in answered:
        for place in book.effect(name).rules:
            codes[place][code] += 1
    following = Counter(place for name in waiting for place in book.effect(name).rules)
    proposals: dict[str, RuleProposal] = {}
    for place, (word, conditions) in enumerate(tried):
        if len(codes[place]) == 1 and following[place]:
            ((code, count),) = codes[place].items()
            wider = word not in proposals or count >= proposals[word].answered + FEWEST_NAMES
            if code in hierarchy.current_codes and count >= FEWEST_NAMES and wider:
                proposals[word] = RuleProposal(Rule(GIVE, (code,), conditions), word, count, following[place])
    return sorted(proposals.values(), key=lambda each: (-each.waiting, each.word))[:MOST_PROPOSED]
