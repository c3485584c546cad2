from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_subjects_and_large_jobs")]

    operations = [
        migrations.RemoveConstraint(model_name="job", name="one_job_a_subject"),
        migrations.AddField(model_name="job", name="beside", field=models.BooleanField(default=False)),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(finished_at__isnull=True, started_at__isnull=False, subject__gt=""),
                fields=("subject", "beside"),
                name="one_job_a_subject",
            ),
        ),
    ]
