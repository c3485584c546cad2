"""Log lines that say where something failed without quoting anyone's data."""

import logging
import re
import traceback
from typing import Any

SECRET_IN_PATH = re.compile(r"(?<=/)[\w.-]{32,}(?=/)|keta_[\w-]{43}")  # the setup link, invitations, keys


class PrivateFormatter(logging.Formatter):
    """Keeps a traceback's frames and drops the exception's text, which often quotes the value at fault."""

    def __init__(self, reveal: bool = False) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s")
        self.reveal = reveal

    def formatMessage(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub("...", super().formatMessage(record))

    def formatException(self, ei: Any) -> str:
        if self.reveal:
            return super().formatException(ei)
        error, parts = ei[1], []
        while error is not None:
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"Traceback (most recent call last):\n{frames}{describe(error)}")
            error = error.__cause__
        return "\nwhich led to\n".join(reversed(parts))


def describe(error: BaseException) -> str:
    """The kind of error, with what the system or the database calls it."""
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    for attribute in ("strerror", "sqlite_errorname", "sqlstate", "name"):
        if detail := getattr(error, attribute, None):
            return f"{name} ({detail})"
    return name
