import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audits", "0003_stored_audits")]

    operations = [
        migrations.AlterField(
            model_name="check",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="checks", to="projects.project"
            ),
        ),
    ]
