"""How much Keta takes in. Each limit is set by an environment variable."""

import os
from typing import NamedTuple

from classifier.messages import InputError, gettext_noop

MEGABYTE = 1024 * 1024


class OverLimit(InputError):
    """The input is past a limit, rather than wrong."""


class Limits(NamedTuple):
    file_bytes: int
    rows: int
    text_length: int
    codes: int


def limits() -> Limits:
    return Limits(
        file_bytes=_setting("KETA_MAX_FILE_MB", 200) * MEGABYTE,
        rows=_setting("KETA_MAX_ROWS", 2_000_000),
        text_length=_setting("KETA_MAX_TEXT_LENGTH", 100_000),
        codes=_setting("KETA_MAX_CODES", 100_000),
    )


def check_file_size(name: str, size: int) -> None:
    if size > limits().file_bytes:
        raise OverLimit(
            gettext_noop(
                "%(name)s is larger than the limit of %(limit)s MB. Split it, or raise KETA_MAX_FILE_MB."
            ),
            name=name,
            limit=limits().file_bytes // MEGABYTE,
        )


def check_row_count(name: str, count: int) -> None:
    if count > limits().rows:
        raise OverLimit(
            gettext_noop(
                "%(name)s has more rows than the limit of %(limit)s. Split it, or raise KETA_MAX_ROWS."
            ),
            name=name,
            limit=f"{limits().rows:,}",
        )


def check_code_count(name: str, count: int) -> None:
    if count > limits().codes:
        raise OverLimit(
            gettext_noop(
                "%(name)s has more codes than the limit of %(limit)s. Shorten it, or raise KETA_MAX_CODES."
            ),
            name=name,
            limit=f"{limits().codes:,}",
        )


def _setting(variable: str, default: int) -> int:
    value = os.environ.get(variable) or str(default)
    if not value.isdecimal():
        raise InputError(
            gettext_noop("%(variable)s must be a whole number, not %(value)s."),
            variable=variable,
            value=value,
        )
    return int(value)
