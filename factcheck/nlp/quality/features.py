"""What the classifier knows about a question. The verifier's opinion of its correction is a label, never a feature."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from factcheck.nlp import answers
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.gate import is_careful_edit
from factcheck.nlp.quality.source import Source, content_words, share
from factcheck.nlp.results import NO_ANSWER, AnswerPair, Judgement
from factcheck.nlp.words import ARTICLES, content_stems, is_negated, numbers, stem, tokens

Features = dict[str, float]
TEXTS = ("question", "claim_answer", "evidence_answer", "evidence")
QUESTION_TYPES = ("what", "who", "other")
QUESTION_WORDS = {"what", "who", "whom", "whose", "which", "when", "where", "why", "how"}
ASKS_FOR_NUMBER = {"when", "many", "much", "year", "date", "old", "long"}
RESTRICTIONS = {"only", "solely", "exclusively", "always", "refused", "failed", "incapable", "unable", "yet"}
ENTITY_KINDS = ("PER", "ORG", "LOC", "MISC")
# These two sets add up to Place's features (2023, section 4.1.7).
COUNTED = (*(f"{text}_words" for text in TEXTS), *(f"type_{kind}" for kind in QUESTION_TYPES), "answer_similarity")
FROM_MODELS = (*(f"{text}_{kind}" for text in TEXTS for kind in ENTITY_KINDS), "correction_cosine")


class Asked(NamedTuple):
    """A claim's questions, and the evidence that their answers were read from."""

    claim: str
    evidence: str
    pairs: Sequence[AnswerPair]
    judgement: Judgement | None = None  # on the claim as it stands


def rewritten(claim: str, pair: AnswerPair) -> str:
    """The question's own fuzz100 correction: the evidence's answer in place of the claim's, however alike they are."""
    if not (claim and pair.claim_answer.text and pair.evidence_answer.text):
        return claim
    return apply_edits(claim, [Edit(pair.claim_answer.span, pair.evidence_answer.text)])


def wording_features(asked: Asked) -> list[Features]:
    """For each question, the features that need no model of their own."""
    evidence = Source(asked.evidence)
    claim = evidence.coverage(clean_text(asked.claim), "claim") | {
        "claim_words": len(asked.claim.split()),
        "claim_denies": is_negated(asked.claim),
        "evidence_denies": evidence.denies,
        "questions_agreeing_share": sum(pair.similarity >= answers.SAME for pair in asked.pairs)
        / len(asked.pairs or [0]),
    }
    return [
        claim
        | _counts(pair, asked.evidence)
        | _question(pair, asked.claim, evidence)
        | _answers(pair, asked.claim, evidence)
        | _correction(pair, asked, evidence)
        | {"questions_on_same_words": sum(pair.claim_answer.span.overlaps(p.claim_answer.span) for p in asked.pairs)}
        for pair in asked.pairs
    ]


def feature_names() -> list[str]:
    (features,) = wording_features(Asked("", "", [AnswerPair("", NO_ANSWER, NO_ANSWER, None, 0)]))
    return sorted([*features, *FROM_MODELS])


def texts_of(pair: AnswerPair, evidence: str) -> dict[str, str]:
    return dict(zip(TEXTS, (pair.question, pair.claim_answer.text, pair.evidence_answer.text, evidence), strict=True))


def _counts(pair: AnswerPair, evidence: str) -> Features:
    """Those of Place's features that need no model."""
    opener = "".join(token.key for token in tokens(pair.question)[:1])
    return {
        **{f"{name}_words": len(text.split()) for name, text in texts_of(pair, evidence).items()},
        **{f"type_{kind}": kind == (opener if opener in QUESTION_TYPES else "other") for kind in QUESTION_TYPES},
        "answer_similarity": answers.fuzzy_similarity(pair.claim_answer.text, pair.evidence_answer.text),
    }


def _question(pair: AnswerPair, claim: str, evidence: Source) -> Features:
    keys, words = [token.key for token in tokens(pair.question)], content_words(pair.question)
    stems = set(map(stem, words))
    return evidence.coverage(pair.question, "question") | {
        "question_content_words": len(words),
        "question_words_repeated": len(words) - len(stems),
        "question_has_mark": keys[-1:] == ["?"],
        "question_openers": sum(key in QUESTION_WORDS for key in keys),
        "question_clauses": sum(key in (",", "and", "that") for key in keys),
        "question_wants_number": bool(ASKS_FOR_NUMBER.intersection(keys)),
        "question_in_claim_share": share(stems, content_stems(claim)),
        "question_near_claim_answer_share": share(stems, evidence.around(pair.claim_answer.text)),
        "question_near_evidence_answer_share": share(stems, evidence.around(pair.evidence_answer.text)),
        "question_gives_away_claim_answer": share(content_stems(pair.claim_answer.text), stems),
        "question_gives_away_evidence_answer": share(content_stems(pair.evidence_answer.text), stems),
    }


def _answers(pair: AnswerPair, claim: str, evidence: Source) -> Features:
    claimed, stated = pair.claim_answer.text, pair.evidence_answer.text
    return {
        "claim_answer_confidence": pair.claim_answer.confidence,
        "evidence_answer_confidence": pair.evidence_answer.confidence,
        "evidence_answers": bool(stated),
        "answers_agree": answers.similarity(claimed, stated),
        "answers_same_kind": _kind(claimed) == _kind(stated),
        "answers_length_gap": len(stated.split()) - len(claimed.split()),
        "claim_answer_share_of_claim": len(claimed) / len(claim) if claim else 0,
        "claim_answer_position": pair.claim_answer.span.start / len(claim) if claim else 0,
        "evidence_answer_in_claim": share(content_stems(stated), content_stems(claim)),
        "claim_answer_kind": _kind(claimed),
        "evidence_answer_kind": _kind(stated),
        "claim_answer_sourced_share": share(content_stems(claimed), evidence.stems),
        "claim_answer_in_evidence_answer": share(content_stems(claimed), content_stems(stated)),
        "evidence_answer_in_claim_answer": share(content_stems(stated), content_stems(claimed)),
    }


def _correction(pair: AnswerPair, asked: Asked, evidence: Source) -> Features:
    claim, correction = asked.claim, clean_text(rewritten(asked.claim, pair))
    words, changes = content_words(correction), content_stems(correction) != content_stems(clean_text(claim))
    # Where the correction says what the claim said, a verdict on the one would be a verdict on the other.
    before = asked.judgement.supports - asked.judgement.refutes if asked.judgement and changes else 0
    return evidence.coverage(correction, "correction") | {
        "correction_changes_claim": changes,
        "claim_support_before_change": before,
        "correction_is_careful": is_careful_edit(claim, correction, evidence.text),
        "correction_fits_source": evidence.fit(claim[: pair.claim_answer.span.start], pair.evidence_answer.text),
        "correction_stumbles": any(a.key in ARTICLES and b.key in ARTICLES for a, b in pairwise(tokens(correction))),
        "correction_loses_end": claim[-1:] != correction[-1:],
        "correction_words_kept_share": share(content_stems(claim), content_stems(correction)),
        "correction_denies": is_negated(correction),
        "correction_restricts": any(token.key in RESTRICTIONS for token in tokens(correction)),
        "correction_words_repeated": len(words) - len(set(map(stem, words))),
    }


def _kind(answer: str) -> int:
    """Nothing, plain words, a name, or a number."""
    return 3 if numbers(answer) else 2 if answer != answer.lower() else int(bool(answer))
