"""What went wrong, in words for the user."""

import errno

from django.db import InterfaceError, OperationalError

from classifier.messages import InputError, Message, gettext_noop

DISK_FULL = Message(gettext_noop("The server's disk is full. Free some space, then try again."))
NO_MEMORY = Message(gettext_noop("The server ran out of memory. Try a smaller file."))
DATABASE_AWAY = Message(gettext_noop("The database did not answer. Try again in a minute."))
WORKER_LOST = Message(
    gettext_noop("The worker stopped three times during this job. The server may be short of memory.")
)
STALLED = Message(gettext_noop("The job made no progress for too long and was stopped."))
UNEXPECTED = Message(gettext_noop("Keta met an unexpected error. The server's log has the details."))


def explain(error: BaseException) -> Message:
    if isinstance(error, InputError):
        return error.message
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, MemoryError):
        return NO_MEMORY
    return DATABASE_AWAY if is_outage(error) else UNEXPECTED


def is_outage(error: BaseException) -> bool:
    # SQLite calls a mistake in a statement an operational error too.
    mistake = getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_ERROR"
    return isinstance(error, OperationalError | InterfaceError) and not mistake


def is_disk_full(error: BaseException | None) -> bool:
    """Libraries wrap the system's error in their own, so follow the chain."""
    while error is not None:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            or getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
            or getattr(error, "sqlstate", None) == "53100"
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
