from typing import Any

from django.db import migrations

BATCH = 5000


def reorder(apps: Any, editor: Any) -> None:
    """A priority was the doubt times what is at stake. It is now what a second of work puts right."""
    cases = apps.get_model("labels", "Case").objects.filter(priority__gt=0).order_by("pk")
    fields = "pk", "state", "confidence", "rows", "amount", "priority", "split", "prediction__suggestions"
    last = 0
    while batch := list(cases.filter(pk__gt=last).values_list(*fields)[:BATCH]):
        changes = []
        for last, state, first, rows, amount, priority, split, suggestions in batch:
            first, others = (first, suggestions or []) if state in ("review", "auto") else (0, [])
            chances = [chance for _, chance in others[1:]]
            seconds = 3 * first + 6 * sum(chances) + 40 * max(1 - first - sum(chances), 0)
            # Only the old priority tells how many of a split name's rows are still open.
            at_stake = priority / min(1, 1 - first + sum(chances[:1])) if split else abs(amount) or rows
            changes.append((float(f"{(1 - first) / seconds * at_stake:.3g}"), last))
        with editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE labels_case SET priority = %s WHERE id = %s", changes)


class Migration(migrations.Migration):
    dependencies = [("labels", "0008_refusals")]
    operations = [migrations.RunPython(reorder, migrations.RunPython.noop)]
