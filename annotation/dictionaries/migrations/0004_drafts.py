import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionaries", "0003_teams"),
    ]

    operations = [
        migrations.CreateModel(
            name="DictionaryDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file", models.CharField(max_length=100)),
                ("name", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("synonym", "Synonyms"),
                            ("abbreviation", "Abbreviation"),
                            ("phrase", "Set phrase"),
                            ("explanatory", "Definition"),
                            ("stop_word", "Stop word"),
                            ("sentiment", "Sentiment word"),
                        ],
                        max_length=12,
                    ),
                ),
                ("encoding", models.CharField(blank=True, max_length=50)),
                ("sheets", models.JSONField(default=dict)),
                ("preview", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="dictionaries.storeddictionary",
                    ),
                ),
            ],
        ),
    ]
