from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("labels", "0003_lean_cases_data"),
        ("projects", "0001_initial"),
        ("rubricators", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="case",
            name="ancestor",
        ),
        migrations.RemoveField(
            model_name="case",
            name="code_order",
        ),
        migrations.RemoveField(
            model_name="case",
            name="decided_by",
        ),
        migrations.RemoveField(
            model_name="case",
            name="labelled",
        ),
        migrations.RemoveField(
            model_name="case",
            name="model_number",
        ),
        migrations.RemoveField(
            model_name="case",
            name="percent",
        ),
        migrations.RemoveField(
            model_name="case",
            name="ruled",
        ),
        migrations.RemoveField(
            model_name="case",
            name="suggestions",
        ),
        migrations.RemoveField(
            model_name="case",
            name="sure",
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("rows__gt", 0)),
                fields=[
                    "project",
                    "state",
                    "-priority",
                    "id",
                    "text",
                    "code",
                    "confidence",
                    "rows",
                    "amount",
                    "differs_from_given",
                ],
                name="case_lists",
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("rows__gt", 0)), fields=["project", "sort_name", "id"], name="case_names"
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("affected__gt", 0)),
                fields=["project", "conflict", "affected", "id"],
                name="case_conflicts",
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("affected__gt", 0)),
                fields=["project", "twin_key", "code"],
                name="case_twins",
            ),
        ),
    ]
