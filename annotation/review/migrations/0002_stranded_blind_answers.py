from typing import Any

from django.db import migrations


def queue_releases(apps: Any, editor: Any) -> None:
    """A job does it, since cases must be settled by the rules of the running version."""
    projects = apps.get_model("projects", "Project").objects.filter(blind_share__gt=0, deleted=False)
    for project in projects.filter(archived=False):
        apps.get_model("jobs", "Job").objects.create(
            kind="release-blind",
            handler="release-blind",
            lane="quick",
            project_id=project.pk,
            subject=f"corpus:{project.corpus_id}",
        )


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial"), ("jobs", "0002_subjects_and_large_jobs")]

    operations = [migrations.RunPython(queue_releases, migrations.RunPython.noop)]
