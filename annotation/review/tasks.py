"""The kinds of job that this app declares."""

from annotation.review.blind import release_after_upgrade
from annotation.review.bulk import apply_bulk_action, undo_bulk_action
from annotation.review.reports import prune_reports, write_why_report

__all__ = [
    "apply_bulk_action",
    "prune_reports",
    "release_after_upgrade",
    "undo_bulk_action",
    "write_why_report",
]
