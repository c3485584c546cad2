from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

OLD_INDEXES = [
    *("case_queue", "case_by_rows", "case_by_amount", "case_by_name", "case_by_code", "case_by_confidence"),
    *("case_conflicts", "case_twins", "case_differs", "case_half_blind"),
]


def key() -> Any:
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def link(to: str, related_name: str = "+", **options: Any) -> Any:
    return models.ForeignKey(to, django.db.models.deletion.CASCADE, related_name=related_name, **options)


def derived_link(to: str) -> Any:
    return models.ForeignKey(
        to,
        django.db.models.deletion.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )


class Migration(migrations.Migration):
    dependencies = [("labels", "0001_initial")]

    operations = [
        *(migrations.RemoveIndex("case", name) for name in OLD_INDEXES),
        migrations.RenameModel("Tally", "TotalChange"),
        migrations.RenameField("case", "shape", "twin_key"),
        migrations.RemoveConstraint("twingroup", "one_group_a_shape"),
        migrations.RenameField("twingroup", "shape", "twin_key"),
        migrations.AddConstraint(
            "twingroup", models.UniqueConstraint(fields=("project", "twin_key"), name="one_group_a_key")
        ),
        migrations.CreateModel(
            "Prediction",
            [
                ("id", key()),
                ("case", link("labels.case", "predictions", db_constraint=False)),
                ("model_number", models.PositiveIntegerField()),
                ("suggestions", models.JSONField(default=list)),
                ("code", derived_link("rubricators.code")),
                ("confidence", models.FloatField()),
                ("ancestor", models.JSONField(null=True)),
                ("sure", models.BooleanField(default=False)),
                ("corrected", models.BooleanField(default=False)),
                ("exported", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            "OtherCode",
            [("id", key()), ("case", link("labels.case", "other_codes")), ("code", link("rubricators.code"))],
        ),
        migrations.CreateModel(
            "Succession",
            [
                ("id", key()),
                ("project", link("projects.project", "successions", db_index=False)),
                ("code", link("rubricators.code")),
                ("successors", models.JSONField()),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=("project", "code"), name="one_succession_a_code")
                ]
            },
        ),
        migrations.AddField("case", "prediction", derived_link("labels.prediction")),
        migrations.AddField("case", "decision", derived_link("labels.label")),
        migrations.AlterField("case", "code", derived_link("rubricators.code")),
        migrations.AlterField("case", "first_coder", derived_link(settings.AUTH_USER_MODEL)),
        migrations.AddIndex("label", models.Index(fields=["action", "id"], name="label_by_action")),
        migrations.AlterField("label", "action", link("labels.action", "labels", db_index=False)),
    ]
