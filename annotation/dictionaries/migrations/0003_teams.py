import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dictionaries", "0002_stored_names"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="storeddictionary",
            name="project",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="own_dictionaries",
                to="projects.project",
            ),
        ),
        migrations.AddField(
            model_name="storeddictionary",
            name="published",
            field=models.BooleanField(default=False, editable=False, verbose_name="published"),
        ),
    ]
