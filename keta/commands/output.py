"""An output file that appears whole or not at all."""

import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from classifier.drafts import draft_of


@contextmanager
def whole_file(
    path: Path, keep: tuple[Path | None, ...] = (), *, private: bool = False
) -> Iterator[IO[bytes]]:
    """Opened before the work starts, so that a wrong path fails at once. `keep` must not be overwritten."""
    if path.exists() and any(kept and kept.exists() and path.samefile(kept) for kept in keep):
        raise click.ClickException(f"{path} is an input of this command. Choose another --out.")
    if path.exists() and not path.is_file():
        with path.open("wb") as device:  # such as /dev/stdout; a folder fails here
            yield device
        return
    with ExitStack() as stack:
        # Left to itself, SIGTERM would end the process without deleting the draft.
        earlier = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, earlier)
        try:
            draft = stack.enter_context(draft_of(path, private=private))
        except OSError as error:
            raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from error
        with draft.open("wb") as file:
            yield file


@contextmanager
def rewritable(file: IO[bytes], path: Path) -> Iterator[IO[bytes]]:
    """What has gone down a pipe cannot be taken back, so a device gets it at the end."""
    if path.is_file() or not path.exists():
        yield file
        return
    with TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        shutil.copyfileobj(draft, file)
