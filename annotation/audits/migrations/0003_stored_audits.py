from typing import Any

from django.db import migrations
from django.db.models import Min


def make_spot_checks(apps: Any, schema_editor: Any) -> None:
    """An audit's checks count for the files that they were drawn from."""
    Item = apps.get_model("corpora", "Item")
    for audit in apps.get_model("audits", "Audit").objects.select_related("project"):
        floor = audit.checks.aggregate(least=Min("confidence", default=0.0))["least"]
        audit.checks.update(project=audit.project, method=audit.project.method, floor=floor)
        for check in audit.checks.select_related("case"):
            items = Item.objects.filter(text=check.case.text_id, counted=True)
            audit.checks.filter(pk=check.pk).update(upload=items.aggregate(first=Min("upload"))["first"])


class Migration(migrations.Migration):
    dependencies = [("audits", "0002_spot_checks")]

    operations = [migrations.RunPython(make_spot_checks)]
