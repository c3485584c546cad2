"""Creating, copying, renaming and deleting a whole rubricator."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction
from django.db.models import ProtectedError, RestrictedError

from annotation.accounts.models import User
from annotation.rubricators.models import LONGEST_CODE, Code, Rubricator
from annotation.rubricators.trees import tree_of
from annotation.storage.bulk import insert_rows, update_rows
from annotation.storage.names import tidy_name
from classifier.hierarchy import Node
from classifier.messages import InputError, gettext_noop
from workbooks.limits import check_code_count

REPLACED_BY = "replaced_by"


def create_rubricator(name: str, nodes: Iterable[Node], *, by: User | None) -> Rubricator:
    """The nodes keep their order. A `replaced_by` attribute names a merged code's heir."""
    nodes = list(nodes)
    check_code_count(name, len(nodes))
    rows = []
    for node in nodes:
        check_code(node.code)
        attributes = {key: value for key, value in node.attributes.items() if key != REPLACED_BY}
        rows.append((node.code, node.title, node.notes, node.retired, attributes))
    with transaction.atomic():
        rubricator = Rubricator.objects.create(name=tidy_name(name), owner=by)
        fields = ["rubricator_id", "code", "title", "notes", "retired", "attributes"]
        insert_rows(Code, fields, [(rubricator.pk, *row) for row in rows])
        id_of = dict(rubricator.codes.values_list("code", "id"))
        links = [
            (id_of[node.code], id_of.get(node.parent or ""), id_of.get(node.attributes.get(REPLACED_BY, "")))
            for node in nodes
            if node.parent or node.retired
        ]
        update_rows(Code, ["id", "parent_id", "replaced_by_id"], links)
    return rubricator


def nodes_of(rubricator: Rubricator) -> list[Node]:
    """What `create_rubricator` needs to make the same rubricator again."""
    tree = tree_of(rubricator)
    return [
        replace(node, attributes={**node.attributes, REPLACED_BY: tree.heirs[node.code]})
        if node.code in tree.heirs
        else node
        for node in tree.hierarchy
    ]


def rename_rubricator(rubricator: Rubricator, name: str) -> None:
    rubricator.name = tidy_name(name)
    rubricator.save(update_fields=["name"])


def delete_rubricator(rubricator: Rubricator) -> None:
    try:
        rubricator.delete()
    except (ProtectedError, RestrictedError):
        raise InputError(
            gettext_noop("This rubricator cannot be deleted: a project or its history of labels uses it.")
        ) from None


def check_code(code: str) -> None:
    if not 0 < len(code) <= LONGEST_CODE:
        raise InputError(
            gettext_noop("A code must have 1 to %(most)s characters; “%(code)s” has %(length)s."),
            most=LONGEST_CODE,
            code=code[:60],
            length=len(code),
        )
