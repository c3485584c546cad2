"""The one form for an entry, used by the editor, by proposals and by Django's admin."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.dictionaries.drafts import check_entry
from annotation.dictionaries.models import KINDS, POLARITIES
from annotation.dictionaries.snapshots import plain_entry
from annotation.messages import translated
from classifier.dictionary import Entry, Kind
from classifier.messages import InputError

DETAILS = ("synonyms", "strength", "definition", "broader", "topics", "polarity")
FIELDS_OF_KIND: dict[str, tuple[str, ...]] = {
    Kind.SYNONYM: ("synonyms", "strength"),
    Kind.ABBREVIATION: ("synonyms",),
    Kind.PHRASE: (),
    Kind.EXPLANATORY: ("definition", "broader", "topics", "synonyms", "strength"),
    Kind.STOP_WORD: (),
    Kind.SENTIMENT: ("polarity",),
}


class WordsField(forms.CharField):
    """Words or phrases in one line."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        # A lone phrase with a comma in it needs a closing semicolon to stay whole.
        return "; ".join(value) + (";" if len(value) == 1 and "," in value[0] else "")

    def clean(self, value: Any) -> tuple[str, ...]:
        line = super().clean(value)
        parts = re.split(r"[;|]" if re.search(r"[;|]", line) else ",", line)
        return tuple(dict.fromkeys(part.strip() for part in parts if part.strip()))


class EntryForm(forms.Form):
    kind = forms.ChoiceField(label=_("Kind"), choices=KINDS)
    word = forms.CharField(label=_("Word or phrase"), max_length=500)
    synonyms = WordsField(label=_("Means the same as"), required=False)
    strength = forms.FloatField(
        label=_("Strength, 0 to 1"), min_value=0.01, max_value=1, initial=1, required=False
    )
    definition = forms.CharField(label=_("Definition"), required=False, widget=forms.Textarea({"rows": 1}))
    broader = WordsField(label=_("Broader words"), required=False)
    topics = WordsField(label=_("Topics"), required=False)
    polarity = forms.ChoiceField(label=_("Effect"), choices=POLARITIES, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page hides the fields that the chosen kind does not use.
        for name in DETAILS:
            kinds = (kind for kind, names in FIELDS_OF_KIND.items() if name in names)
            self.fields[name].widget.attrs["data-kinds"] = " ".join(kinds)

    def clean(self) -> None:
        for name in set(self.errors) & set(DETAILS) - set(self.shown()):
            del self.errors[name]
        if not self.errors:
            try:
                check_entry(self.entry())
            except InputError as error:
                raise forms.ValidationError(translated(error.message)) from None

    def clean_definition(self) -> str:
        return self.cleaned_data["definition"].replace("\r\n", "\n")

    def shown(self) -> tuple[str, ...]:
        return FIELDS_OF_KIND.get(self.cleaned_data.get("kind", ""), ())

    def entry(self) -> Entry:
        """An edit keeps what the form hid all along."""
        given = self.cleaned_data
        hidden = set(DETAILS) - {*self.shown(), *FIELDS_OF_KIND.get(self.initial.get("kind", ""), ())}
        kept = {name: self.initial[name] for name in hidden if name in self.initial}
        typed = {name: given[name] for name in self.shown() if given[name]}
        return plain_entry(given["kind"], given["word"], **kept, **typed)
