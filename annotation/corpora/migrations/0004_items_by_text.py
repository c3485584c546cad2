import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0003_returned_files"),
    ]

    operations = [
        migrations.AlterField(
            model_name="item",
            name="text",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="corpora.text",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["text", "upload"], name="item_by_text"),
        ),
    ]
