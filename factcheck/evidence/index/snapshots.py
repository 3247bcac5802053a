"""A corpus's files as they stood at one commit, for backups, without making a writer wait."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from factcheck.evidence.index import vectors


@contextmanager
def snapshot(folder: Path, also: str) -> Iterator[dict[str, BinaryIO]]:
    """Open files by name, with those that match `also`. tantivy never changes a segment, it only deletes it."""
    with ExitStack() as stack:
        others = _opened(folder, [also, vectors.PATTERN], stack)
        meta = folder / "meta.json"
        while meta.exists():
            commit = meta.read_bytes()
            names = [f"{segment['segment_id'].replace('-', '')}.*" for segment in json.loads(commit)["segments"]]
            segments = _opened(folder, names, stack)
            if meta.read_bytes() == commit:  # so nothing that it names can have been deleted meanwhile
                lists = {".managed.json": json.dumps(list(segments)).encode(), meta.name: commit}
                others |= segments | {name: BytesIO(content) for name, content in lists.items()}
                break
        yield others


def _opened(folder: Path, patterns: list[str], stack: ExitStack) -> dict[str, BinaryIO]:
    """A file that is open can still be read after it has been deleted."""
    files: dict[str, BinaryIO] = {}
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        with suppress(FileNotFoundError):
            files[path.name] = stack.enter_context(path.open("rb"))
    return files
