"""Find a table's header under its titles."""

from collections import Counter
from itertools import islice
from statistics import median

from classifier.messages import gettext_noop
from workbooks.cells import is_wordy
from workbooks.formats.book import Sheet
from workbooks.layouts.column_names import (
    CATEGORY,
    CODE,
    LABEL,
    LONGEST_NAME,
    PATH,
    STOCK_VALUE,
    is_column_name,
    may_be_item,
    means,
    text_rank,
)
from workbooks.layouts.header_signs import HeaderSigns, names_the_text, signs_of
from workbooks.layouts.layout import NoSuchPlace
from workbooks.layouts.lines import Line, Table, filled_lines, numbers_the_columns

SAMPLE_ROWS = 1000
SEARCHED_ROWS = 60
TALLEST_HEADER = 10
MOST_TITLES = 2
TELLING_ROWS = 8


def find_table(sheet: Sheet, header_row: int | None = None) -> Table:
    """`header_row` is the user's choice, where 0 means that there is no header."""
    first = max((header_row or 0) - TALLEST_HEADER, 0) + 1
    lines = list(islice(filled_lines(sheet, first), SAMPLE_ROWS))
    if header_row is None:
        anchor = _likeliest_header(lines)
    else:
        anchor = next((place for place, line in enumerate(lines) if line.number == header_row), None)
        if header_row and anchor is None:
            raise NoSuchPlace(
                gettext_noop("Row %(row)s of %(name)s is empty, so it cannot be the header."),
                row=header_row,
                name=sheet.name or sheet.file_name,
            )
    if anchor is None:
        return Table([], lines)
    top, bottom = _top_of(lines, anchor), _bottom_of(lines, anchor)
    return Table(lines[top : bottom + 1], lines[bottom + 1 :])


def _likeliest_header(lines: list[Line]) -> int | None:
    widths = sorted(len(line.texts) for line in lines)
    width = widths[len(widths) * 3 // 4] if widths else 0
    scores: dict[int, int] = {}
    data_rows = 0
    for place, line in enumerate(lines[:SEARCHED_ROWS]):
        signs = signs_of(lines, place)
        is_full = len(line.texts) >= max(2, width * 0.6)
        if len(line.texts) == 1:
            is_header = _heads_one_column(lines, place) and (width == 1 or (place == 0 and len(lines) > 1))
        elif signs.may_be_item:
            is_header = False
        else:
            is_clear = signs.named >= 2 or (signs.named and names_the_text(line.texts))
            is_likely = signs.named or signs.resembling >= 2 or (signs.contrasting and is_full)
            # The full rows above are a preamble only if this one breaks with them.
            is_set_off = signs.contrasting or signs.resembling or _is_after_gap(lines, place)
            ends_preamble = signs.named and is_set_off and data_rows < 3
            is_header = bool(is_clear or (is_likely and not data_rows) or ends_preamble)
        if is_header:
            scores[place] = max(signs.score, 1)
        data_rows += is_full and not is_header and not any(text.endswith(":") for text in line.texts.values())
    if not scores:
        return 0 if lines and _stands_apart(lines) else None
    return next(place for place, score in scores.items() if score >= 0.7 * max(scores.values()))


def _is_after_gap(lines: list[Line], place: int) -> bool:
    return place > 0 and lines[place].number > lines[place - 1].number + 1


def _heads_one_column(lines: list[Line], place: int) -> bool:
    (text,) = lines[place].texts.values()
    opens_with_name = means(text, r"наименование( .*)?|название( \w+)?") and len(text) <= LONGEST_NAME
    if place == 0:
        return (
            opens_with_name
            or (is_column_name(text) and text_rank(text) > 0 and not may_be_item(text))
            or means(text, f"{PATH}|{CODE}|{LABEL}|{CATEGORY}")
        )
    # The lines above a header are dropped as its titles, so there must be few, or an empty row after them.
    has_titles = place <= MOST_TITLES or _is_after_gap(lines, place)
    is_sure = means(text, "наименование( .*)?") or (has_titles and is_column_name(text))
    return place < TALLEST_HEADER and is_sure and text_rank(text) > 2


def _stands_apart(lines: list[Line]) -> bool:
    """Whether a first row of unknown words is unlike the rest: much shorter, or spelled in another way."""
    first = lines[0].texts
    may_be_names = all(is_wordy(t) and len(t) < 30 and not means(t, STOCK_VALUE) for t in first.values())
    if len(first) < 2 or len(lines) < 3 or not may_be_names:
        return False
    columns = [Counter(line.texts.get(column, "") for line in lines[1:]) for column in first]
    pairs = list(zip(first.values(), columns, strict=True))
    is_new = any(text not in values and min(values.values()) >= 3 for text, values in pairs)
    is_short = all(len(text) * 1.5 < median(map(len, values.elements())) for text, values in pairs)
    # A label that comes only once is still a label, so being new among repeated values is not enough.
    is_unlike = any(_spelling(text) not in set(map(_spelling, values)) for text, values in pairs)
    # Among a few rows, one is the shortest by chance.
    is_terse = len(lines) > TELLING_ROWS and all(" " not in text for text in first.values())
    return (is_new and is_unlike) or (is_short and (is_unlike or is_terse))


def _spelling(text: str) -> tuple[bool, ...]:
    return text[:1].isupper(), text.isascii(), "_" in text


def _top_of(lines: list[Line], anchor: int) -> int:
    top = anchor
    names = list(lines[anchor].texts.values())
    has_repeats = len(set(names)) < len(names)
    for place in range(anchor - 1, max(anchor - TALLEST_HEADER, -1), -1):
        texts = lines[place].texts
        signs = signs_of(lines, place)
        if lines[place].number != lines[place + 1].number - 1:
            break
        if len(texts) == 1:
            continue
        tells_repeats_apart = has_repeats and place == anchor - 1
        if any(text.endswith(":") for text in texts.values()) or not (
            signs.telling * 2 > len(texts) or tells_repeats_apart
        ):
            break
        top = place
    return top


def _continues(header: list[Line], line: Line, signs: HeaderSigns) -> bool:
    """Whether the row names columns too, and is not the first item."""
    names = {column: text for upper in header for column, text in upper.texts.items()}
    unnamed, shared = line.texts.keys() - names.keys(), line.texts.keys() & names.keys()
    if unnamed and len(shared) <= len(unnamed) and len(shared) * 2 < len(names):
        return signs.score > 0  # it splits merged cells, and is blank under the others
    if not unnamed and any(text_rank(names[column]) for column in shared):
        # It has something in the column of names, and an item too may be called «Услуги».
        is_unlike_items = signs.contrasting > 0 or names_the_text(line.texts)
        return signs.named == len(line.texts) and is_unlike_items
    is_mostly_names = signs.named > 0 and signs.named + signs.resembling == len(line.texts)
    return is_mostly_names or signs.telling >= 0.75 * len(line.texts)


def _bottom_of(lines: list[Line], anchor: int) -> int:
    bottom = anchor
    for place in range(anchor + 1, min(anchor + TALLEST_HEADER, len(lines))):
        line = lines[place]
        if line.number != lines[place - 1].number + 1:
            break
        if numbers_the_columns(line):
            return place
        signs = signs_of(lines, place)
        if len(line.texts) > 1:
            if not _continues(lines[anchor:place], line, signs):
                break
            bottom = place
            continue
        # 1C stacks a name for each level of grouping in one column; a section's title looks much the same.
        ((column, text),) = line.texts.items()
        above = max(text_rank(upper.texts.get(column, "")) for upper in lines[anchor:place])
        if not is_wordy(text) or len(lines[anchor].texts) == 1 or (above > 1 and not signs.named):
            break
        if signs.named and (above < 2 or not text_rank(text)) and column in lines[anchor].texts:
            bottom = place
    return bottom
