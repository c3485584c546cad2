"""Codes that people have said a name does not have. They strike out suggestions, and train nothing."""

from collections import defaultdict
from collections.abc import Collection

from annotation.labels.models import Refusal


def refused_codes(case_ids: Collection[int]) -> dict[int, list[int]]:
    """Code ids by case, for the cases that have any."""
    standing = Refusal.objects.filter(case_id__among=case_ids).exclude(action__undone_by__isnull=False)
    found = defaultdict(list)
    for case_id, code_id in standing.order_by("pk").values_list("case_id", "code_id"):
        found[case_id].append(code_id)
    return dict(found)
