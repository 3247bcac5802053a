"""Evidence as tables hold it: in a cell of text, in a cell of JSON, or spread over several columns."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from factcheck.formats.columns import NUMBER_SIGN
from factcheck.formats.evidence import EVIDENCE_TOO_LONG, PASSAGE_SYNONYMS, passage_fields
from factcheck.formats.json_files import DECODER
from factcheck.formats.limits import MAX_EVIDENCE_CHARS
from factcheck.formats.problems import BadRow, quote

NAMES = ("evidence", "evidences", "passage", "passages", "context")
EVIDENCE_COLUMNS = {
    "evidence": (*NAMES[1:], "evidence text", "passage text", "evidence sentence", "source text"),
    **{
        f"evidence_{key}": tuple(f"{name} {spelling}" for name in NAMES for spelling in (key, *others))
        for key, others in PASSAGE_SYNONYMS.items()
        if key != "text"
    },
}
# Narrow enough to leave "[1] A footnote" and "[[A wiki link]]" as text.
STRUCTURED = re.compile(
    r"""[\[\s]*+\{\s*["']|(?=.*\]$)\[[\[\s]*+(["'].*["'][\]\s]*+|\d+,.*\]\]|[\]\s]*+)$""", re.DOTALL
)


def gather_evidence(fields: Mapping[str, object]) -> object:
    """One value for `parse_evidence` from all of a row's evidence columns."""
    names = [name for name in fields if name.startswith("evidence")]
    if names == ["evidence"]:
        return unpack(fields["evidence"])
    groups: defaultdict[int, dict[str, object]] = defaultdict(dict)
    for name in names:
        column, _, number = name.partition(NUMBER_SIGN)
        groups[int(number or -1)][column.partition("_")[2] or "text"] = fields[name]
    # A title or link column with no number, beside numbered text columns, describes them all.
    shared = groups.pop(-1) if len(groups) > 1 and -1 in groups and "text" not in groups[-1] else {}
    passages = []
    for _, group in sorted(groups.items()):
        for own in passage_fields(unpack(group.pop("text", None) or "")):
            passages.append({"text": "", **(shared if own.get("text") else {}), **_filled(group), **_filled(own)})
    return passages


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value not in (None, "")}


def unpack(cell: object) -> object:
    if not isinstance(cell, str) or not (text := cell.strip()).startswith(("[", "{")) or not STRUCTURED.match(text):
        return cell
    with suppress(ValueError, RecursionError):
        return DECODER.decode(text)
    if len(text) > 2 * MAX_EVIDENCE_CHARS:  # Python's parser takes hundreds of bytes a character
        raise BadRow(EVIDENCE_TOO_LONG)
    # pandas writes a column of lists as Python would print them.
    with (
        suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.literal_eval(text)
    raise BadRow(f"the evidence {quote(text)} looks like JSON but is not valid: repair it, or give plain text")
