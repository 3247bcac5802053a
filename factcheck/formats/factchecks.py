"""Published fact-checks: ClaimReview JSON-LD, or a table."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from factcheck.formats.claim_review import find_reviews
from factcheck.formats.claims import CLAIM_FIELDS
from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, parse_date
from factcheck.formats.fields import parse_id, parse_name, parse_text, parse_url
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import MAX_CLAIM_CHARS, MAX_NAME_CHARS, MAX_RATING_CHARS
from factcheck.formats.problems import BadRow, Problem
from factcheck.formats.records import parse_records
from factcheck.nlp.cleaning import normalised

# With the names that ClaimReview's fields take when they are flattened into columns, as ClaimsKG's are.
# Its "creativeWork_author_name" is not among them: for Full Fact it names the journalist, not the speaker.
FACTCHECK_COLUMNS = Columns(
    "claim",
    {
        "id": ("fact check id", "review id", *CLAIM_FIELDS["id"]),
        "claim": ("claim review claim reviewed", *CLAIM_FIELDS["claim"]),
        "rating": (
            *("review rating alternate name", "rating alternate name", "alternate name", "textual rating"),
            *("review rating", "verdict", "ruling", "label", "conclusion"),
        ),
        "title": ("headline", "review title", "claim review title", "extra title"),
        "url": ("claim review url", "review url", "fact check url", "link", "article url"),
        "publisher": (
            *("publisher name", "claim review author name", "author name", "fact checker"),
            *("organisation", "organization", "outlet", "claim review source"),
        ),
        "date": ("claim review date published", "review date", "date published", "published", "publication date"),
        "speaker": ("claimant", "item reviewed author name", "claim author", "speaker name", "said by"),
    },
    unwrap=find_reviews,
)


@dataclass(frozen=True, slots=True)
class FactCheckRow:
    line: int
    id: str  # the row's own, or else made from its link and claim: one article often checks several claims
    claim: str
    rating: str  # in the publisher's own words
    title: str
    url: str
    publisher: str
    date: datetime.date | None  # of the fact-check
    speaker: str


def read_factchecks(file: BinaryIO, name: str) -> Iterator[FactCheckRow | Problem]:
    """Each fact-check of a seekable file, or what is wrong with it. BadFile, if it comes, comes before the first."""
    return parse_records(file, name, FACTCHECK_COLUMNS, _factcheck)


def _factcheck(record: Record, day_first: DayFirst) -> FactCheckRow:
    fields = record.fields
    if not (claim := parse_text(fields.get("claim"), "the claim", MAX_CLAIM_CHARS)):
        raise BadRow("the claim is missing or empty")
    rating = fields.get("rating")
    url = parse_url(fields.get("url"), "the link")
    publisher = parse_name(fields.get("publisher"), "the publisher", MAX_NAME_CHARS)
    date = parse_date(fields.get("date"), "the date", day_first)
    speaker = parse_name(fields.get("speaker"), "the speaker", MAX_NAME_CHARS)
    return FactCheckRow(
        line=record.line,
        id=parse_id(fields.get("id"))
        or fingerprint([normalised(f"{speaker}: {claim}").split(), url or [publisher, date]])[:20],
        claim=claim,
        rating=parse_name(str(rating) if isinstance(rating, bool | float) else rating, "the rating", MAX_RATING_CHARS),
        title=parse_name(fields.get("title"), "the title", MAX_CLAIM_CHARS)[:MAX_NAME_CHARS],
        url=url,
        publisher=publisher,
        date=date,
        speaker=speaker,
    )
