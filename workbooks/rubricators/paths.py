"""A rubricator whose rows spell out whole paths, in one cell or in a column for each level."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from workbooks.codes import FULL_WIDTH, split_code, unwrapped
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import Profile, is_code
from workbooks.rubricators.listings import CodeRow, FoundCodes, is_phrase, node_of, text_in
from workbooks.rubricators.parents import infer_parents
from workbooks.rubricators.readings import ListReading

SEPARATORS = [" > ", " -> ", " → ", " » ", " / ", " | ", " \\ ", "::", "->", ">", "→", "\\", "|", "/"]


class PathStep(NamedTuple):
    """One level of a path."""

    code: str
    title: str


Trail = tuple[Line, list[PathStep]]


def separator_of(profile: Profile) -> str:
    counts = {mark: sum(mark in value for value in profile.values) for mark in SEPARATORS}
    return next(mark for mark in SEPARATORS if counts[mark] >= 0.8 * max(counts.values()))


def holds_paths(profile: Profile) -> bool:
    """Paths share their beginnings, as titles that merely hold a slash do not."""
    separator = separator_of(profile)
    paths = [value for value in profile.values if separator in value and "://" not in value]
    is_tree = len({path.partition(separator)[0].strip() for path in paths}) <= 0.6 * len(paths)
    return profile.holds_words and len(paths) >= 0.4 * len(profile.values) and (is_tree or ">" in separator)


def codes_of_paths(lines: Iterable[Line], reading: ListReading) -> FoundCodes:
    """A path of titles, `Furniture > Tables`, or of codes beside a title column."""
    columns = [reading.column.get(role) for role in ("code", "title", "path")]
    separator = separator_of(reading.profile("path"))
    paths = []
    for line in lines:
        code, title, path = (text_in(line, column) for column in columns)
        if path.startswith("# "):
            continue
        # `25 - Home > Desks` is numbered as a whole, and `01 Food > 01.1 Bread` step by step.
        if not code and (split := split_code(path)) and not split_code(path.partition(separator)[2].strip()):
            code, path = split
        parts = [part for part in map(str.strip, path.split(separator)) if part]
        if all(map(is_code, parts)) or (code and code in parts[-1:]):
            steps = [PathStep(part, "") for part in parts]
            if code and code not in parts[-1:]:  # the path stops at the parent
                steps.append(PathStep(code, title))
            elif parts:
                steps[-1] = PathStep(parts[-1], title)
        else:
            steps = [PathStep("", part) for part in parts]
            if title and title != parts[-1]:  # the path stops at the parent
                steps.append(PathStep(code, title))
            else:
                steps[-1] = PathStep(code, parts[-1])
        if steps:
            paths.append((line, steps))
    return _tree(paths, reading, separator)


def codes_of_levels(lines: Iterable[Line], reading: ListReading) -> FoundCodes:
    """One column a level. A cell left blank, or merged, repeats the one above."""
    codes, titles = reading.column.get("code"), reading.column.get("title")
    paths, left_out = [], []
    above: list[PathStep] = []
    is_coded = any(level.code is not None for level in reading.levels) or codes is not None
    for line in lines:
        if is_coded and _is_footnote(line, reading):
            left_out.append((line.number, line.joined()))
            continue
        steps = [PathStep(text_in(line, level.code), text_in(line, level.title)) for level in reading.levels]
        filled = [depth for depth, step in enumerate(steps) if any(step)]
        own = PathStep(text_in(line, codes), text_in(line, titles))
        above = above[: filled[0]] + steps[len(above[: filled[0]]) : filled[-1] + 1] if filled else above
        path = [step for step in above if any(step)]
        if not filled and not any(own):
            continue
        last = path[-1] if filled else PathStep("", "")
        if filled and own.title in ("", last.title or own.title) and own.code in ("", last.code or own.code):
            path[-1] = PathStep(last.code or own.code, last.title or own.title)
        else:
            path.append(own)
        paths.append((line, path))
    found = _tree(paths, reading, " / ")
    found.left_out = left_out
    if not reading.all("level-title") or titles is not None:
        _deepen(found)
    return found


def _is_footnote(line: Line, reading: ListReading) -> bool:
    """A phrase alone in a column of codes."""
    (column, text), *others = line.texts.items()
    return not others and reading.roles.get(column) in ("code", "level-code") and is_phrase(text)


def _deepen(found: FoundCodes) -> None:
    """A column may hold several levels, as one of sections does beside all the other codes."""
    parent_of = {node.code: node.parent for _, node in found.rows if node.code not in found.uncoded}
    shown = infer_parents(list(parent_of))
    for place, row in enumerate(found.rows):
        if (parent := shown.get(row.node.code)) and parent_of[parent] == row.node.parent:
            found.rows[place] = row.under(parent)


def _with_split_titles(paths: list[Trail]) -> list[Trail]:
    """If every step is written as `01.1 Bread`."""
    parts = {}
    for _, steps in paths:
        for step in steps:
            if not step.code and step not in parts:
                if not (split := split_code(step.title)):
                    return paths
                parts[step] = PathStep(*split)
    return [(line, [parts.get(step, step) for step in steps]) for line, steps in paths] if parts else paths


def _tree(paths: list[Trail], reading: ListReading, separator: str) -> FoundCodes:
    """Every step of every path is a code; one that the file gives no code is known by its path."""
    paths = _with_split_titles(paths)
    # One heading, typed again with other spaces or in full-width letters, is still that heading.
    spelled = cache(lambda title: " ".join(title.translate(FULL_WIDTH).split()))
    by_titles = all(step.title for _, steps in paths for step in steps[:-1])
    by_codes = all(step.code for _, steps in paths for step in steps)
    Place = tuple[str, ...]
    steps_at: dict[Place, PathStep] = {}
    line_at: dict[Place, Line] = {}
    first_row: dict[Place, int] = {}
    repeats = []  # a code's second row with another title, which the check for duplicates reports
    for line, steps in paths:
        place: Place = ()
        for step in steps:
            name = step.code if by_codes or not (by_titles and step.title) else spelled(step.title)
            if (
                step is steps[-1]
                and step.code
                and steps_at.get((*place, name), step).code not in ("", step.code)
            ):
                name = step.code  # siblings of one title
            place = (*place, name or step.title)
            known = steps_at.get(place, step)
            steps_at[place] = PathStep(known.code or step.code, known.title or step.title)
            first_row.setdefault(place, line.number)
        if line_at.setdefault(place, line) is not line and steps[-1].title not in ("", steps_at[place].title):
            repeats.append(CodeRow(line.number, node_of(line, reading, *steps[-1])))
    # Levels numbered anew under each parent (1, 1, 1) need the whole path to tell them apart.
    is_relative = by_codes and bool(reading.levels) and _restart(steps_at)
    code_at = {
        place: unwrapped(".".join(place)) if is_relative else unwrapped(step.code or separator.join(place))
        for place, step in steps_at.items()
    }
    found = FoundCodes(uncoded={code_at[place] for place, step in steps_at.items() if not step.code})
    for place, step in steps_at.items():
        line, parent = line_at.get(place, Line(0, {})), code_at.get(place[:-1])
        found.rows.append(
            CodeRow(first_row[place], node_of(line, reading, code_at[place], step.title, parent))
        )
    found.rows += repeats
    return found


def _restart(places: Iterable[tuple[str, ...]]) -> bool:
    codes = [place[-1] for place in places]
    return len(set(codes)) < 0.8 * len(codes)
