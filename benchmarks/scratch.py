"""A site of a benchmark's own, in its process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.server import NOT_INHERITED
from keta.startup import open_database


@contextmanager
def scratch_site() -> Iterator[None]:
    """Django is set up on an empty database in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="keta-benchmark-", ignore_cleanup_errors=True) as home:
        for name in NOT_INHERITED:
            os.environ.pop(name, None)
        os.environ["KETA_HOME"] = home
        open_database()
        yield
