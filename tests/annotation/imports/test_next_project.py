import pytest

from annotation.dictionaries.drafts import add_entries
from annotation.dictionaries.revisions import save_changes
from annotation.imports.next_project import start_from
from annotation.labels.decisions import rule
from annotation.labels.models import Label
from annotation.labels.undo import last_action, undo
from annotation.projects.deletion import delete_project
from annotation.projects.lifecycle import create_project, set_archived
from annotation.projects.models import Role
from annotation.rules.edits import add_rule, rules_of
from annotation.training.settings import change_settings, settings_of
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind
from classifier.rules.rule import Condition, Rule
from tests.annotation.imports.steps import bring_in, cells, download, lessons, work
from tests.annotation.papers.books import HEADER, Books
from tests.annotation.papers.test_attributes import choose
from tests.builders import add_member, case_of, code_of, make_user

NEXT_YEAR = [
    HEADER,
    ["B1", "Ноутбук", None, 2, 1],
    ["B2", "Шкаф низкий", None, 4, 1],
    ["B3", "Пуфик", None, 4, 1],
]


def said(project):
    labels = Label.objects.live().filter(action__project=project)
    return sorted(labels.values_list("case__text__name", "code__code", "source", "author", "created_at"))


@pytest.mark.parametrize("shared", [False, True], ids=["own rubricator", "another team's rubricator"])
def test_a_new_project_starts_with_all_that_the_old_one_knew(user, shared):
    books = Books(user)
    old, anna = books.project, add_member(books.project, "anna", Role.EXPERT)
    books.link()
    choose(books, "7")
    books.decide("Ноутбук", "2.2", by=anna)
    undo(books.decide("Кресло", "1.1"), by=user)
    rule(case_of(old, "Стол дубовый"), [code_of(old, "1.1"), code_of(old, "1.2")], by=user)
    add_rule(old, Rule("give", ("1.2",), (Condition("has", "пуфик"),)), by=anna)
    change_settings(old, precision=0.9, method="bayes", by=user)
    add_entries(words := working_dictionary(old, by=user), [Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))])
    save_changes(words, by=user)
    work(old)
    set_archived(old, True, by=user)
    if shared:
        create_project("Theirs", by=make_user("boris", is_staff=True), rubricator=old.rubricator)

    new = start_from(old, "Next year", by=user)
    work(new)
    assert (new.rubricator != old.rubricator) == shared
    assert (said(new), lessons(new)) == (said(old), lessons(old))
    assert settings_of(new) == settings_of(old) | {"name": "Next year"}
    assert dict(new.memberships.values_list("user", "role")) == {user.pk: Role.MANAGER, anna.pk: Role.EXPERT}
    assert [each.stored.author for each in rules_of(new)] == [anna]
    own = new.dictionaries.get()
    assert (own.project, [entry.word for entry in own.entries.saved()]) == (new, ["лэптоп"])
    assert last_action(new, anna) is None

    delete_project(old, old.name, by=user)
    work()
    rows = cells(
        download(new, bring_in(new, NEXT_YEAR, trusted=False), extras=["keta_group", "keta_decided_by"])
    )
    assert [(row[5], row[8], *row[10:]) for row in rows[1:]] == [
        ("2.2", "decided", None, "anna"),
        ("1.3", "known", "7", "file"),
        ("1.2", "rule", "4", "rule 1"),
    ]
