"""How far Keta's codes agree with those that a file came with."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from annotation.corpora.models import Upload
from annotation.projects.models import Project
from classifier.hierarchy import Node


class Comparison(NamedTuple):
    rows: int
    """Those with both a listed code of their own and one from Keta."""
    same: int
    differences: list[tuple[Node, Node, int]]
    """The commonest, as the file's code, Keta's and the rows."""

    @property
    def share(self) -> float:
        return self.same / self.rows


def agreement(project: Project, upload: Upload) -> Comparison | None:
    if project.rubricator is None:
        return None
    tree = project.tree()
    items = upload.items.filter(code_in_doubt=False, text__cases__project=project).exclude(given_code="")
    pairs = Counter[tuple[str, str]]()
    for given, code_id, rows in items.values_list("given_code", "text__cases__code").annotate(Count("id")):
        if code_id in tree.code_of and given in tree.id_of:
            pairs[given, tree.code_of[code_id]] = rows
    differences = [
        (tree.hierarchy[given], tree.hierarchy[code], rows)
        for (given, code), rows in pairs.most_common()
        if given != code
    ]
    same = pairs.total() - sum(rows for _, _, rows in differences)
    return Comparison(pairs.total(), same, differences[:10]) if pairs else None
