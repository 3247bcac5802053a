"""A corpus on disk: a tantivy index that holds its own text, with vectors beside it. Use only the names here."""

from factcheck.evidence.index.reading import Entry, Index
from factcheck.evidence.index.snapshots import snapshot
from factcheck.evidence.index.writing import Fate, Writer, writing

__all__ = ["Entry", "Fate", "Index", "Writer", "snapshot", "writing"]
