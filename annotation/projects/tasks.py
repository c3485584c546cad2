"""The kinds of job that this app declares."""

from annotation.projects.deletion import remove_project, resume_deletions

__all__ = ["remove_project", "resume_deletions"]
