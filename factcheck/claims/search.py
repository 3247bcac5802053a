"""Finding claims by their words.

A short list is read through, and so is a long one for common words, which soon fill a page. Rare words are looked up
in the database's text index. Imports would be half as fast if they filled it, so the sweeper does that afterwards,
by setting `is_indexed`, and a search reads through the claims that are still to be indexed.

Chinese and Japanese have no spaces, so the index holds each pair of neighbouring characters as a word. It finds the
claims that have all of a word's pairs, and those are then read for the word itself.
"""

import re
import unicodedata
from collections.abc import Sequence
from datetime import timedelta
from itertools import filterfalse
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import BooleanField, Case, Q, QuerySet, When
from django.db.models.expressions import RawSQL
from django.utils import timezone

from factcheck.accounts.bulk import among
from factcheck.accounts.models import Project
from factcheck.claims.apps import APART
from factcheck.claims.models import Claim

COLUMNS = ["text", "correction", "speaker", "reference"]
MOST_WORDS = 10
SHORTEST_BEGINNING = 4
SAMPLE, COMMON = 1_000, 10  # words are common if this many claims at each end of the list have them
INDEXED_BY_A_SWEEP = 5_000
MOST_UNINDEXED = 50_000  # with more, reading the list in order may fill a page sooner
LEFT_TO_IMPORT = timedelta(minutes=1)
# Letters and digits of the scripts that both databases split into words alike.
TERM = re.compile("[^\\W_²³¹¼½¾\u0900-\u1dff\u2000-\U0010ffff]+")
UNSPACED = re.compile("[々\u3041-\u3096\u30a1-\u30faー\u4e00-\u9fcc\uac00-\ud7a3]+")  # kana, Han and Hangul
BOUNDARY = rf"\W|_|{APART}"
# As in the migration that indexes it. With the project as a word, no other project's matches are read.
VECTOR = f"""to_tsvector('simple', regexp_replace(regexp_replace(regexp_replace(
    "text" || ' ' || "correction" || ' ' || "speaker" || ' ' || "reference", '[[:punct:]‘’‚“”„«»–—…¿¡\u00a0]', ' ', 'g'
), '({APART}+)', ' \\1 ', 'g'), '({APART})', '\\1 \\1', 'g')) || array_to_tsvector(ARRAY['#' || project_id::text])"""


class Term(NamedTuple):
    letters: str

    @property
    def may_go_on(self) -> bool:
        """So "reopen" finds "reopened", but "war" does not find "warm", nor "2019" "20190"."""
        if UNSPACED.match(self.letters):
            return len(self.letters) == 1  # it starts a pair
        return len(self.letters) >= SHORTEST_BEGINNING and self.letters.isalpha()

    @property
    def is_there(self) -> Q:
        if UNSPACED.match(self.letters):
            return _anywhere("contains", self.letters)
        found = _anywhere("iregex", f"(^|{BOUNDARY}){self.letters}" + ("" if self.may_go_on else f"($|{BOUNDARY})"))
        return _anywhere("icontains", self.letters) & found if self.letters.isascii() else found  # the quick test first


def narrow(claims: QuerySet[Claim], project: Project, query: str) -> QuerySet[Claim]:
    """Those with every word. The claims must be in order."""
    words = query.split()[:MOST_WORDS]
    whole, others = (list(choose(TERM.fullmatch, words)) for choose in (filter, filterfalse))
    terms = list(dict.fromkeys(term for word in whole + others for term in _terms(word)))[:MOST_WORDS]
    found = _with_terms(claims, project, terms) if terms else claims
    # "3.5" and "100%" must stand there as typed, and so must a word of a script without spaces.
    return found.filter(*map(_as_typed, others))


def index_imports() -> None:
    """A chore of the sweeper."""
    waiting = Claim.objects.filter(is_indexed=False, created_at__lt=timezone.now() - LEFT_TO_IMPORT)
    if waiting.exists():
        with transaction.atomic():
            free = waiting.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
            Claim.objects.filter(pk__in=list(free[:INDEXED_BY_A_SWEEP])).update(is_indexed=True)


def forget_the_deleted() -> None:
    """SQLite's index keeps the words of deleted claims until it is rewritten."""
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO claims_words (claims_words) VALUES ('optimize')")


def _as_typed(word: str) -> Q:
    """In any case, which SQLite's LIKE knows only for ASCII."""
    has_other_cases = any(not letter.isascii() and letter.lower() != letter.upper() for letter in word)
    return _anywhere("iregex", re.escape(word)) if has_other_cases else _anywhere("icontains", word)


def _terms(word: str) -> list[Term]:
    rest = re.sub(APART, "", TERM.sub("", word))
    is_split_alike = not any(unicodedata.category(other)[0] in "LMN" for other in rest)
    pairs = [run[at : at + 2] for run in UNSPACED.findall(word) for at in range(max(1, len(run) - 1))]
    return list(map(Term, TERM.findall(word) * is_split_alike + pairs))


def _with_terms(claims: QuerySet[Claim], project: Project, terms: Sequence[Term]) -> QuerySet[Claim]:
    # In a CASE, or PostgreSQL would guess that few match, and read every claim in order to sort those.
    has_terms = Case(When(Q(*(term.is_there for term in terms)), then=True), default=False)
    numbers = claims.values_list("pk", flat=True)
    if len(first := list(numbers[: SAMPLE + 1])) <= SAMPLE:
        return among(claims, "pk", first).filter(has_terms)
    ends = (among(Claim.objects.filter(has_terms), "pk", end) for end in (first, list(numbers.reverse()[:SAMPLE])))
    is_common = all(end[:COMMON].count() == COMMON for end in ends)
    unindexed = project.claims.filter(is_indexed=False)
    if is_common or unindexed[MOST_UNINDEXED:].exists():
        return claims.filter(has_terms)
    return claims.filter(_in_index_or(unindexed.filter(has_terms), project, terms))


def _in_index_or(others: QuerySet[Claim], project: Project, terms: Sequence[Term]) -> RawSQL:
    """In one statement, so that a claim which is being indexed is on one side or the other."""
    row = "claims_claim.ctid" if connection.vendor == "postgresql" else "claims_claim.id"  # the quickest way back to it
    unindexed, values = others.values(row=RawSQL(row, [])).query.sql_with_params()
    if connection.vendor == "postgresql":
        query = " & ".join(term.letters + ":*" * term.may_go_on for term in terms)
        wanted = f"to_tsquery('simple', %s) && '#{project.pk}'::tsquery"
        found = f"SELECT ctid FROM claims_claim WHERE is_indexed AND ({VECTOR}) @@ ({wanted})"
        condition = f"= ANY(ARRAY({found} UNION ALL {unindexed}))"  # so that it is asked first
    else:
        query = " ".join(f'"{term.letters}"' + "*" * term.may_go_on for term in terms)
        condition = f"IN (SELECT rowid FROM claims_words(%s) UNION ALL {unindexed})"
    return RawSQL(f"{row} {condition}", [query, *values], BooleanField())


def _anywhere(lookup: str, value: str) -> Q:
    return Q(*((f"{column}__{lookup}", value) for column in COLUMNS), _connector=Q.OR)
