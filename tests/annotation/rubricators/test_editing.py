import sqlite3
from io import BytesIO

import pytest
from django.db import connection

from annotation.rubricators import edits
from annotation.rubricators.lifecycle import create_rubricator, delete_rubricator, nodes_of
from annotation.rubricators.models import Edit
from annotation.rubricators.trees import tree_of
from classifier.hierarchy import Node
from classifier.messages import InputError
from tests.builders import make_project, make_rubricator
from workbooks.formats.opener import open_book
from workbooks.rubricators import read_rubricator, write_rubricator


@pytest.fixture
def rubricator(db):
    return make_rubricator()


@pytest.fixture
def code(rubricator):
    return lambda written: rubricator.codes.get(code=written)


def test_every_change_is_in_the_tree_and_the_history(rubricator, code, user):
    edits.add_code(rubricator, "1.4", "Диваны", parent=code("1"), by=user)
    edits.describe_code(code("1.4"), title="Диваны и пуфы", notes="", by=user)
    edits.move_code(code("1.3"), None, by=user)
    edits.merge_code(code("2"), code("1"), by=user)
    assert [node.code for node in tree_of(rubricator).children("1")] == ["1.1", "1.2", "2.1", "2.2", "1.4"]
    assert list(Edit.objects.order_by("id").values_list("code__code", "kind", "before", "after")) == [
        ("1.4", "added", "", "Диваны"),
        ("1.4", "renamed", "Диваны", "Диваны и пуфы"),
        ("1.3", "moved", "1", ""),
        ("2.1", "moved", "2", "1"),
        ("2.2", "moved", "2", "1"),
        ("2", "merged", "", "1"),
    ]


def test_what_would_break_the_tree_is_refused(rubricator, code, user):
    edits.set_retired(code("2"), True, branch=True, by=user)
    for change in (
        lambda: edits.move_code(code("1"), code("1.1"), by=user),
        lambda: edits.merge_code(code("1"), code("1.1"), by=user),
        lambda: edits.merge_code(code("1.1"), code("2.1"), by=user),
        lambda: edits.add_code(rubricator, "1.1", "Again", by=user),
        lambda: edits.add_code(rubricator, " ", "Nameless", by=user),
    ):
        with pytest.raises(InputError):
            change()
    assert set(Edit.objects.values_list("code__code", "kind")) == {
        (c, "retired") for c in ("2", "2.1", "2.2")
    }


def test_attributes_come_from_the_nearest_ancestor(rubricator, code, user):
    edits.describe_code(code("1"), title="Мебель", notes="", attributes={"group": "4"}, by=user)
    edits.describe_code(code("1.2"), title="Стулья", notes="", attributes={"group": "3"}, by=user)
    tree = tree_of(rubricator)
    assert [tree.attributes(c).get("group") for c in ("1.1", "1.2", "2.1")] == ["4", "3", None]


def test_an_exported_rubricator_reads_back_the_same(rubricator, code, user, tmp_path):
    edits.describe_code(code("1"), title="=Мебель", notes="Две\nстроки", attributes={"group": "4;5"}, by=user)
    edits.merge_code(code("1.2"), code("1.1"), by=user)
    out = BytesIO()
    write_rubricator(out, nodes_of(rubricator), "xlsx")
    (tmp_path / "out.xlsx").write_bytes(out.getvalue())
    with open_book(tmp_path / "out.xlsx") as book:
        copy = create_rubricator("Copy", read_rubricator(book), by=user)
    assert nodes_of(copy) == nodes_of(rubricator)
    assert tree_of(copy).heirs == {"1.2": "1.1"}


def test_a_rubricator_in_use_cannot_be_deleted(user):
    with pytest.raises(InputError, match="uses it"):
        delete_rubricator(make_project(user).rubricator)


def test_a_branch_may_have_more_codes_than_sqlite_takes_variables(db, user):
    nodes = [Node("top", "All"), *(Node(str(number), "", "top") for number in range(33_000))]
    rubricator = create_rubricator("Large", nodes, by=user)
    if connection.vendor == "sqlite":  # Debian's build allows more than the default
        limit = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 32_766)
    try:
        edits.set_retired(rubricator.codes.get(code="top"), True, branch=True, by=user)
    finally:
        if connection.vendor == "sqlite":
            connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, limit)
    assert rubricator.codes.filter(retired=True).count() == 33_001
