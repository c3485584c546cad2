"""A method's options in the reader's language, and as form fields."""

from typing import Any

from django import forms
from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.translation import gettext

from annotation.messages import translated
from classifier.messages import InputError
from classifier.methods import METHODS, Option, create, name_in, options_of, spec_of, values_in

FIELDS: dict[type, type[forms.Field]] = {
    bool: forms.BooleanField,
    int: forms.IntegerField,
    float: forms.FloatField,
    str: forms.CharField,
}


def method_choices() -> list[tuple[str, str]]:
    return [(name, gettext(listing.title)) for name, listing in METHODS.items()]


def option_named(spec: str, name: str) -> Option:
    return next(option for option in options_of(name_in(spec)) if option.name == name)


def value_title(option: Option, value: Any) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return gettext(option.choice_titles[value]) if value in option.choice_titles else str(localize(value))


class OptionsForm(forms.Form):
    """Made from a method with its settings, such as `kelm:kernel=rbf`. An empty field means the default."""

    def __init__(self, spec: str, data: Any = None) -> None:
        self.method = name_in(spec)
        options = options_of(self.method)
        # Not through `create`: a saved value that is out of range must be shown, to be put right.
        initial = {option.name: option.default for option in options} | values_in(spec)
        super().__init__(data, prefix=self.method, initial=initial)
        self.title, self.summary = gettext(METHODS[self.method].title), gettext(METHODS[self.method].summary)
        self.fields = {option.name: _field_for(option) for option in options}

    def spec(self) -> str:
        chosen = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        return spec_of(self.method, chosen)

    def clean(self) -> dict[str, Any]:
        try:
            create(self.spec())
        except InputError as error:
            name = error.message.values.get("name")
            self.add_error(name if name in self.fields else None, translated(error.message))
        return self.cleaned_data


def _field_for(option: Option) -> forms.Field:
    # The help ends with what the command line, the API and the manual call the option.
    written = f"{option.name}={' | '.join(map(str, option.choices))}" if option.choices else option.name
    common: dict[str, Any] = {
        "label": gettext(option.title),
        "help_text": format_html("{} <code>{}</code>", gettext(option.help) if option.help else "", written),
        "required": False,
    }
    if option.choices:
        choices = [(choice, value_title(option, choice)) for choice in option.choices]
        return forms.ChoiceField(choices=choices, **common)
    return FIELDS[option.type](**common)
