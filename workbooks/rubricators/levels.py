"""Columns that spell out a rubricator's tree: one for each level, or one of whole paths."""

import re
from typing import NamedTuple

from workbooks.layouts.column_names import CLASSIFIER, CODE, LEVEL, NAME, means, mentions, words_of
from workbooks.layouts.profiles import Profile

KEY = "id|ид|key|uid|guid|uuid|идентификатор"
DEPTH = "level|depth|уровень(?: вложенности| иерархии)?|глубина"
LEVEL_WORD = f"{LEVEL}|уровня|(?:под)?(?:раздел|класс|вид)а|(?:под)?групп[ыи]|(?:под)?категории"
ROLE_WORD = re.compile(rf"\b(?:{CODE}|{NAME}|{KEY}|{CLASSIFIER}|description|товаров)\b")
LEVEL_NAME = re.compile(rf"(?:\s*\b(?:{LEVEL_WORD}|sub|го|й|\d+)\b)+\s*")
SEPARATORS = [" > ", " -> ", " → ", " » ", " / ", " | ", " \\ ", "::", "->", ">", "→", "\\", "|", "/"]


class Level(NamedTuple):
    code: int | None
    title: int | None


def find_levels(profiles: list[Profile]) -> list[Level]:
    """From the top down. A level may have two columns, such as «Код группы» and «Группа»."""
    by_level: dict[str, list[Profile]] = {}
    for profile in profiles:
        level = ROLE_WORD.sub("", words_of(profile.name))
        holds_depths = means(profile.name, DEPTH)
        if profile.values and LEVEL_NAME.fullmatch(level) and not holds_depths:
            stems = " ".join(word.rstrip("аыияь") for word in level.split())
            by_level.setdefault(stems, []).append(profile)
    levels = []
    for members in by_level.values():
        codes = [p.index for p in members if p.holds_codes or mentions(p.name, f"{CODE}|{KEY}")]
        titles = [profile.index for profile in members if profile.index not in codes]
        if not codes and len(titles) > 1:
            codes = [titles.pop(0)]
        levels.append(Level(next(iter(codes), None), next(iter(titles), None)))
    return levels


def separator_of(profile: Profile) -> str:
    counts = {mark: sum(mark in value for value in profile.values) for mark in SEPARATORS}
    return next(mark for mark in SEPARATORS if counts[mark] >= 0.8 * max(counts.values()))


def holds_paths(profile: Profile) -> bool:
    """Paths share their beginnings, as titles that merely hold a slash do not."""
    separator = separator_of(profile)
    roots = [value.partition(separator)[0].strip() for value in profile.values if separator in value]
    is_tree = len(set(roots)) <= 0.6 * len(roots) or ">" in separator
    return profile.holds_words and len(roots) >= 0.4 * len(profile.values) and is_tree
