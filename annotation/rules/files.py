"""A project's rules from a file, and to one."""

from dataclasses import replace
from pathlib import Path, PurePath
from shutil import copyfileobj
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple

from django.core.files import File

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.rules import edits
from annotation.rules.edits import ListedRule, content_of, rules_of
from annotation.rules.models import StoredRule
from annotation.rules.reach import reach_of
from classifier.messages import InputError
from classifier.rules.rule import Rule
from workbooks.formats.encodings import encoding_question
from workbooks.formats.opener import open_book
from workbooks.problems import RowProblems
from workbooks.rules import read_rules, write_rules


class RuleImport(NamedTuple):
    """What a file would do to the list."""

    order: list[tuple[StoredRule | None, Rule]]
    """The list afterwards: each rule, and the stored one that it is or replaces."""
    added: int
    changed: int
    unchanged: int
    deleted: list[StoredRule]

    @property
    def summary(self) -> str:
        """What a page sends back, to show that its user has seen these counts."""
        return f"{self.added}-{self.changed}-{self.unchanged}-{len(self.deleted)}"


def rules_in(project: Project, file: File, encoding: str | None = None) -> list[Rule]:
    name = file.name or ""
    with NamedTemporaryFile(suffix=PurePath(name).suffix[:10]) as copy:
        copyfileobj(file, copy)
        copy.flush()
        with open_book(Path(copy.name), name, encoding or None) as book:
            if book.encoding_options:
                question = encoding_question(book.encoding_options)
                raise InputError(question.template, **question.values)
            try:
                rules = read_rules(book, project.tree().hierarchy)
            except RowProblems as error:
                raise error.with_first_row() from error
    # The project numbers its rules itself, so a name is kept as a note.
    return [rule if rule.name.isdecimal() else replace(rule, note=rule.note or rule.name) for rule in rules]


def plan_import(project: Project, rules: list[Rule], *, replacing: bool) -> RuleImport:
    """To replace, a rule of the file takes over the one that says the same, or else the one of its number."""
    present = rules_of(project)
    same = {content_of(each.rule): each for each in present}
    distinct = {content_of(rule): rule for rule in rules}
    unchanged = len(distinct.keys() & same.keys())
    if not replacing:
        new = [(None, rule) for content, rule in distinct.items() if content not in same]
        return RuleImport([*present, *new], len(new), 0, unchanged, [])
    spare = {each.rule.name: each for each in present if content_of(each.rule) not in distinct}
    order: list[tuple[StoredRule | None, Rule]] = []
    for content, rule in distinct.items():
        found: ListedRule | None = same.get(content) or spare.pop(rule.name, None)
        order.append((found.stored if found else None, rule))
    kept = {stored for stored, _ in order if stored}
    deleted = [each.stored for each in present if each.stored not in kept]
    return RuleImport(order, len(order) - len(kept), len(kept) - unchanged, unchanged, deleted)


def names_moved(project: Project, plan: RuleImport) -> tuple[int, int]:
    """How many would change their code, and how many have a label that would yield to a new rule."""
    rules, present = [rule for _, rule in plan.order], {content_of(each.rule) for each in rules_of(project)}
    recoded: set[int] = set()
    contradicted: set[int] = set()
    for place, reach in reach_of(project, rules).items():
        recoded |= reach.recoded.case_ids
        if content_of(rules[place]) not in present:
            contradicted |= reach.contradicted.case_ids
    return len(recoded), len(contradicted)


def import_rules(project: Project, rules: list[Rule], *, replacing: bool = False, by: User) -> RuleImport:
    with edits.changing(project, by) as project:
        plan, before = plan_import(project, rules, replacing=replacing), dict(rules_of(project))
        edits.store_deleted(project, plan.deleted, True, by)
        for stored, rule in plan.order:
            if stored and content_of(rule) != content_of(before[stored]):
                edits.store_change(project, stored, rule, by)
        made = iter(edits.store_new(project, [rule for stored, rule in plan.order if not stored], by))
        edits.store_order([(stored or next(made)).pk for stored, _ in plan.order])
    return plan


def export_rules(project: Project, out: IO[bytes], format: str) -> None:
    write_rules(out, [each.rule for each in rules_of(project)], format)
