"""A rubricator with one code a row. A column, the codes or the indentation show the parents."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile

from classifier.hierarchy import Node
from classifier.messages import Message, gettext_noop
from workbooks.cells import is_wordy
from workbooks.codes import CodeMatcher, Fits
from workbooks.layouts.column_names import NOTHING, TOTAL
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import is_code
from workbooks.problems import Problem
from workbooks.rubricators.columns import Columns
from workbooks.rubricators.indents import Indents, parent_places, without_bullets
from workbooks.rubricators.listings import Listing, node_of, text_in
from workbooks.rubricators.parents import infer_parents

NO_PARENT = {*NOTHING, "0", "-1", "root"}
CODE_THEN_TITLE = re.compile(
    r"([A-Z]?\d[\d.-]*?|(?i:раздел|section) [A-ZА-Я])[.)]?\s+(?:[-–—:]\s+)?(.+)", re.S
)


def listed_codes(
    lines: Iterable[Line], columns: Columns, indentations: Iterable[Indents], problems: list[Problem]
) -> list[Listing]:
    """One code a row, with a parent column or without."""
    listings, keys = [], {}
    for line in lines:
        node = node_of(line, columns, text_in(line, columns.code), text_in(line, columns.title))
        if not _is_remark(line, node, columns):
            listings.append(Listing(line.number, replace(node, parent=text_in(line, columns.parent))))
            keys[text_in(line, columns.key)] = node.code
    if columns.parent is None:
        listings = _with_shown_parents(listings, columns.code == columns.title, indentations)
    if columns.code == columns.title:  # lines without a code above those with one are the list's title
        listings = list(dropwhile(lambda listing: not listing.node.code, listings))
    problems += [(row, Message(gettext_noop("The row has no code."))) for row, n in listings if not n.code]
    coded = [listing for listing in listings if listing.node.code]
    if columns.parent is None:
        return coded
    keys = {key: code for key, code in keys.items() if key and code}
    return _with_found_parents(coded, keys, columns.parent_is_key, problems)


def _with_shown_parents(
    listings: list[Listing], is_named: bool, indentations: Iterable[Indents]
) -> list[Listing]:
    """By the codes or by the indentation: whichever shows more parents. `is_named` if titles are codes."""
    rows = [row for row, _ in listings]
    places = next(filter(None, (parent_places(rows, indents) for indents in indentations)), [])
    if is_named:
        titles = (without_bullets(node.title) for _, node in listings)
        listings = [
            Listing(row, replace(node, code=title, title=title))
            for (row, node), title in zip(listings, titles, strict=True)
        ]
        if split := _split_titles(listings):
            listings, is_named = split, False
    parents = {} if is_named else infer_parents([node.code for _, node in listings if node.code])
    if len(places) - places.count(None) > sum(map(bool, parents.values())):
        return _nested(listings, places, is_named)
    return [Listing(row, replace(node, parent=parents.get(node.code))) for row, node in listings]


def _nested(listings: list[Listing], places: list[int | None], is_named: bool) -> list[Listing]:
    """A row without a code is known by its path, if the file has no codes or the row heads others."""
    nested: list[Listing] = []
    heads = set(places)
    for place, ((row, node), above) in enumerate(zip(listings, places, strict=True)):
        parent = None if above is None else nested[above].node.code or None
        code, title = node.code, without_bullets(node.title)
        if title and (is_named or (not code and place in heads)):
            code = f"{parent} / {title}" if parent else title
        nested.append(Listing(row, replace(node, code=code, title=title, parent=parent)))
    return nested


def _split_titles(named: list[Listing]) -> list[Listing]:
    """Lines such as `01.1 Bread`. Empty unless each has a code of its own, or the codes make a tree."""
    parts = [CODE_THEN_TITLE.fullmatch(node.title) for _, node in named]
    codes = [found[1] for found in parts if found]
    is_tree = len(codes) * 2 > len(named) and any(infer_parents(codes).values())
    if not is_tree and len(set(codes)) < len(named):
        return []
    return [
        Listing(row, replace(node, code=found[1], title=found[2]) if found else replace(node, code=""))
        for (row, node), found in zip(named, parts, strict=True)
    ]


def _is_remark(line: Line, node: Node, columns: Columns) -> bool:
    """A total, or a lone cell in the code column that is no code, such as a footnote."""
    if columns.title in (None, columns.code):
        return False
    if TOTAL.match(node.code):
        return not is_wordy(node.title)
    if len(line.texts) > 1 or node.title or is_code(node.code):
        return False
    return len(node.code.split()) > 2 or not any(map(str.isalnum, node.code))


def _with_found_parents(
    coded: list[Listing], keys: dict[str, str], says_key: bool, problems: list[Problem]
) -> list[Listing]:
    """The parent column may hold codes or ids: whichever finds more parents."""
    codes = CodeMatcher(node for _, node in coded)
    written = [node.parent or "" for _, node in coded]
    found_keys = sum(parent in keys for parent in written)
    found_codes = sum(bool(codes.match(parent)) for parent in written)
    by_key = bool(keys) and found_keys + says_key > found_codes
    listings = []
    for (row, node), parent in zip(coded, written, strict=True):
        fits: Fits = ()
        if by_key and parent in keys:
            fits = (keys[parent],)
        elif parent and not by_key:
            fits = codes.match(parent)
        if parent.lower() in NO_PARENT and parent not in (keys if by_key else codes.titles):
            fits = ()
        elif len(fits) != 1:
            message = gettext_noop("The parent %(parent)s of %(code)s is not in the file.")
            problems.append((row, Message(message, {"parent": parent, "code": node.code})))
        listings.append(Listing(row, replace(node, parent=fits[0] if len(fits) == 1 else None)))
    return listings
