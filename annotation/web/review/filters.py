"""From an address's query to a selection of cases."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import uploads_of
from annotation.projects.models import Project
from annotation.review.columns import GIVEN_CODE, headers_of
from annotation.review.selection import Selection
from annotation.web.validation import cleaned

LARGEST_ID = 2**63 - 1


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=300)
    branch = forms.CharField(label=_("Branch"), required=False, max_length=200)
    upload = forms.IntegerField(label=_("File"), required=False, min_value=1, max_value=LARGEST_ID)
    least = forms.IntegerField(label=_("Confidence from, %"), required=False, min_value=0, max_value=100)
    most = forms.IntegerField(label=_("Confidence up to, %"), required=False, min_value=0, max_value=100)
    differs = forms.BooleanField(label=_("Differs from the file's code"), required=False)
    column = forms.CharField(label=_("Column"), required=False, strip=False, max_length=1000)
    value = forms.CharField(label=_("Value"), required=False, max_length=300)

    def __init__(self, query: QueryDict, project: Project, states: list[tuple[str, Any]]) -> None:
        super().__init__(query)
        self.project = project
        self.fields["state"] = forms.ChoiceField(label=_("State"), required=False, choices=states)

    def selection(self) -> Selection:
        given = cleaned(self)
        return Selection(
            states=(given["state"],) if given["state"] else (),
            search=given["q"],
            branch=given["branch"],
            upload_id=given["upload"],
            least_percent=given["least"] or 0,
            most_percent=100 if given["most"] is None else given["most"],
            differs=given["differs"],
            column=given["column"],
            value=given["value"],
        )

    @cached_property
    def columns(self) -> list[tuple[str, Any]]:
        return [(GIVEN_CODE, _("The file's code")), *((name, name) for name in headers_of(self.project))]

    @cached_property
    def uploads(self) -> list[Upload]:
        imported = uploads_of(self.project).filter(purpose=Upload.Purpose.NAMES, state=Upload.State.IMPORTED)
        return list(imported.defer("reading").order_by("-pk"))

    @property
    def query(self) -> str:
        """The filters that are set, to carry from one address to the next."""
        kept = QueryDict(mutable=True)
        kept.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        if "value" not in kept:
            kept.pop("column", None)
        return kept.urlencode()
