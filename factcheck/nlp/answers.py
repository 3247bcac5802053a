"""Do two answers say the same?"""

from rapidfuzz.fuzz import token_set_ratio
from rapidfuzz.utils import default_process

from factcheck.nlp.words import MONTHS, is_negated, numbers, tokens

SAME = 86  # answers at least this alike agree
CONFLICT = 75  # the most that answers can score when a number, a month or a denial differs


def fuzzy_similarity(claim_answer: str, evidence_answer: str) -> int:
    """Place's measure, from 0 to 100: fuzzywuzzy's token set ratio."""
    return round(token_set_ratio(claim_answer, evidence_answer, processor=default_process))


def similarity(claim_answer: str, evidence_answer: str) -> int:
    """As Place's, which alone would score 100 for "guilty" and "not guilty", or "3.5 million" and "5.3 million"."""
    agree = _figures(claim_answer) <= _figures(evidence_answer) and is_negated(claim_answer) == is_negated(
        evidence_answer
    )
    return min(fuzzy_similarity(claim_answer, evidence_answer), 100 if agree else CONFLICT)


def _figures(text: str) -> set[str]:
    return {*numbers(text), *(token.text for token in tokens(text) if token.text in MONTHS)}
