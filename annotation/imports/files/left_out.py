"""The rows of a file that Keta could not use or left out, as a workbook to put right."""

from pathlib import PurePath
from typing import IO

from django.utils.translation import gettext as _

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.messages import render_message
from workbooks.tables import write_table


def write_rejected(upload: Upload, out: IO[bytes]) -> str:
    """Faulty rows first, then totals and headings. Returns a name for the file."""
    sheets = upload.sheet_names or [""]
    errors = upload.row_errors.order_by("expected", "id").values_list("sheet", "row", "message", "values")
    rows = (
        [sheets[sheet], row, render_message(why), *values] for sheet, row, why, values in errors.iterator()
    )
    layouts = [layout for layout in layouts_of(upload) if layout.include]
    columns = [column.name for column in layouts[0].columns] if len(layouts) == 1 else []
    write_table(out, [_("Sheet"), _("Row"), _("Cause"), *columns], rows, "xlsx")
    return f"{PurePath(upload.name).stem}-left-out.xlsx"
