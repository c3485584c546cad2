from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from classifier.messages import gettext_noop

KEPT_FOR = timedelta(days=90)


@job_kind("prune-jobs", lane="background", title=gettext_noop("Deleting old jobs"), every=timedelta(days=1))
def prune_jobs(run: Run) -> dict[str, int]:
    """Forget jobs that ended long ago, and expired sessions with them."""
    old = list(
        Job.objects.shown().filter(finished_at__lt=timezone.now() - KEPT_FOR).values_list("pk", flat=True)
    )
    for start in range(0, len(old), 100):
        with run.step():
            Job.objects.filter(pk__in=old[start : start + 100]).delete()
    call_command("clearsessions")
    return {"jobs": len(old)}
