"""The preview of a file: how it will be read, the controls that change that, and the Import button."""

import re
from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.imports.files.preview import revise_reading
from annotation.imports.files.uploads import WITH_ROWS
from annotation.imports.models import Import
from annotation.imports.rows.import_job import start_import
from annotation.messages import store_message
from annotation.projects.models import Project, Role
from annotation.training.context.columns import marked_names
from annotation.training.doubts import ask_for_check
from annotation.web.guards import Request, project_page
from annotation.web.rubricators.drafts import DELIMITER_TITLES, DELIMITERS, submit_draft
from annotation.web.uploads.lookup import follow, own_upload
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold
from workbooks.cells import index_of
from workbooks.formats.encodings import ENCODINGS
from workbooks.layouts.layout import Choices, Layout

DECIMAL_MARKS = {".": "1,234.56", ",": "1.234,56"}
ROLES = {"code_column": _("Codes"), "id_column": _("Id"), "amount_column": _("Money")}
TRUST = {"trusted": True, "check": True, "compare": False}


def preview_page(request: Request, import_: Import) -> HttpResponse:
    upload, layouts = import_.upload, layouts_of(import_.upload)
    marked = set(map(fold, marked_names(import_.project)))
    sheets = [sheet_view(layout, seen, marked) for layout, seen in zip(layouts, import_.preview, strict=True)]
    included = [sheet for sheet in sheets if sheet["layout"].include]
    encoding, delimiter = upload.reading["encoding"], upload.reading["delimiter"]
    separators = {DELIMITERS[name]: title for name, title in DELIMITER_TITLES.items()}
    doubt = next((q for layout in layouts for q in layout.questions if q.role == "encoding"), None)
    context = {
        "encoding_options": doubt and list(zip(doubt.candidates, doubt.samples, strict=True)),
        "decimal_marks": DECIMAL_MARKS,
        "upload": upload,
        "import": import_,
        "sheets": sheets,
        "items": sum(sheet["items"] for sheet in included),
        "complete": all(sheet["complete"] for sheet in included),
        "has_codes": any(sheet["layout"].code_column for sheet in included),
        "returned": any(sheet["layout"].keta_columns for sheet in included),
        "asking": any(sheet["questions"] for sheet in included),
        "encodings": (encoding or doubt) and list(dict.fromkeys([encoding or "", *ENCODINGS])),
        "delimiters": {delimiter: delimiter, **separators} if upload.reading["format"] == "csv" else None,
    }
    return render(request, "uploads/preview.html", context)


def sheet_view(layout: Layout, seen: dict[str, Any], marked: set[str]) -> dict[str, Any]:
    """`marked` are the folded names of the project's context columns."""
    hidden = {*layout.text_columns, *layout.keta_columns.values()}
    others = [letter for letter, _name in layout.columns if letter not in hidden]
    inherited = {letter for letter in others if fold(layout.name_of(letter)) in marked}
    context = [letter for letter in others if letter in inherited or letter in layout.context_columns]
    offered = set(others) - {layout.id_column, layout.code_column}
    role_of: dict[Any, Any] = dict.fromkeys(context, _("Context"))
    role_of |= {getattr(layout, field): title for field, title in ROLES.items()}
    role_of |= dict.fromkeys(layout.text_columns, _("Names"))

    def values_in(letter: str) -> list[str]:
        place = index_of(letter)
        return [row["cells"][place] if place < len(row["cells"]) else "" for row in seen["sample"]]

    columns: list[dict[str, Any]] = [
        {"letter": letter, "name": name, "role": role_of.get(letter), "values": values_in(letter)}
        for letter, name in layout.columns
    ]
    # The columns in use come first: in a wide sheet they would be out of sight.
    order = [*layout.text_columns, *(getattr(layout, field) for field in ROLES), *context]
    shown = [column for column in columns if column["role"] or any(column["values"])]
    shown.sort(key=lambda column: order.index(column["letter"]) if column["role"] else len(order))
    return seen | {
        "layout": layout,
        "columns": columns,
        "shown": shown,
        "context": [
            (column, column["letter"] in context, column["letter"] in inherited - {*layout.context_columns})
            for column in columns
            if column["letter"] in context or (column["letter"] in offered and any(column["values"]))
        ],
        "rows": [
            (row["row"], [(column["values"][at], column["role"]) for column in shown])
            for at, row in enumerate(seen["sample"])
        ],
        "questions": [
            {
                "role": question.role,
                "columns": [column for column in columns if column["letter"] in question.candidates],
                "levels": [level for level in layout.levels if str(level.number) in question.candidates],
                "readings": list(zip(question.candidates, question.samples, strict=False)),
                "message": store_message(question.message),
            }
            for question in layout.questions
        ],
    }


@require_POST
@project_page(Role.MANAGER)
def submit(request: Request, project: Project, upload_id: int) -> HttpResponse:
    """The form is sent at every change, and once more by the Import button."""
    upload, form = own_upload(project, upload_id), request.POST
    if upload.purpose not in WITH_ROWS:
        return submit_draft(request, project, upload)
    trusted = TRUST.get(form.get("trust", ""))
    check_doubtful = form.get("trust") == "check"
    if project.imports.filter(upload=upload, upload__state=Upload.State.DRAFT).update(trusted=trusted):
        ask_for_check(project, upload, check_doubtful)
    layouts = layouts_of(upload)
    choices = {layout.sheet: changes(form, number, layout) for number, layout in enumerate(layouts)}
    choices = with_answers(form, layouts, choices)
    choices = {sheet: chosen for sheet, chosen in choices.items() if chosen.to_json()}
    dialect = {name: form[name] for name in ("encoding", "delimiter") if name in form}
    if encoding := form.get("answer-encoding") or dialect.pop("encoding", ""):
        dialect["encoding"] = encoding
    dialect = {name: value for name, value in dialect.items() if value != upload.reading.get(name)}
    if choices or dialect:
        revise_reading(upload, None if dialect else choices, **dialect, by=request.user)
    if "import" in form and upload.state == Upload.State.DRAFT:
        start_import(
            upload,
            trusted=trusted,
            check_doubtful=check_doubtful,
            same_ids=form.get("same_ids", ""),
            keep_changes="keep_changes" in form,
            by=request.user,
        )
    return follow(project, upload)


def changes(form: QueryDict, number: int, layout: Layout) -> Choices:
    """Only what differs from the preview is a choice; the rest stays Keta's to guess."""
    sent = {key.partition("-")[2]: value for key, value in form.items() if key.startswith(f"{number}-")}
    chosen: dict[str, Any] = {}
    if "listed" in sent and ("include" in sent) != layout.include:
        chosen["include"] = "include" in sent
    if "header_row" not in sent:
        return Choices(**chosen)
    written = str(sent["header_row"]).strip() or "0"
    if not (written.isdecimal() and len(written) < 8):
        raise InputError(gettext_noop("The header row is a row's number, or 0 if there is no header."))
    if int(written) != (layout.header_row or 0):
        chosen["header_row"] = int(written)
    texts = list(dict.fromkeys(filter(None, form.getlist(f"{number}-text_columns"))))
    if texts and texts != layout.text_columns:
        chosen["text_columns"] = texts
    for field in ROLES:
        if field in sent and sent[field] != (getattr(layout, field) or ""):
            chosen[field] = sent[field]
    marked = list(dict.fromkeys(form.getlist(f"{number}-context_columns")))
    if set(marked) != set(layout.context_columns):
        chosen["context_columns"] = marked
    if ("keep_all" in sent) != layout.keep_all:
        chosen["keep_all"] = "keep_all" in sent
    if (level := str(sent.get("level", ""))).isdecimal() and int(level[:3]) != layout.level:
        chosen["level"] = int(level[:3])
    if sent.get("decimal_mark") in DECIMAL_MARKS.keys() - {layout.decimal_mark}:
        chosen["decimal_mark"] = sent["decimal_mark"]
    if "left_out_rows" in sent:
        chosen |= row_changes(form, number, layout)
    return Choices(**chosen)


def row_changes(form: QueryDict, number: int, layout: Layout) -> dict[str, list[int]]:
    """Rows are typed into the two lists, or ticked in the tables. A tick overrules the other list."""

    def rows(field: str) -> set[int]:
        written = re.findall(r"[^\s,;]+", " ".join(form.getlist(f"{number}-{field}")))
        if not all(row.isdecimal() and len(row) < 8 for row in written):
            raise InputError(gettext_noop("Give rows by their numbers, with commas between them: 12, 40."))
        return set(map(int, written))

    back, out = rows("put_back"), rows("leave_out")
    wanted = {
        "kept_rows": sorted((rows("kept_rows") | back) - out),
        "left_out_rows": sorted((rows("left_out_rows") | out) - back),
    }
    return {field: listed for field, listed in wanted.items() if listed != getattr(layout, field)}


def with_answers(form: QueryDict, layouts: list[Layout], choices: dict[str, Choices]) -> dict[str, Choices]:
    """An answer also serves the other sheets that ask the same about a column of the same name."""
    for number, asked in enumerate(layouts):
        if (level := form.get(f"{number}-answer-level", "")).isdecimal():
            choices[asked.sheet] = replace(choices[asked.sheet], level=int(level[:3]))
        if (mark := form.get(f"{number}-answer-decimal_mark")) in DECIMAL_MARKS:
            for layout in layouts:
                if any(question.role == "decimal_mark" for question in layout.questions):
                    choices[layout.sheet] = replace(choices[layout.sheet], decimal_mark=mark)
        for role in ("text", "code"):
            letter = form.get(f"{number}-answer-{role}")
            if letter is None:
                continue
            name = dict(asked.columns).get(letter)
            for layout in layouts:
                open_to = {
                    c for question in layout.questions if question.role == role for c in question.candidates
                }
                same = [c.letter for c in layout.columns if name and c.name == name and c.letter in open_to]
                answer = letter if layout is asked else same[0] if len(same) == 1 else None
                if answer is not None:
                    change: Any = {"text_columns": [answer]} if role == "text" else {"code_column": answer}
                    choices[layout.sheet] = replace(choices[layout.sheet], **change)
    return choices
