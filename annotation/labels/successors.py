"""Labels follow their codes when codes merge, retire or give way to a new edition."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Q

from annotation.accounts.models import User
from annotation.labels.models import Action, Label, LabelItem
from annotation.labels.standing import revise
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows


def carry_over(project: Project, successors: Mapping[int, Sequence[int]], by: User | None = None) -> None:
    """Follow a merge, a retirement or a new edition, which the project already shows. Safe to repeat.

    `successors` maps old code ids to new ones. A label with one successor carries over with its provenance.
    The other cases on a code that is gone return to review, with only its successors suggested.
    """
    gone = Q(code__retired=True) | (Q(code__isnull=False) & ~Q(code__rubricator=project.rubricator))
    labels = Label.objects.live().filter(gone, action__project=project)
    case_ids = {
        *labels.values_list("case_id", flat=True),
        *project.cases.filter(gone).values_list("pk", flat=True),
    }
    for old_ids in batches(successors):
        on_old = Label.objects.live().filter(code_id__in=old_ids, action__project=project)
        case_ids.update(on_old.values_list("case_id", flat=True))
    for batch in batches(sorted(case_ids)):
        with transaction.atomic(savepoint=False):
            project.actions.create(kind=Action.Kind.CARRY_OVER, author=by, texts=len(batch))
            revise(project, _carry(batch, successors), ["successors"], relabelled=True)


def _carry(
    case_ids: list[int], successors: Mapping[int, Sequence[int]]
) -> dict[int, tuple[list[int] | None]]:
    """Copy the one-to-one labels, and return what each case may be offered."""
    labels = list(Label.objects.live().filter(case_id__in=case_ids).select_related("case").order_by("pk"))
    choices: dict[int, dict[int, None]] = defaultdict(dict)
    copies, was_split = [], set()
    for label in labels:
        # A code that an earlier edition split is known by its successors in that edition.
        earlier = label.case.successors if label.code_id not in successors else None
        new_ids = [new for old in earlier or [label.code_id] if old for new in successors.get(old, [old])]
        choices[label.case_id].update(dict.fromkeys(new_ids))
        if earlier or len(new_ids) > 1:
            was_split.add(label.case_id)
        elif new_ids and new_ids != [label.code_id]:
            label.supersedes_id, label.pk, label.code_id = label.pk, None, new_ids[0]
            copies.append(label)
    copy_of = {copy.supersedes_id: copy.pk for copy in Label.objects.bulk_create(copies)}
    links = LabelItem.objects.filter(label_id__among=copy_of).values_list("label_id", "item_id")
    insert_rows(
        LabelItem, ["label_id", "item_id"], [(copy_of[label_id], item_id) for label_id, item_id in links]
    )
    return {case_id: (list(choices[case_id]) if case_id in was_split else None,) for case_id in case_ids}
