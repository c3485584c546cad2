"""The titles that a file gives to its unlisted codes: in the code's own cell, or in a column of titles."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Min

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Item, Upload
from annotation.rubricators.trees import Tree
from classifier.text.identity import fold
from workbooks.codes import split_code
from workbooks.layouts.column_names import CLASSIFIER, CODE, NAME, mentions
from workbooks.layouts.profiles import is_code

ROWS_COMPARED = 200
TITLE_WORDS = f"{NAME}|описание|расшифровка|description|descr?"
CODE_WORDS = f"{CLASSIFIER}|{CODE}|кода"


def titles_in(upload: Upload, tree: Tree, written: Collection[str]) -> dict[str, str]:
    """By the code as the file has it. A code that the file gives no title is left out."""
    titles = {code: title for code in written if (title := split_title(code, tree)[1])}
    if written and (header := title_column(upload, tree)):
        doubtful = upload.items.filter(code_in_doubt=True, given_code__among=written)
        firsts = doubtful.values("given_code").annotate(first=Min("id")).values("first")
        for code, cells in Item.objects.filter(pk__in=firsts).values_list("given_code", "cells"):
            if title := dict(cells).get(header, ""):
                titles.setdefault(code, title)
    return titles


def split_title(written: str, tree: Tree) -> tuple[str, str]:
    """«1.4 Диваны» as a code and a title, unless the rubricator's codes are phrases such as "2 bedrooms"."""
    split = split_code(written)
    return split if split and any(map(is_code, tree.id_of)) else (written, "")


def title_column(upload: Upload, tree: Tree) -> str | None:
    """The one that repeats the rubricator's titles beside listed codes, or else one named for the job."""
    # A mapped row still has the title of the code that it came with.
    mapped = upload.unlisted_codes.exclude(mapped_to=None).values("mapped_to__code")
    listed = upload.items.filter(code_in_doubt=False).exclude(given_code="").exclude(given_code__in=mapped)
    rows = list(listed.values_list("given_code", "cells")[:ROWS_COMPARED])
    agreeing = Counter(
        header
        for code, cells in rows
        for header, value in cells
        if code in tree.hierarchy and fold(value) == fold(tree.hierarchy[code].title)
    )
    # The column of codes may itself hold titles.
    layouts = layouts_of(upload)
    others = [name for layout in layouts for name, _ in layout.other_columns if name != layout.code_header]
    repeating = [header for header in others if 2 * agreeing[header] > len(rows)]
    named = [header for header in others if mentions(header, TITLE_WORDS) and mentions(header, CODE_WORDS)]
    return next(iter(repeating + named), None)
