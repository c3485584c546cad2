"""Columns of another classifier's codes, such as an industry beside an occupation."""

from dataclasses import replace

from annotation.corpora.models import Upload
from annotation.imports.models import Import
from classifier.text.identity import fold
from workbooks.cells import index_of, text_at
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book
from workbooks.layouts.layout import Choices, Layout
from workbooks.layouts.preview import preview

SAMPLE = 100


def without_side_codes(
    import_: Import, book: Book, layouts: list[Layout], codes: CodeMatcher
) -> dict[str, Choices]:
    """Choices for the sheets whose column of codes is a guess that the project's earlier files refute.

    It stood beside the codes there, and its values are not the rubricator's.
    """
    found = {}
    for layout in layouts:
        chosen = Choices.from_json(import_.choices.get(layout.sheet, {}))
        if not (letter := layout.code_column) or chosen.code_column is not None:
            continue
        if fold(layout.name_of(letter)) in _beside_the_codes(import_):
            rows = preview(book, layout, sample=SAMPLE, skipped=0, scan=SAMPLE).sample
            values = list(filter(None, (text_at(row.cells, index_of(letter)) for row in rows)))
            if 2 * sum(bool(codes.match(value, False)) for value in values) < len(values):
                found[layout.sheet] = replace(chosen, code_column="")
    return found


def _beside_the_codes(import_: Import) -> set[str]:
    earlier = Upload.objects.filter(import__project=import_.project, state__in=Upload.IN_FORCE)
    columns = [
        (fold(name), letter == layout["code_column"])
        for reading in earlier.values_list("reading", flat=True)
        for layout in reading.get("layouts", [])
        if layout["include"] and layout["code_column"]
        for letter, name in layout["columns"]
    ]
    return {name for name, _ in columns} - {name for name, holds_codes in columns if holds_codes}
