"""Exports can be made again, so their files are kept only for a while."""

from datetime import timedelta

from django.utils import timezone

from annotation.exports.models import Export
from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.storage.strays import delete_strays
from classifier.messages import gettext_noop

KEPT = timedelta(days=7)


@job_kind(
    "prune-exports", lane="background", title=gettext_noop("Removing old downloads"), every=timedelta(days=1)
)
def prune_exports(run: Run) -> dict[str, int]:
    """Delete old exports, and old files that a stopped job or a deleted project left. Counts files."""
    Export.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    return {"exports": delete_strays("exports", Export.objects.values_list("file", flat=True), KEPT)}
