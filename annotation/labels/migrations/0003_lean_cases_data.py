from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery

INTO = """
INSERT INTO labels_prediction
    (case_id, model_number, suggestions, ancestor, code_id, confidence, sure, corrected, exported, created_at)
"""
COPY_HISTORY = f"""{INTO}
SELECT p.case_id, v.number, '[]', NULL, p.code_id, p.confidence, p.sure, p.corrected, p.exported, p.created_at
FROM training_prediction p JOIN training_modelversion v ON v.id = p.version_id ORDER BY p.id
"""
# A case's own prediction could drift from the last recorded one, so it gets a row of its own.
COPY_HELD = f"""{INTO}
SELECT c.id, c.model_number, c.suggestions, c.ancestor,
    CAST(c.suggestions -> 0 ->> 0 AS bigint), COALESCE(CAST(c.suggestions -> 0 ->> 1 AS double precision), 0),
    c.sure, COALESCE(p.corrected, FALSE), FALSE, COALESCE(p.created_at, CURRENT_TIMESTAMP)
FROM labels_case c LEFT JOIN training_prediction p
    ON p.id = (SELECT MAX(id) FROM training_prediction WHERE case_id = c.id)
WHERE c.model_number IS NOT NULL ORDER BY c.id
"""
POINT_AT_HELD = """
UPDATE labels_case SET prediction_id = (SELECT MAX(id) FROM labels_prediction WHERE case_id = labels_case.id)
WHERE model_number IS NOT NULL
"""


def copy_predictions(apps: Any, editor: Any) -> None:
    held = COPY_HELD
    if editor.connection.vendor == "sqlite":  # which has the arrows only since 3.38
        for place in (0, 1):
            held = held.replace(
                f"c.suggestions -> 0 ->> {place}", f"json_extract(c.suggestions, '$[0][{place}]')"
            )
    for statement in (COPY_HISTORY, held, POINT_AT_HELD):
        editor.execute(statement)


def live_labels(apps: Any) -> Any:
    labels = apps.get_model("labels", "Label").objects
    return labels.filter(superseded_by=None, votes__gt=0).exclude(action__undone_by__isnull=False)


def point_at_decisions(apps: Any, editor: Any) -> None:
    """A person's later answer replaces their earlier one, so the decision in force is its author's last."""
    cases = apps.get_model("labels", "Case").objects
    own = live_labels(apps).filter(case=OuterRef("pk")).exclude(source="file").exclude(scope="chosen")
    own = own.filter(Q(code=OuterRef("code")) | Q(code=None)).order_by("-created_at", "-id").values("pk")
    by_author = own.filter(author=OuterRef("decided_by"))
    cases.filter(decided_by__isnull=False).update(decision=Subquery(by_author[:1]))
    cases.filter(decided_by=None, state__in=["decided", "no_code"]).update(decision=Subquery(own[:1]))


def list_other_codes(apps: Any, editor: Any) -> None:
    OtherCode, labels = apps.get_model("labels", "OtherCode"), live_labels(apps)
    for_all_rows = labels.filter(case=OuterRef("case"), scope="all", created_at__gt=OuterRef("created_at"))
    apart = Q(scope="chosen") | Q(source="edit") | Q(action=F("case__decision__action"))
    others = labels.filter(apart, case__split=True, code__isnull=False).exclude(
        Exists(for_all_rows.exclude(source__in=["file", "edit"]))
    )
    OtherCode.objects.bulk_create(
        OtherCode(case_id=case_id, code_id=code_id)
        for case_id, code_id, own in set(others.values_list("case", "code", "case__code"))
        if code_id != own
    )


def record_successions(apps: Any, editor: Any) -> None:
    """Only cases knew what a code was split into, mixed with their other labels' codes."""
    Case, Succession = (apps.get_model("labels", name) for name in ("Case", "Succession"))
    shortest: dict[tuple[int, int], list[int]] = {}
    for case in Case.objects.filter(successors__isnull=False).select_related("project"):
        votes = Counter(dict.fromkeys(case.successors, 0))
        labels = list(live_labels(apps).filter(case=case, code__isnull=False).select_related("code"))
        old = [label for label in labels if label.code.rubricator_id != case.project.rubricator_id]
        carried = {label.code_id for label in labels if label not in old}
        heirs = [code_id for code_id in case.successors if code_id not in carried]
        heirs = heirs if len(heirs) > 1 else case.successors
        for label in labels:
            votes.update(dict.fromkeys(heirs if label in old else [label.code_id], label.votes))
        for label in old:
            key = case.project_id, label.code_id
            shortest[key] = min(shortest.get(key, heirs), heirs, key=len)
        case.successors = None if case.labelled else votes.most_common()
        case.save(update_fields=["successors"])
    Succession.objects.bulk_create(
        Succession(project_id=project_id, code_id=code_id, successors=heirs)
        for (project_id, code_id), heirs in shortest.items()
    )


class Migration(migrations.Migration):
    dependencies = [("labels", "0002_lean_cases"), ("training", "0001_initial")]

    operations = [
        migrations.RunPython(step)
        for step in (copy_predictions, point_at_decisions, list_other_codes, record_successions)
    ]
