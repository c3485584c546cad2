"""What `keta inspect` prints. Each kind of file has a module here, with `inspect(file, table)`."""

from typing import Any, NamedTuple


class Inspection(NamedTuple):
    data: Any
    """What `--json` prints."""
    text: str


def short(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= 80 else line[:79] + "…"
