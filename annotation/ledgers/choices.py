"""People's choices among the several values that a code allows, and each row's value after them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.texts import store_texts
from annotation.ledgers.links import Links, links_of, written_in
from annotation.ledgers.models import ValueChoice
from annotation.ledgers.values import RowValue, compare, values_in
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from annotation.storage.bulk import insert_rows
from classifier.messages import InputError, gettext_noop


class ValueQuestion(NamedTuple):
    """The fields are `ValueChoice`'s."""

    attribute: str
    text_id: int
    allowed: str
    written: str


class ValueAnswer(NamedTuple):
    question: ValueQuestion
    value: str
    seen: str = ""
    """The earlier choice that its author was shown."""


def choices_of(project: Project) -> dict[ValueQuestion, tuple[str, str]]:
    """The latest value, and its author's name."""
    rows = project.value_choices.order_by("pk").values_list(
        *ValueQuestion._fields, "value", "author__username"
    )
    return {ValueQuestion._make(row[:-2]): row[-2:] for row in rows}


@transaction.atomic
def choose_values(project: Project, answers: Iterable[ValueAnswer], *, by: User) -> int:
    """Record those that change anything, and count them. An empty value takes a choice back."""
    project.lock()
    chosen, links, made = choices_of(project), links_of(project), []
    for question, value, seen in answers:
        now = chosen.get(question, ("", ""))[0]
        if value in (seen, now):
            continue
        known = question.attribute in links and "\0" not in question.allowed + question.written
        if not known or not project.cases.filter(text=question.text_id).exists():
            raise InputError(gettext_noop("That name or attribute is not in the project. Reload the page."))
        if value and value not in values_in(question.allowed):
            raise InputError(
                gettext_noop("The code allows only %(allowed)s, not %(value)s."),
                allowed=question.allowed,
                value=value,
            )
        if now != seen:
            raise InputError(
                gettext_noop(
                    "Somebody chose one of these values meanwhile, so nothing was saved. Look again."
                )
            )
        made.append(ValueChoice(project=project, value=value, author=by, **question._asdict()))
    return len(ValueChoice.objects.bulk_create(made))


def copy_choices(old: Project, project: Project) -> None:
    """With their authors and times."""
    fields = ("attribute", "allowed", "written", "value", "author_id", "created_at")
    rows = list(old.value_choices.order_by("pk").values_list("text__folded", "text__name", *fields))
    text_of = store_texts(project.corpus, {row[0]: row[1] for row in rows})
    copies = [(project.pk, text_of[row[0]], *row[2:]) for row in rows]
    insert_rows(ValueChoice, ["project_id", "text_id", *fields], copies)


class RowValues:
    """Works out the linked attributes of rows."""

    def __init__(self, project: Project, tree: Tree) -> None:
        self.links: Links = links_of(project)
        self.choices = choices_of(project) if self.links else {}
        self.allowed = cache(tree.hierarchy.attribute_of)

    def __call__(self, code: str, text_id: int, cells: Sequence[Sequence[str]]) -> tuple[RowValue, ...]:
        """One for each of `links`."""
        values = []
        for attribute, columns in self.links.items():
            found = compare(code and self.allowed(code, attribute), written_in(cells, columns))
            if found.choice:
                question = ValueQuestion(attribute, text_id, found.allowed, found.written)
                value, author = self.choices.get(question, ("", ""))
                found = found._replace(value=value, choice="made", chosen_by=author) if value else found
            values.append(found)
        return tuple(values)
