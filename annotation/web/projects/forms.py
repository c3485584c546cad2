from secrets import token_hex
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from annotation.accounts.models import User
from annotation.projects.access import role_in, visible_projects
from annotation.projects.models import Project, Role
from annotation.projects.rubricator_access import visible_rubricators
from annotation.rubricators.models import Rubricator
from annotation.storage.names import LONGEST_NAME
from annotation.training.settings import LEAST_PRECISION, MOST_PRECISION, settings_of
from annotation.web.audits.coarse import coarse_choices
from annotation.web.training.options import method_choices
from classifier.methods import name_in
from classifier.text import LANGUAGES


class PercentField(forms.FloatField):
    """Typed in per cents, kept as a share."""

    def clean(self, value: Any) -> float:
        return round(super().clean(value) / 100, 6)


class NewProjectForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a project or a dictionary", "Name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autofocus": True, "placeholder": _("Fixed assets, head office")}),
    )
    start_from = forms.ModelChoiceField(
        Project.objects.none(),
        label=_("Start from an earlier project"),
        required=False,
        empty_label=_("No, start afresh"),
        help_text=_("It gives its rubricator, labels, rules, dictionaries, settings and team, but no files."),
    )
    rubricator = forms.ModelChoiceField(
        Rubricator.objects.none(),
        label=_("Rubricator"),
        required=False,
        empty_label=_("I will upload one"),
        help_text=_("The list of codes to choose from."),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        rubricators = visible_rubricators(user).order_by("name")
        cast(forms.ModelChoiceField, self.fields["rubricator"]).queryset = rubricators
        if not rubricators.exists():
            del self.fields["rubricator"]
        earlier = visible_projects(user).exclude(rubricator=None).order_by("-pk")
        managed = [project.pk for project in earlier if role_in(project, user) == Role.MANAGER]
        cast(forms.ModelChoiceField, self.fields["start_from"]).queryset = earlier.filter(pk__in=managed)
        if not managed:
            del self.fields["start_from"]

    def clean(self) -> None:
        old, rubricator = self.cleaned_data.get("start_from"), self.cleaned_data.get("rubricator")
        if old and rubricator and rubricator != old.rubricator:
            cause = _("The project starts with the earlier one's rubricator. Move it to this one afterwards.")
            self.add_error("rubricator", cause)


class SettingsForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a project or a dictionary", "Name"), max_length=LONGEST_NAME
    )
    precision = PercentField(
        label=_("Precision target, per cent"),
        min_value=round(LEAST_PRECISION * 100),
        max_value=round(MOST_PRECISION * 100, 1),
        help_text=_(
            "How many automatic codes must be right. A higher target sends more names to review. "
            "It applies at once, without training."
        ),
    )
    coarseness = forms.ChoiceField(
        label=_("Coarser answers"),
        required=False,
        help_text=_("Where no code is sure, Keta may give a sure group instead of asking an expert."),
    )
    language = forms.ChoiceField(
        label=_("Language of the names"), required=False, choices={"": _("Guess from the data"), **LANGUAGES}
    )
    method = forms.ChoiceField(label=_("Method"), choices=method_choices)
    auto_retrain = forms.BooleanField(label=_("Retrain automatically after enough decisions"), required=False)
    blind_share = PercentField(
        label=_("Coded twice, per cent"),
        min_value=0,
        max_value=100,
        help_text=_(
            "Two experts code this share of names, unseen by each other. Differences become collisions."
        ),
    )
    seen = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, project: Project, data: Any = None) -> None:
        initial = {
            "seen": settings_of(project),
            "name": project.name,
            "precision": f"{project.precision * 100:g}",
            "coarseness": project.coarseness,
            "language": project.language,
            "method": name_in(project.method),
            "auto_retrain": project.auto_retrain,
            "blind_share": f"{project.blind_share * 100:g}",
        }
        super().__init__(data, initial=initial)
        cast(forms.ChoiceField, self.fields["coarseness"]).choices = coarse_choices(project)

    def clean_seen(self) -> dict[str, Any]:
        return seen if isinstance(seen := self.cleaned_data["seen"], dict) else {}


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.EXPERT
    )


class MemberForm(RoleForm):
    username = forms.CharField(label=_("Username"), max_length=150)
    field_order = ["username"]


class InvitationForm(RoleForm):
    note = forms.CharField(label=_("Who it is for (optional)"), max_length=200, required=False)
    form_key = forms.CharField(widget=forms.HiddenInput, initial=token_hex, max_length=64, required=False)
    field_order = ["note"]
