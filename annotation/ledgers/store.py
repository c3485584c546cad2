"""Drawing up a file's ledger, and keeping it for as long as it is true or signed."""

import json
from collections.abc import Callable
from functools import lru_cache

from django.db import transaction
from django.db.models import Max

from annotation.corpora.models import Upload
from annotation.corpora.texts import digest_of
from annotation.labels.totals import times_settled
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.lines import AT_ONCE, LineMaker
from annotation.ledgers.links import links_of
from annotation.ledgers.models import StoredLedger
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree


def stamp_now(project: Project) -> str:
    """It differs whenever any ledger of the project may."""
    rubricator = Project.objects.values_list("rubricator", "rubricator__revision", "archived").get(
        pk=project.pk
    )
    logs = project.actions, project.value_choices, project.rule_lists.filter(in_force=True)
    latest = [rows.aggregate(last=Max("pk"))["last"] for rows in logs]
    return digest_of(json.dumps([rubricator, latest, times_settled(project), links_of(project)]))


def latest_ledger(project: Project, upload: Upload) -> StoredLedger | None:
    return project.ledgers.filter(upload=upload).defer("packed").order_by("pk").last()


def draw_up(
    project: Project, upload: Upload, progress: Callable[[float], None] = lambda share: None
) -> StoredLedger:
    """The latest one, if that is still true."""
    # Noted before anything is read: a change made meanwhile then calls for another ledger.
    stamp = stamp_now(project)
    if (latest := latest_ledger(project, upload)) and latest.stamp == stamp:
        return latest
    maker, lines, tree = LineMaker(project), [], project.tree()
    for number, line in enumerate(maker.of_file(upload)):
        if not number % AT_ONCE:
            progress(number / max(upload.rows, 1))
        lines.append(line)
    used = {code_id for line in lines for code_id in (line.answer.code_id, *line.answer.alternatives)}
    used |= {tree.id_of.get(line.old_code) for line in lines}
    about = {
        "codes": _rows_for(tree, used),
        "links": maker.values.links,
        "rubricator": str(project.rubricator),
        "edition": project.rubricator_id,
        "attributes": tree.attribute_names,
    }
    ledger = Ledger.of(lines, about)
    stored = StoredLedger(project=project, upload=upload, stamp=stamp, digest=ledger.digest())
    stored.packed = ledger.packed()
    with transaction.atomic():
        stored.save()
        # The one before stays too: somebody may be reading or signing it.
        older = project.ledgers.filter(upload=upload, pk__lt=latest.pk if latest else 0, sign_offs=None)
        older.only("pk").delete()
    return stored


def _rows_for(tree: Tree, code_ids: set[int | None]) -> list[object]:
    """These codes and all above them."""
    codes = [tree.code_of[code_id] for code_id in code_ids if code_id in tree.code_of]
    nodes = {tree.id_of[node.code]: node for code in codes for node in tree.hierarchy.lineage(code)}
    return [
        (pk, node.code, node.title, tree.id_of.get(node.parent or ""), "", False, dict(node.attributes), None)
        for pk, node in sorted(nodes.items())
    ]


def read_ledger(stored: StoredLedger) -> Ledger:
    return _read(stored, stored.created_at)


@lru_cache(maxsize=3)
def _read(stored: StoredLedger, created_at: object) -> Ledger:
    return Ledger.unpacked(StoredLedger.objects.values_list("packed", flat=True).get(pk=stored.pk))
