"""A rubricator whose rows spell out whole paths, in one cell or in a column for each level."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import is_code
from workbooks.rubricators.columns import Columns
from workbooks.rubricators.listings import Listing, node_of, text_in

NUMBERED_PATH = re.compile(r"(\d+) - (.+)")


class Step(NamedTuple):
    """One level of a path."""

    code: str
    title: str


def codes_of_paths(lines: Iterable[Line], columns: Columns) -> list[Listing]:
    """A path of titles, `Furniture > Tables`, or of codes beside a title column."""
    paths = []
    for line in lines:
        code, title, path = (text_in(line, column) for column in (columns.code, columns.title, columns.path))
        if path.startswith("# "):
            continue
        if columns.code is None and (numbered := NUMBERED_PATH.fullmatch(path)):
            code, path = numbered.groups()
        parts = [part for part in map(str.strip, path.split(columns.separator)) if part]
        if all(map(is_code, parts)) or (code and code in parts[-1:]):
            steps = [Step(part, "") for part in parts]
            if code and code not in parts[-1:]:  # the path stops at the parent
                steps.append(Step(code, title))
            elif parts:
                steps[-1] = Step(parts[-1], title)
        else:
            steps = [Step("", part) for part in parts]
            if title and title != parts[-1]:  # the path stops at the parent
                steps.append(Step(code, title))
            else:
                steps[-1] = Step(code, parts[-1])
        if steps:
            paths.append((line, steps))
    return _tree(paths, columns, columns.separator)


def codes_of_levels(lines: Iterable[Line], columns: Columns) -> list[Listing]:
    """One column a level. A cell left blank, or merged, repeats the one above."""
    paths = []
    above: list[Step] = []
    for line in lines:
        steps = [Step(text_in(line, level.code), text_in(line, level.title)) for level in columns.levels]
        filled = [depth for depth, step in enumerate(steps) if any(step)]
        own = Step(text_in(line, columns.code), text_in(line, columns.title))
        above = above[: filled[0]] + steps[len(above[: filled[0]]) : filled[-1] + 1] if filled else above
        path = [step for step in above if any(step)]
        if not filled and not any(own):
            continue
        last = path[-1] if filled else Step("", "")
        if filled and own.title in ("", last.title or own.title) and own.code in ("", last.code or own.code):
            path[-1] = Step(last.code or own.code, last.title or own.title)
        else:
            path.append(own)
        paths.append((line, path))
    return _tree(paths, columns, " / ")


def _tree(paths: list[tuple[Line, list[Step]]], columns: Columns, separator: str) -> list[Listing]:
    """Every step of every path is a code; one that the file gives no code is known by its path."""
    by_titles = all(step.title for _, steps in paths for step in steps[:-1])
    by_codes = all(step.code for _, steps in paths for step in steps)
    Place = tuple[str, ...]
    steps_at: dict[Place, Step] = {}
    line_at: dict[Place, Line] = {}
    first_row: dict[Place, int] = {}
    for line, steps in paths:
        place: Place = ()
        for step in steps:
            name = step.code if by_codes or not (by_titles and step.title) else step.title
            if (
                step is steps[-1]
                and step.code
                and steps_at.get((*place, name), step).code not in ("", step.code)
            ):
                name = step.code  # siblings of one title
            place = (*place, name or step.title)
            known = steps_at.get(place, step)
            steps_at[place] = Step(known.code or step.code, known.title or step.title)
            first_row.setdefault(place, line.number)
        line_at.setdefault(place, line)
    # Levels numbered anew under each parent (1, 1, 1) need the whole path to tell them apart.
    is_relative = by_codes and bool(columns.levels) and _restart(steps_at)
    code_at = {
        place: ".".join(place) if is_relative else step.code or separator.join(place)
        for place, step in steps_at.items()
    }
    listings = []
    for place, step in steps_at.items():
        node = node_of(line_at.get(place, Line(0, {})), columns, code_at[place], step.title)
        listings.append(Listing(first_row[place], replace(node, parent=code_at.get(place[:-1]))))
    return listings


def _restart(places: Iterable[tuple[str, ...]]) -> bool:
    codes = [place[-1] for place in places]
    return len(set(codes)) < 0.8 * len(codes)
