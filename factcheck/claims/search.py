"""Finding claims by their words. A short list is read through; a long one goes by the database's text index.

Imports would be half as fast if they filled that index, so the sweeper does it afterwards, by setting `is_indexed`.
"""

import re
import unicodedata
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import BigIntegerField, BooleanField, F, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from factcheck.accounts.bulk import among
from factcheck.accounts.models import Project
from factcheck.claims.models import Claim

COLUMNS = ["text", "correction", "speaker", "reference"]
MOST_WORDS = 10
SHORTEST_BEGINNING = 4
SHORT_LIST = 5_000
INDEXED_BY_A_SEARCH, INDEXED_BY_A_SWEEP = 1_000, 5_000
LEFT_TO_IMPORT = timedelta(minutes=1)
# Letters and digits of the scripts that both databases split into words alike: Latin, Greek, Cyrillic, Arabic...
TERM = re.compile("[^\\W_\u0900-\u1dff\u2000-\U0010ffff]+")
# As in the migration that indexes it.
VECTOR = """to_tsvector('simple', regexp_replace(
    "text" || ' ' || "correction" || ' ' || "speaker" || ' ' || "reference", '[[:punct:]‘’‚“”„«»–—…¿¡\u00a0]', ' ', 'g'
))"""


class Term(NamedTuple):
    letters: str

    @property
    def may_go_on(self) -> bool:
        """So "reopen" finds "reopened", but "war" does not find "warm", nor "2019" "20190"."""
        return len(self.letters) >= SHORTEST_BEGINNING and self.letters.isalpha()

    @property
    def is_there(self) -> Q:
        found = _anywhere("iregex", rf"(^|\W|_){self.letters}" + ("" if self.may_go_on else r"($|\W|_)"))
        return _anywhere("icontains", self.letters) & found if self.letters.isascii() else found  # the quick test first


def narrow(claims: QuerySet[Claim], project: Project, query: str) -> QuerySet[Claim]:
    """Those with every word. Sort and page them by `place`, which is their number as the index knows it."""
    words = query.split()[:MOST_WORDS]
    terms = [term for word in words for term in _terms(word)][:MOST_WORDS]
    found = _with_terms(claims, project, terms) if terms else claims.annotate(place=F("pk"))
    # "3.5" and "100%" must stand there as typed, and so must a word of a script without spaces.
    return found.filter(*(_anywhere("icontains", word) for word in words if not TERM.fullmatch(word)))


def index_imports() -> None:
    """A chore of the sweeper."""
    _index(Claim.objects.filter(created_at__lt=timezone.now() - LEFT_TO_IMPORT), INDEXED_BY_A_SWEEP)


def forget_the_deleted() -> None:
    """SQLite's index keeps the words of deleted claims until it is rewritten."""
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO claims_words (claims_words) VALUES ('optimize')")


def _terms(word: str) -> list[Term]:
    is_split_alike = not any(unicodedata.category(other)[0] in "LMN" for other in TERM.sub("", word))
    return list(map(Term, TERM.findall(word))) if is_split_alike else []


def _with_terms(claims: QuerySet[Claim], project: Project, terms: Sequence[Term]) -> QuerySet[Claim]:
    numbers = claims.order_by("pk").values_list("pk", flat=True)
    first = list(numbers[: SHORT_LIST + 1])
    if len(first) <= SHORT_LIST:
        claims = among(Claim.objects.all(), "pk", first)
    elif _index(project.claims.all(), INDEXED_BY_A_SEARCH):
        return _by_index(claims, terms).filter(place__range=(first[0], numbers.last()))
    return claims.filter(*(term.is_there for term in terms)).annotate(place=F("pk"))


def _by_index(claims: QuerySet[Claim], terms: Sequence[Term]) -> QuerySet[Claim]:
    if connection.vendor == "postgresql":
        query = " & ".join(term.letters + ":*" * term.may_go_on for term in terms)
        matches = RawSQL(f"{VECTOR} @@ to_tsquery('simple', %s)", [query], BooleanField())
        return claims.filter(matches, is_indexed=True).annotate(place=F("pk"))
    query = " ".join(f'"{term.letters}"' + "*" * term.may_go_on for term in terms)
    # The plus makes SQLite walk the matches in order and stop at a full page, not search again for each claim.
    joined = ["claims_claim.id = +claims_words.rowid", "claims_words MATCH %s"]
    found = claims.extra(tables=["claims_words"], where=joined, params=[query])
    return found.annotate(place=RawSQL("claims_words.rowid", [], BigIntegerField()))


def _index(claims: QuerySet[Claim], most: int) -> bool:
    """Return whether that was all of them."""
    waiting = claims.filter(is_indexed=False)
    if not waiting.exists():
        return True
    with transaction.atomic():
        free = waiting.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
        Claim.objects.filter(pk__in=list(free[:most])).update(is_indexed=True)
    return not waiting.exists()


def _anywhere(lookup: str, value: str) -> Q:
    return Q(*((f"{column}__{lookup}", value) for column in COLUMNS), _connector=Q.OR)
