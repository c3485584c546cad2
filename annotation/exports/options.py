"""Remembering how a user likes their coded files."""

from collections.abc import Collection

from django.utils import translation

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.columns import extra_columns
from annotation.exports.models import DownloadOptions
from annotation.projects.models import Project
from workbooks.coded.wording import WORDINGS


def own_wording() -> str:
    """That of the user's language."""
    language = translation.get_language()
    return language if language in WORDINGS else WORDINGS[0]


def usual_options(project: Project, upload: Upload, user: User) -> tuple[list[str], str]:
    """The extra columns and the wording. A linked attribute is added until the user unticks it."""
    last = project.download_options.filter(user=user).first() or DownloadOptions()
    columns = extra_columns(project, upload).items()
    return [name for name, column in columns if last.extras.get(name, column.linked)], last.wording


def remember_options(
    project: Project, upload: Upload, user: User, extras: Collection[str], wording: str
) -> None:
    last = project.download_options.get_or_create(user=user)[0]
    for name, column in extra_columns(project, upload).items():
        if name in extras or column.linked:
            last.extras[name] = name in extras
        else:
            last.extras.pop(name, None)
    last.wording = wording
    last.save()
