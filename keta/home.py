"""The folder that holds an installation's state."""

import os
import secrets
import tempfile
from pathlib import Path


def home_folder() -> Path:
    return Path(os.environ.get("KETA_HOME") or "~/.keta").expanduser().resolve()


def open_home() -> Path:
    home = home_folder()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    """The installation's key, made on first use."""
    path = home / "secret-key"
    if not path.exists():
        descriptor, draft = tempfile.mkstemp(dir=home)  # readable by its owner alone
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            # Unlike a rename, a link fails if a process that started with this one has got there first.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            Path(draft).unlink()
    return path.read_text().strip()
