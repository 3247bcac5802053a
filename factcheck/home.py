"""The data folder, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("FACTCHECK_HOME") or user_data_path("factcheck")).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create the file for its owner's eyes alone, even in a folder that others can read."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    with FileLock(folder / "secret-key.lock"):
        file = private_file(folder / "secret-key")
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()
