"""The preview of a rubricator or a transition key."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import import_list
from annotation.imports.models import Import
from annotation.imports.rubricators.drafts import revise_list
from annotation.messages import render_message
from annotation.projects.models import Project
from annotation.web.guards import Request
from annotation.web.uploads.lookup import follow
from workbooks.formats.encodings import ENCODINGS
from workbooks.list_drafts import ListChoices, with_messages
from workbooks.rubricators.roles import ONE_COLUMN_ROLES, ROLES, SHAPES
from workbooks.transitions.columns import ROLES as KEY_ROLES

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "none": ""}
DELIMITER_TITLES = {
    "comma": _("Comma"),
    "semicolon": _("Semicolon"),
    "tab": _("Tab"),
    "bar": _("Vertical bar"),
    "none": _("None: a name a line"),
}


def draft_page(request: Request, import_: Import) -> HttpResponse:
    is_key = import_.upload.purpose == Upload.Purpose.KEY
    draft = with_messages(import_.preview[0], render_message)
    context = {
        "upload": import_.upload,
        "import": import_,
        "draft": draft,
        "is_key": is_key,
        "roles": {role: gettext(title) for role, title in (KEY_ROLES if is_key else ROLES).items()},
        "shapes": {shape: gettext(title) for shape, title in SHAPES.items()},
        "encodings": dict.fromkeys([draft["encoding"], *ENCODINGS]),
        "delimiter": next((name for name, mark in DELIMITERS.items() if mark == draft["delimiter"]), ""),
        "delimiters": DELIMITER_TITLES,
        "more_roots": draft.get("roots", 0) - len(draft.get("tree", ())),
    }
    return render(request, "rubricators/draft.html", context)


def submit_draft(request: Request, project: Project, upload: Upload) -> HttpResponse:
    form = request.POST
    if upload.state != Upload.State.DRAFT:  # a second click, or another tab
        return follow(project, upload)
    import_ = Import.objects.get(upload=upload)
    before = ListChoices(**import_.choices)
    choices = ListChoices() if "reset" in form else chosen(form, import_.preview[0], before)
    # What is imported has been seen: a change shows its outcome first.
    if "import" in form and choices == before:
        import_list(upload, by=request.user)
        return follow(project, upload)
    revise_list(upload, choices, by=request.user)
    return redirect("upload", project.pk, upload.pk)


def chosen(form: QueryDict, draft: dict[str, Any], before: ListChoices) -> ListChoices:
    """The earlier choices, and whatever the form has otherwise than the draft showed it."""
    for number, option in enumerate(draft["question"]["options"] if draft["question"] else ()):
        if form.get("answer") == str(number):
            return ListChoices(**option["choices"])
    sent: dict[str, Any] = {
        name: form[name] for name in ("sheet", "encoding", "language", "shape") if form.get(name)
    }
    if form.get("delimiter") in DELIMITERS:
        sent["delimiter"] = DELIMITERS[form.get("delimiter", "")]
    if (row := form.get("header_row", "")).isdecimal() and len(row) < 8:
        sent["header_row"] = int(row)
    changes = {name: value for name, value in sent.items() if value != draft.get(name)}
    if "sheet" in changes or "delimiter" in changes:  # other columns altogether
        return replace(ListChoices(sheet=before.sheet, encoding=before.encoding), **changes)
    roles = {
        column["letter"]: role
        for column in draft["columns"]
        if (role := form.get(f"role-{column['letter']}", column["role"])) != column["role"]
    }
    taken = {*ONE_COLUMN_ROLES, "old"} & {*roles.values()}
    kept = {letter: role for letter, role in before.columns.items() if role not in taken}
    if "shape" in changes:
        kept = {letter: role for letter, role in kept.items() if role in ("code", "title", "ignore")}
    elif {*roles.values()} & {"parent", "path", "level-code", "level-title"}:
        changes["shape"] = None  # the column says what it is
    return replace(before, **changes, columns=kept | roles)
