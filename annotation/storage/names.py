"""The name of a project, a rubricator or a dictionary."""

from classifier.messages import InputError, gettext_noop

LONGEST_NAME = 200


def tidy_name(written: str) -> str:
    """Forms refuse a longer name. One made from a file's name is cut, so that the file still opens."""
    name = " ".join(written.replace("\0", "").split())[:LONGEST_NAME].rstrip()
    if not name:
        raise InputError(gettext_noop("The name cannot be empty."))
    return name
