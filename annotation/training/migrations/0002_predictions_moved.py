from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("training", "0001_initial"),
        ("labels", "0003_lean_cases_data"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Prediction",
        ),
    ]
