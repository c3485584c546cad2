"""Adding, changing, moving and deleting a project's rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from annotation.accounts.models import User
from annotation.labels.project_rules import followed
from annotation.projects.models import Project
from annotation.rules.models import RuleChange, StoredRule
from annotation.rules.publication import publish
from annotation.storage.bulk import update_rows
from classifier.messages import InputError, gettext_noop
from classifier.rules.rule import Rule

Kind = RuleChange.Kind


class ListedRule(NamedTuple):
    stored: StoredRule
    rule: Rule
    """On today's codes."""


def rules_of(project: Project, *, deleted: bool = False) -> list[ListedRule]:
    stored = project.rules.filter(deleted=deleted).select_related("author").order_by("position", "number")
    return listed(project, list(stored))


def listed(project: Project, stored: Sequence[StoredRule]) -> list[ListedRule]:
    rules = followed(project, [each.state() for each in stored]) if stored else []
    return list(map(ListedRule, stored, rules))


def content_of(rule: Rule) -> Rule:
    return replace(rule, name="")


def add_rule(project: Project, rule: Rule, *, by: User) -> StoredRule:
    """At the end of the list."""
    with changing(project, by) as project:
        for each in rules_of(project):
            if replace(each.rule, name="", note="") == replace(rule, name="", note=""):
                raise InputError(
                    gettext_noop("Rule %(number)s says this already."), number=each.stored.number
                )
        return store_new(project, [rule], by)[0]


def change_rule(stored: StoredRule, rule: Rule, *, by: User, seen_revision: int | None = None) -> None:
    with changing(stored.project, by) as project:
        _refresh(stored, seen_revision)
        store_change(project, stored, rule, by)


def move_rule(stored: StoredRule, place: int, *, by: User) -> None:
    """To this place in the list, counted from 1."""
    with changing(stored.project, by) as project:
        _refresh(stored)
        ids = [each.stored.pk for each in rules_of(project) if each.stored != stored]
        ids.insert(max(place, 1) - 1, stored.pk)
        store_order(ids)
        record(project, [stored], Kind.MOVED, by)


def delete_rule(stored: StoredRule, *, by: User, seen_revision: int | None = None) -> None:
    with changing(stored.project, by) as project:
        _refresh(stored, seen_revision)
        store_deleted(project, [stored], True, by)


def restore_rule(stored: StoredRule, *, by: User) -> None:
    with changing(stored.project, by) as project:
        store_deleted(project, list(project.rules.filter(pk=stored.pk, deleted=True)), False, by)


@contextmanager
def changing(project: Project, by: User) -> Iterator[Project]:
    """All that is stored within takes effect at once, or not at all."""
    with transaction.atomic():
        project = project.lock()
        if project.archived:
            raise InputError(gettext_noop("The project is archived, so its rules cannot be changed."))
        yield project
        publish(project, by)


def store_new(project: Project, rules: Sequence[Rule], by: User) -> list[StoredRule]:
    last = project.rules.aggregate(last=Max("number", default=0))["last"]
    made = StoredRule.objects.bulk_create(
        _filled(StoredRule(project=project, number=number, position=number, author=by), rule, project)
        for number, rule in enumerate(rules, last + 1)
    )
    record(project, made, Kind.ADDED, by)
    return made


def store_change(project: Project, stored: StoredRule, rule: Rule, by: User) -> None:
    if content_of(listed(project, [stored])[0].rule) != content_of(rule):
        stored.revision += 1
        _filled(stored, rule, project).save()
        record(project, [stored], Kind.CHANGED, by)


def store_deleted(project: Project, rules: Sequence[StoredRule], deleted: bool, by: User) -> None:
    project.rules.filter(pk__among=[each.pk for each in rules]).update(deleted=deleted)
    record(project, rules, Kind.DELETED if deleted else Kind.RESTORED, by)


def store_order(ids: Sequence[int]) -> None:
    update_rows(StoredRule, ["id", "position"], [(pk, place) for place, pk in enumerate(ids, 1)])


def record(project: Project, rules: Sequence[StoredRule], kind: str, by: User) -> None:
    RuleChange.objects.bulk_create(
        RuleChange(rule=stored, kind=kind, state=rule.state(), author=by)
        for stored, rule in listed(project, rules)
    )


def _filled(stored: StoredRule, rule: Rule, project: Project) -> StoredRule:
    tree = project.tree()
    rule.check_codes(tree.hierarchy.current_codes)
    stored.action, stored.note = rule.action, rule.note
    stored.code_ids = [tree.id_of[code] for code in rule.codes]
    stored.conditions = [list(astuple(condition)) for condition in rule.conditions]
    return stored


def _refresh(stored: StoredRule, seen_revision: int | None = None) -> None:
    stored.refresh_from_db()
    if stored.deleted:
        raise InputError(gettext_noop("Rule %(number)s has been deleted."), number=stored.number)
    if seen_revision not in (None, stored.revision):
        raise InputError(
            gettext_noop("Somebody has changed rule %(number)s since you opened it. Open it again."),
            number=stored.number,
        )
