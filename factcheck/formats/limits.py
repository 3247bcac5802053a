"""The size limits that docs/claim-files.md and docs/document-files.md state."""

from factcheck.formats.problems import BadFile

MAX_CLAIM_CHARS = 1_000
MAX_EVIDENCE_CHARS = 100_000  # all of one claim's passages
MAX_PASSAGES = 200
MAX_RULING_SENTENCES = 1_000
MAX_ID_CHARS = 200
MAX_NAME_CHARS = 300  # speaker, title, publisher, page
MAX_URL_CHARS = 2_000
MAX_RATING_CHARS = 2_000  # some publishers rate in whole sentences

MB = 1_000_000
MAX_FILE_BYTES = 1_000 * MB
MAX_JSON_BYTES = 50 * MB  # a JSON document is parsed whole
MAX_WORKBOOK_BYTES = 100 * MB  # unpacked
MAX_ROW_CHARS = 2_000_000  # as written in the file, with escapes and ignored columns
MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
MAX_SHEET_COLUMNS = 256
HEAD_LINES = 50  # how far down a header is looked for
MAX_ROW_GROUP_BYTES = 2_000 * MB  # of a Parquet file, unpacked

MAX_CORPUS_BYTES = 100_000 * MB  # one file of documents, unpacked
MAX_PACKING_RATIO = 100  # prose packs to about a third
MAX_TEXT_BYTES = 10 * MB  # one text or HTML document
MAX_MARKDOWN_CHARS = 1_000_000
MAX_HTML_ELEMENTS = 50_000
MAX_PROSE_BYTES = 100 * MB  # one Word file or PDF, with its pictures
MAX_WORD_BYTES = 200 * MB  # unpacked
MAX_WORD_XML_BYTES = 20 * MB  # its text with the formatting, which is parsed whole
MAX_PDF_SECONDS = 60
MAX_PDF_MEMORY_BYTES = 1_000 * MB


def check_size(size: int, limit: int, what: str, fix: str) -> None:
    if size > limit:
        raise BadFile(f"{what} is larger than the limit of {limit // MB:,} MB: {fix}")
