"""The phrases that a sentence can do without, or can move. With no parse tree, they are told by their edges."""

import re
from collections.abc import Iterator, Sequence

from factcheck.nlp.explanations.quotations import quotations
from factcheck.nlp.explanations.syntax import FINITE, Word, parse
from factcheck.nlp.results import Span
from factcheck.nlp.words import ARTICLES, NEGATIONS, is_negated


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BREAKS = _set(", ; : - -- ( )")
STOPS = _set(". ! ?")
CONNECTIVES = _set("but and so yet still also then now plus")
SUBORDINATORS = _set("when while because since after before as although though if unless once until whereas")
RELATIVES = _set("which who whose where")
ASIDES = RELATIVES | SUBORDINATORS | _set("including such like especially particularly with and so or for in")
ADJUNCTS = _set("in on at for during through with from by across around within throughout via under over among like")
MOVABLE = SUBORDINATORS | _set("in on at during")
FILLERS = _set("also very really actually already even quite indeed simply currently specifically ever further")
# After one of these, a cut widens the statement: "no deaths in prisons" does not mean "no deaths".
NARROWING = NEGATIONS | _set("all any every only few most least first last if unless whether than")
YEAR = re.compile(r"(19|20)\d\d")
BRACKETS = re.compile(r"\([^()]*\)")

Words = Sequence[Word]


def removable(sentence: str) -> list[Span]:
    words = _body(sentence)
    ranges = [*_openings(words), *_asides(words), *_modifiers(words), *_single_words(words)]
    spans = [Span(words[start].span.start, words[end - 1].span.end) for start, end in ranges]
    return sorted({*spans, *(Span(*match.span()) for match in BRACKETS.finditer(sentence))})


def reorderings(sentence: str) -> list[str]:
    """An opening phrase goes to the end. Only in a single clause: elsewhere it would attach to another verb."""
    words = _body(sentence)
    comma = _next_break(words, 0)
    if comma + 1 >= len(words) or words[0].key not in MOVABLE or words[comma].key != ",":
        return []
    rest, opening = words[comma + 1 :], sentence[1 : words[comma].span.start]
    if sum(word.is_verb and word.opens_phrase for word in rest) != 1 or _next_break(rest, 0) < len(rest):
        return []
    start, end = rest[0].span.start, rest[-1].span.end
    return [] if is_negated(sentence) else [f"{sentence[start:end]} {sentence[0].lower()}{opening}{sentence[end:]}"]


def gaps(sentence: str) -> list[int]:
    """Where a word could go in: before a phrase."""
    quoted = quotations(sentence)
    return [w.span.start for w in parse(sentence)[1:] if w.opens_phrase and not any(map(w.span.overlaps, quoted))]


def _body(sentence: str) -> Words:
    words = parse(sentence)
    return words[:-1] if words and words[-1].key in STOPS else words


def _next_break(words: Words, start: int) -> int:
    return next((at for at in range(start, len(words)) if words[at].key in BREAKS), len(words))


def _is_clause(words: Words) -> bool:
    """Some stretch between breaks has a verb, and does not hang on another."""
    start = int(bool(words) and words[0].key in CONNECTIVES)
    while start < len(words):
        end = _next_break(words, start)
        for word in words[start:end]:
            if word.key in RELATIVES | SUBORDINATORS | {"that"} and (word is not words[0] or word.key != "that"):
                break
            if word.tag in FINITE:
                return True
        start = end + 1
    return False


def _openings(words: Words) -> Iterator[tuple[int, int]]:
    """ "But", "In fact," or "When asked about it,"."""
    if len(words) > 1 and words[0].key in CONNECTIVES and words[1].key not in ("far", "what"):
        yield 0, 1
    comma = _next_break(words, 0)
    is_phrase = 0 < comma < len(words) and words[comma].key == "," and not _is_clause(words[:comma])
    if is_phrase and words[0].tag in ("IN", "RB", "WRB", "VBG", "TO") and _is_clause(words[comma + 1 :]):
        yield 0, comma + 1


def _asides(words: Words) -> Iterator[tuple[int, int]]:
    """What commas or dashes set off: in the middle of a clause, or after the end of one."""
    for start, mark in enumerate(words[:-1]):
        if not start or mark.key not in (",", "-", ";", "--"):
            continue
        first, end = words[start + 1], _next_break(words, start + 1)
        is_apposition = first.key in ARTICLES and words[start - 1].is_noun and not _is_clause(words[start + 1 : end])
        if not (mark.key != "," or is_apposition or first.key in ASIDES or first.tag in ("VBG", "VBN", "RB")):
            continue
        is_after_clause = _is_clause(words[:start])
        if is_after_clause:
            yield start, len(words)
        if end + 1 < len(words) and words[end].key == mark.key:
            if words[end + 1].is_verb or mark.key != ",":
                yield start, end + 1
            elif is_after_clause or is_apposition:
                yield start, end


def _modifiers(words: Words) -> Iterator[tuple[int, int]]:
    """A prepositional phrase or a dependent clause that ends its own clause."""
    for start, word in enumerate(words[:-1]):
        if word.key in NARROWING or word.key.endswith("n't") or word.tag in ("JJS", "RBS"):
            return
        if word.tag == "CD" and not YEAR.fullmatch(word.key):
            return
        end, follows_noun = _next_break(words, start), start and words[start - 1].is_noun
        is_relative = word.key in RELATIVES | {"that"} and words[start + 1].is_verb
        opens = is_relative or word.key in ADJUNCTS | SUBORDINATORS or (word.tag == "TO" and words[start + 1].is_verb)
        if opens and follows_noun and _is_clause(words[:start]):
            yield start, end
            yield start, len(words)


def _single_words(words: Words) -> Iterator[tuple[int, int]]:
    """Adverbs, and "that" after a verb."""
    for at, word in enumerate(words[1:-1], start=1):
        is_adverb = word.key in FILLERS or (word.tag == "RB" and word.key.endswith("ly"))
        is_link = word.key == "that" and words[at - 1].is_verb and not words[at + 1].is_verb
        if is_link or (is_adverb and not is_negated(" ".join(before.key for before in words[:at]))):
            yield at, at + 1
