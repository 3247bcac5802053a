"""The size limits that docs/claim-files.md states."""

from factcheck.formats.problems import BadFile

MAX_CLAIM_CHARS = 1_000
MAX_EVIDENCE_CHARS = 100_000  # all of one claim's passages
MAX_PASSAGES = 200
MAX_ID_CHARS = 200
MAX_NAME_CHARS = 300  # speaker, title, publisher, page
MAX_URL_CHARS = 2_000

MB = 1_000_000
MAX_FILE_BYTES = 1_000 * MB
MAX_JSON_BYTES = 50 * MB  # a JSON document is parsed whole
MAX_WORKBOOK_BYTES = 100 * MB  # unpacked
MAX_ROW_CHARS = 2_000_000  # as written in the file, with escapes and ignored columns
MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
MAX_SHEET_COLUMNS = 256
HEAD_LINES = 50  # how far down a header is looked for


def check_size(size: int, limit: int, what: str, fix: str) -> None:
    if size > limit:
        raise BadFile(f"{what} is larger than the limit of {limit // MB:,} MB: {fix}")
