"""Django's admin edits through the same use cases as the editor, saving each edit as a revision."""

from typing import Any

import django.contrib.auth.admin  # noqa: F401 (it registers Group)
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from annotation.dictionaries.drafts import add_entries, entry_holding, remove_entries, replace_entry
from annotation.dictionaries.forms import DETAILS, EntryForm
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.models import Revision, StoredDictionary, StoredEntry
from annotation.dictionaries.revisions import restore_revision, save_changes
from classifier.text.identity import fold

# Rights come from roles in projects, so a group would grant nothing.
admin.site.unregister(Group)


@admin.register(StoredDictionary)
class DictionaryAdmin(admin.ModelAdmin):
    list_display = ["name", "project", "published", "revision", "created_at"]

    def save_model(self, request: Any, obj: StoredDictionary, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            obj.pk = create_dictionary(obj.name, by=request.user).pk

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class EntryAdminForm(EntryForm, forms.ModelForm):
    def shown(self) -> tuple[str, ...]:
        return DETAILS


@admin.register(StoredEntry)
class EntryAdmin(admin.ModelAdmin):
    form = EntryAdminForm
    fields = ["dictionary", *EntryForm.base_fields]
    list_display = ["word", "kind", "dictionary", "added_in"]
    list_filter = ["dictionary", "kind"]
    list_select_related = ["dictionary"]
    search_fields = ["folded"]
    ordering = ["sort_key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredEntry]:
        return StoredEntry.objects.saved()

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["dictionary"] if obj else []

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def save_model(self, request: Any, obj: StoredEntry, form: Any, change: bool) -> None:
        entries = obj.dictionary.entries
        if change:
            holder = replace_entry(obj, form.entry())
        else:
            add_entries(obj.dictionary, [form.entry()])
            holder = entry_holding(obj.dictionary, form.entry())
        self.save_only(request, obj.dictionary, entries.filter(pk__in=[obj.pk, holder.pk]))
        obj.pk = holder.pk

    def response_change(self, request: HttpRequest, obj: StoredEntry) -> HttpResponse:
        """An edit makes a new entry, so "Save and continue" must not return to the old one's address."""
        response = super().response_change(request, obj)
        if "_continue" in request.POST:
            return redirect("admin:dictionaries_storedentry_change", obj.pk)
        return response

    def delete_model(self, request: HttpRequest, obj: StoredEntry) -> None:
        self.delete_queryset(request, StoredEntry.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[StoredEntry]) -> None:
        remove_entries(queryset)
        for dictionary in StoredDictionary.objects.filter(pk__in=queryset.values("dictionary")):
            self.save_only(request, dictionary, queryset.filter(dictionary=dictionary))

    def save_only(self, request: Any, dictionary: StoredDictionary, entries: Any) -> None:
        """Leave alone whatever is still being drafted in the editor."""
        if entries.unsaved().exists():
            save_changes(dictionary, by=request.user, only=entries)


@admin.register(Revision)
class RevisionAdmin(admin.ModelAdmin):
    list_display = ["dictionary", "number", "author", "added", "removed", "created_at"]
    list_filter = ["dictionary"]
    actions = ["restore"]

    @admin.action(description=_("Restore the chosen revision"))
    def restore(self, request: Any, queryset: QuerySet[Revision]) -> None:
        for revision in queryset.order_by("number"):
            restore_revision(revision, by=request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
