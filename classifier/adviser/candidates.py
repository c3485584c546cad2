"""The codes among which the adviser chooses, written out with their paths, exclusions and precedents."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from classifier.adviser.advice import Advice, listed, seal_of
from classifier.adviser.exam import answer_to, held_out_chances
from classifier.adviser.prompts import LONGEST_TITLE, quoted, shortened, tokens_in
from classifier.adviser.signals import Chances, chances_in
from classifier.examples import WORD
from classifier.explanation import Precedent
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Method
from classifier.methods.default.descriptions import EXCLUSION
from classifier.model import Model
from classifier.text.identity import fold
from classifier.trainer import train

TOKENS_A_NAME = 380
MOST_CANDIDATES, LINE_CANDIDATES = 15, 10
SEARCHED = 20
PRECEDENTS, LEAST_SIMILARITY = 4, 0.25
WITH_EXCLUSIONS = 3
LONGEST_PRECEDENT, LONGEST_EXCLUSION = 70, 140


class CandidateFinder:
    def __init__(self, model: Model) -> None:
        self.model, self.hierarchy = model, model.hierarchy
        self.given = dict(zip(map(fold, model.evidence.texts), model.evidence.given, strict=True))
        self.held_out = held_out_chances(model)
        self.children: dict[str | None, list[str]] = defaultdict(list)
        for node in self.hierarchy:
            if not node.retired:
                self.children[node.parent].append(node.code)

    @property
    def titles(self) -> Method | None:
        """A search that has seen no label, or an exam name's description would find the name itself."""
        if not len(self.model.known.digests):
            return self.model.method
        return _title_search(self.hierarchy, self.model.language)

    def offers(self, drafts: Sequence[Advice], hidden: Container[str] = ()) -> list[tuple[Advice, str]]:
        """Each draft with its candidates, and its part of the request. `hidden` texts are no precedents."""
        texts, phrases = [draft.text for draft in drafts], [draft.specific for draft in drafts]
        ranked = self._search(self.model.method, texts)
        own = [self.held_out.get(draft.key, found) for draft, found in zip(drafts, ranked, strict=True)]
        specific = self._search(self.titles, phrases)
        broader = self._search(self.titles, [draft.broader for draft in drafts])
        near = zip(self._precedents(texts, own), self._precedents(phrases, own), strict=True)
        # One count for the whole request: one that dropped for a name's own label would give the label away.
        asked = {draft.key for draft in drafts}
        uses = Counter(code for key, code in self.given.items() if key not in hidden and key not in asked)
        offers = []
        for draft, ours, first, second, (by_name, by_phrase) in zip(
            drafts, own, specific, broader, near, strict=True
        ):
            if draft.line:
                codes, lines = self._for_line(draft, first, uses)
            else:
                shown = _nearest(draft, [*by_name, *by_phrase], hidden)
                wanted = self._wanted(draft, ours, first, second, shown)
                codes, lines = self._for_name(draft, wanted, shown, uses)
            offered = {code: [round(found.get(code, 0), 4) for found in (first, second)] for code in codes}
            offers.append((draft._replace(offered=offered, seal=seal_of(codes, self.hierarchy)), lines))
        return offers

    def _search(self, method: Method | None, texts: list[str]) -> list[Chances]:
        if method is None:
            return [{} for _ in texts]
        found = chances_in(method.rank(texts, SEARCHED), method.context_.hierarchy)
        return [{c: p for c, p in each.items() if c in self.hierarchy.current_codes} for each in found]

    def _precedents(self, texts: list[str], own: list[Chances]) -> list[list[Precedent]]:
        method = self.model.method
        if not len(self.model.known.digests):
            return [[] for _ in texts]
        codes = [next(iter(chances), method.context_.hierarchy.codes[0]) for chances in own]
        found = method.precedents_of(texts, codes)
        return [[each for each in near if each.code in self.hierarchy.current_codes] for near in found]

    def _wanted(
        self, draft: Advice, own: Chances, specific: Chances, broader: Chances, shown: list[Precedent]
    ) -> list[str]:
        """The likeliest first. Each list votes, and its later places count for less."""
        recalled = listed(draft.recalled, self.hierarchy)
        votes: dict[str, float] = defaultdict(float)
        for weight, codes in (
            (1.0, list(own)[:5]),
            (2.0, recalled),
            (1.0, specific),
            (0.3, broader),
            (0.5, [each.code for each in shown]),
        ):
            for place, code in enumerate(codes, 1):
                votes[code] += weight / place
        # A near miss is the commonest error, of memory and of search alike.
        for code in sorted(votes, key=lambda code: -votes[code])[:2]:
            if code in self.hierarchy.current_codes:
                parent = self.hierarchy[code].parent
                for weight, near in (
                    (0.4, self.children[code]),
                    (0.2, self.children[parent] if parent else []),
                ):
                    for relative in near:
                        votes[relative] += weight * min(1, 4 / len(near))
        return sorted(votes.keys() & self.hierarchy.current_codes, key=lambda code: (-votes[code], code))

    def _for_name(
        self, draft: Advice, wanted: list[str], shown: list[Precedent], uses: Counter[str]
    ) -> tuple[list[str], str]:
        head = f"{quoted(draft.text)} ({shortened(draft.specific, LONGEST_TITLE)})"
        before = "; ".join(f"{quoted(each.text, LONGEST_PRECEDENT)} {each.code}" for each in shown)
        tail = [f"Coded before: {before}"] if shown else []
        lines: dict[str, str] = {}
        spare = TOKENS_A_NAME - tokens_in(head + before)
        for place, code in enumerate(wanted):
            if (spare <= 0 and place >= 5) or len(lines) >= MOST_CANDIDATES:
                break
            for each in {code, *self._heading(code)}.difference(lines):
                lines[each] = self._line(each, uses[each]) + self._exclusion(each) * (place < WITH_EXCLUSIONS)
                spare -= tokens_in(lines[each]) + 1
        return sorted(lines), "\n".join([head, *self._tree(lines), *tail])

    def _for_line(self, draft: Advice, found: Chances, uses: Counter[str]) -> tuple[list[str], str]:
        """A line is to be put into its group. Other groups are those of similar lines, and any others."""
        others = [*found, *self.hierarchy.codes[:: max(len(self.hierarchy) // SEARCHED, 1)]]
        groups = [answer_to(draft, self.hierarchy), *(self.hierarchy[code].parent or code for code in others)]
        apart: dict[str, set[str]] = {}
        for code in filter(self.hierarchy.current_codes.__contains__, groups):
            path = {node.code for node in self.hierarchy.lineage(code)}
            # A group above or below another would be as right as it.
            if len(apart) < LINE_CANDIDATES and not any(code in apart[at] or at in path for at in apart):
                apart[code] = path
        lines = {code: self._line(code, uses[code]) for code in apart}
        return sorted(lines), "\n".join([quoted(draft.text), *self._tree(lines)])

    def _heading(self, code: str) -> list[str]:
        """The group above, unless it only repeats the title."""
        node = self.hierarchy[code]
        if node.parent not in self.hierarchy.current_codes or not node.parent:
            return []
        return [node.parent] * (fold(self.hierarchy[node.parent].title) != fold(node.title))

    def _line(self, code: str, uses: int) -> str:
        return f"{code} {shortened(self.hierarchy[code].title, LONGEST_TITLE)}" + f" ×{uses}" * (uses > 0)

    def _exclusion(self, code: str) -> str:
        excluded = EXCLUSION.split(self.hierarchy[code].notes, maxsplit=1)[1:]
        return f" Not: {shortened(excluded[0].lstrip(':'), LONGEST_EXCLUSION)}" if excluded else ""

    def _tree(self, lines: dict[str, str]) -> Iterator[str]:
        """In the rubricator's order, which tells nothing of what Keta prefers."""
        paths = {code: [node.code for node in self.hierarchy.lineage(code)] for code in lines}
        for code in sorted(lines, key=lambda code: paths[code]):
            yield " " * sum(above in lines for above in paths[code][:-1]) + lines[code]


@lru_cache(maxsize=2)
def _title_search(hierarchy: Hierarchy, language: str) -> Method | None:
    return train((), hierarchy, language=language).method if any(node.title for node in hierarchy) else None


def _nearest(draft: Advice, found: list[Precedent], hidden: Container[str]) -> list[Precedent]:
    """Never the name itself, even with its words in another order: it may be an exam question."""
    words = set(WORD.findall(draft.key))
    nearest: dict[str, Precedent] = {}
    for each in sorted(found, key=lambda each: -each.similarity):
        key = fold(each.text)
        if each.similarity >= LEAST_SIMILARITY and key not in hidden and set(WORD.findall(key)) != words:
            nearest.setdefault(key, each)
    return list(nearest.values())[:PRECEDENTS]
