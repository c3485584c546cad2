"""A rubricator with one code a row. A column, the codes or the indentation show the parents."""

import re
from collections.abc import Iterable
from dataclasses import replace

from classifier.messages import Message, gettext_noop
from workbooks.cells import is_wordy
from workbooks.codes import SECTION_WORD, CodeMatcher, Fits, split_code, unwrapped
from workbooks.layouts.column_names import NOTHING, TOTAL, mentions
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import is_code
from workbooks.rubricators.indents import parent_places, without_bullets
from workbooks.rubricators.listings import CodeRow, FoundCodes, is_phrase, node_of, text_in
from workbooks.rubricators.notes import opens_a_note
from workbooks.rubricators.parents import infer_parents
from workbooks.rubricators.readings import ListReading
from workbooks.rubricators.roles import KEY

NO_PARENT = {*NOTHING, "0", "-1", "root", "total", "all", "#"}
HEADING = re.compile(rf"{SECTION_WORD} .*|[A-Z]\d+-[A-Z]\d+")


def listed_codes(lines: Iterable[Line], reading: ListReading) -> FoundCodes:
    found = FoundCodes()
    keys = _gather(lines, reading, found)
    is_named = "code" not in reading.column and not _split_titles(found, reading)
    if reading.shape == "indents":
        _nest(found, parent_places([row for row, _ in found.rows], reading.indents), is_named)
    elif is_named:
        found.rows = [row.but(code=row.node.title) for row in found.rows]
        found.uncoded = {node.code for _, node in found.rows}
    elif reading.shape == "parents":
        _name_headings(found, keys)
    message = Message(gettext_noop("The row has no code."))
    found.problems += [(row, message) for row, node in found.rows if not node.code]
    found.rows = [row for row in found.rows if row.node.code]
    if reading.shape == "parents":
        _find_parents(found, keys, reading)
    elif reading.shape == "codes" and not is_named:
        parents = infer_parents([node.code for _, node in found.rows])
        found.rows = [row.under(parents.get(row.node.code)) for row in found.rows]
    return found


def _gather(lines: Iterable[Line], reading: ListReading, found: FoundCodes) -> dict[int, str]:
    """Each row as it is written. Returns the rows' ids."""
    codes, titles, parents, ids = map(reading.column.get, ("code", "title", "parent", "id"))
    keys, in_note = {}, False
    for line in lines:
        code, title = text_in(line, codes), text_in(line, titles)
        if codes is not None and len(line.texts) == 1:
            (text,) = line.texts.values()
            if (split := split_code(text)) and HEADING.fullmatch(split[0]):
                code, title = split
            elif found.rows and (opens_a_note(text) or (in_note and not is_code(text))):
                row, node = found.rows[-1]
                found.rows[-1] = CodeRow(row, replace(node, notes=f"{node.notes}\n{text}".strip()))
                in_note = True
                continue
        in_note = False
        if codes is not None and titles is not None and _is_remark(line, code, title):
            found.left_out.append((line.number, line.joined()))
            continue
        if code and title.startswith(code) and (split := split_code(title)) and split[0] == code:
            title = split[1]
        found.rows.append(
            CodeRow(line.number, node_of(line, reading, code, title, text_in(line, parents) or None))
        )
        if ids in line.texts:
            keys[line.number] = unwrapped(text_in(line, ids))
    return keys


def _is_remark(line: Line, code: str, title: str) -> bool:
    """A total, or a lone cell that is neither a code nor a title, such as a footnote."""
    if TOTAL.match(code or title):
        return not code or not is_wordy(title)
    if len(line.texts) > 1 or title or is_code(code):
        return False
    return is_phrase(code) or code.endswith(":") or not any(map(str.isalnum, code)) or code[0] in "*#"


def _split_titles(found: FoundCodes, reading: ListReading) -> bool:
    """Lines such as `01.1 Bread`, if nearly each has a code of its own or the codes make a tree."""
    parts = [split_code(without_bullets(node.title)) for _, node in found.rows]
    codes = [split[0] for split in parts if split]
    is_tree = len(codes) * 2 > len(parts) and any(infer_parents(codes).values())
    if not is_tree and len(set(codes)) < 0.8 * len(parts):
        return False
    first = next((place for place, split in enumerate(parts) if split), 0)
    # The lines above the first code are the list's title, unless the codes are set in under them.
    start = 0 if reading.shape == "indents" else first
    found.left_out += [(row, node.title) for row, node in found.rows[:start]]
    found.rows = [row.but(*split or ()) for row, split in zip(found.rows, parts, strict=True)][start:]
    return True


def _nest(found: FoundCodes, places: list[int | None], is_named: bool) -> None:
    """A row without a code is known by its path, if the file has no codes or the row heads others."""
    heads = set(places)
    # A customs tariff sets in all but its chapters and headings, which only their codes relate.
    is_deep = not is_named and places.count(None) * 2 < len(places)
    tops = [node.code for (_, node), above in zip(found.rows, places, strict=True) if above is None]
    shown = (
        infer_parents(list(filter(None, tops))) if is_deep and all(map(is_code, filter(None, tops))) else {}
    )
    for place, above in enumerate(places):
        row = found.rows[place]
        code, title = row.node.code, without_bullets(row.node.title)
        parent = shown.get(code) if above is None else found.rows[above].node.code or None
        if title and (is_named or (not code and place in heads)):
            code = f"{parent} / {title}" if parent else title
            found.uncoded.add(code)
        found.rows[place] = row.but(code, title).under(parent)


def _name_headings(found: FoundCodes, keys: dict[int, str]) -> None:
    """A row with an id and no code is known by its title, if other rows stand under it."""
    parents = {node.parent for _, node in found.rows}
    for place, row in enumerate(found.rows):
        if not row.node.code and keys.get(row.row, "") in parents:
            found.rows[place] = row.but(code=row.node.title)
            found.uncoded.add(row.node.title)


def _find_parents(found: FoundCodes, ids: dict[int, str], reading: ListReading) -> None:
    """The parent column may hold codes or ids: whichever finds more parents."""
    codes = CodeMatcher(node for _, node in found.rows)
    keys = {ids[row]: node.code for row, node in found.rows if row in ids}
    written = [unwrapped(node.parent or "") for _, node in found.rows]
    name = reading.profile("parent").name
    for_keys = sum(parent in keys for parent in written) + mentions(name, f"{KEY}|pid|parentid")
    by_key = bool(keys) and for_keys > sum(bool(codes.match(parent)) for parent in written)
    for place, (row, parent) in enumerate(zip(found.rows, written, strict=True)):
        fits: Fits = ()
        if parent in (keys if by_key else codes.titles):
            fits = (keys[parent] if by_key else parent,)
        elif parent.lower() in NO_PARENT:
            # "all" says that there is none, unless the list has the code ALL.
            fits = tuple(
                code for code in codes.match(parent) if code.lower() == parent.lower() and not by_key
            )
        elif len(fits := () if by_key else codes.match(parent)) != 1:
            message = gettext_noop("The parent %(parent)s of %(code)s is not in the file.")
            found.problems.append((row.row, Message(message, {"parent": parent, "code": row.node.code})))
        # Databases that allow no empty parent make a root its own.
        found.rows[place] = row.under(fits[0] if len(fits) == 1 and fits[0] != row.node.code else None)
