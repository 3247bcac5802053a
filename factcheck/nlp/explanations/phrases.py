"""The phrases that a sentence can do without, or can move. With no parse tree, they are told by their edges."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factcheck.nlp.explanations.syntax import FINITE, Word, parse
from factcheck.nlp.quotations import quotations
from factcheck.nlp.results import Span
from factcheck.nlp.words import ARTICLES, FUNCTION_WORDS, NEGATIONS, is_negated


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BREAKS = _set(", ; : - -- ( )")
STOPS = _set(". ! ?")
JOINERS = _set("but and so yet")
CONNECTIVES = JOINERS | _set("still also then now plus")
SUBORDINATORS = _set("when while because since after before as although though if unless once until whereas")
RELATIVES = _set("which who whose where")
ASIDES = RELATIVES | SUBORDINATORS | _set("including such like especially particularly with and so or for in at on")
ADJUNCTS = _set("in on at for during through with from by across around within throughout via about among like")
MOVABLE = SUBORDINATORS | _set("in on at during")
DETERMINERS = ARTICLES | _set("his her its their our this these those")
# Any other adverb may be the point, as in "residing illegally".
FILLERS = _set(
    """also very really actually already quite indeed simply currently specifically previously recently
    essentially basically ultimately clearly directly exactly certainly definitely obviously notably explicitly
    additionally instead however therefore thus whatsoever pretty"""
)
# After one of these, a cut widens the statement: "no deaths in prisons" does not mean "no deaths".
NARROWING = NEGATIONS | _set("all any every only few little most least first last if unless whether than")
COVERING = _set("according told if unless whether")
YEAR = re.compile(r"(19|20)\d\d")
REPORTING = re.compile(
    r"""sa(id|ys?)|wr[io]tes?|f(inds?|ound)|(show|report|not|stat|add|argu|warn|suggest|explain|confirm|indicat
    |conclud|estimat|believ|announc|mean|acknowledg|agre)(e?s?|ed|ing|n)""",
    re.VERBOSE,
)
TAKES_INFINITIVE = re.compile(  # "asked the pupils" is not whole without "to ..."
    r"told|led|got|(ask|tell|allow|requir|forc|order|urg|want|caus|lead|enabl|expect|encourag|get)(e?s?|ed|ing)"
)
PADDING = re.compile(
    r"""\([^()]*\)
    | ^(?:It|Here|What|Suffice|That|This)\b[\w’' ]{0,24}?(?:\ (?:not(?:e|ed|ing)|remember\w*|mention\w*)\ that|:)\s
    | ^(?:What.s\ more|Suffice\ it\ to\ say|That\ (?:said|is)|All\ told|Put\ another\ way|For\ what\ it.s\ worth),
    | \ (?:in|by|via|during)\ (?:an?\ )?(?:\w+\ )?(?:e-?mail|interview|statement|(?:news|press)\ release)(?=[,.]|\ that)
    | (?<=\w)\ (?:that|which|who)\ (?:is|are|was|were)(?=\ \w+(?:ed|ing)\ (?:by|in|on|to|at|with|for)\b)
    | \ in\ order(?=\ to) | (?<=\ all)\ of(?=\ the) | \ a\ total\ of | \ the\ state\ of(?=\ [A-Z]) | \ in\ fact\b
    | ,\ for\ (?:example|instance), | ,?\ (?:as\ well|too|either|at\ all|in\ particular)(?=\.$)
    # A heading that was copied along with the sentence below it.
    | ^[^.!?"“:]{3,90}?(?<![,;—–-])(?<!\ in)(?<!\ by)(?<!\ of)(?<!\ to)(?<!\ the)(?<!\ and)(?<!\ from)(?<!\ told)
      (?=\ (?:The|An?|In|It|We|This|There|When|While|But|As|On|According|For|To|If|After|One)\ [a-z\d])""",
    re.VERBOSE,
)

Words = Sequence[Word]


def removable(sentence: str) -> list[Span]:
    words = _body(sentence)
    ranges = [*_openings(words), *_asides(words), *_modifiers(words), *_single_words(words)]
    spans = [Span(words[start].span.start, words[end - 1].span.end) for start, end in ranges]
    return sorted({*spans, *(Span(*match.span()) for match in PADDING.finditer(sentence))})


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


def splittings(sentence: str) -> Iterator[str]:
    """Two main clauses become two sentences, unless an "if" or a "she said" may cover them both."""
    words = _body(sentence)
    for at, (mark, first) in enumerate(pairwise(words), start=1):
        if mark.key == ";" or (mark.key == "," and first.key in JOINERS):
            end, rest = _next_break(words, at), sentence[first.span.start :]
            outside = [*words[:at], *words[end:]]
            is_covered = any(w.key in COVERING or (w.is_verb and REPORTING.fullmatch(w.key)) for w in outside)
            if _has_subject(words[at + (first.key in JOINERS) : end]) and _is_clause(words[:at]) and not is_covered:
                yield f"{sentence[: mark.span.start]}. {rest[0].upper()}{rest[1:]}"


def gaps(sentence: str) -> list[int]:
    """Where a word may be missing: between two phrases that no small word joins."""
    quoted = quotations(sentence)
    return [
        word.span.start
        for before, word in pairwise(parse(sentence))
        if word.opens_phrase and {before.key, word.key}.isdisjoint(FUNCTION_WORDS | BREAKS)
        if not any(map(word.span.overlaps, quoted))
    ]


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
            if word.key in RELATIVES | SUBORDINATORS or (word.key == "that" and word is not words[0]):
                break
            if word.tag in FINITE:
                return True
        start = end + 1
    return False


def _has_subject(words: Words) -> bool:
    opens = words and (words[0].key in DETERMINERS | {"no", "each"} or words[0].tag in ("PRP", "EX", "NNP", "NNS"))
    is_contracted = words and words[0].key.endswith(("'s", "'re", "'ve")) and words[0].is_verb  # "there's"
    return bool(is_contracted or (opens and any(word.tag in FINITE for word in words[1:]) and _is_clause(words)))


def _may_complete_a_verb(words: Words) -> bool:
    """As "to" does in "asked pupils going on the trip to wear a scarf"."""
    return any(word.tag == "TO" for word in words)


def _is_narrowed(words: Words) -> bool:
    """Whether the clause that these words end in denies, counts or compares."""
    start = max((at for at, word in enumerate(words) if word.key in (";", "but")), default=0)
    return any(
        word.key in NARROWING
        or word.key.endswith("n't")
        or word.tag in ("JJS", "RBS")
        or (word.tag == "CD" and not YEAR.fullmatch(word.key) and _next_break(words, at) == len(words))
        for at, word in enumerate(words[start:], start)
    )


def _openings(words: Words) -> Iterator[tuple[int, int]]:
    """Such as "But", "In fact," and "When asked about it,"."""
    if len(words) > 1 and words[0].key in CONNECTIVES and words[1].key not in ("far", "what"):
        yield 0, 1
    comma = _next_break(words, 0)
    is_phrase = 0 < comma < len(words) and words[comma].key == "," and not _is_clause(words[:comma])
    is_phrase = is_phrase and (comma < 3 or words[comma - 1].tag != "JJ")  # "Apart from vague, unsourced posts,"
    if is_phrase and words[0].tag in ("IN", "RB", "WRB", "VBG", "TO") and _is_clause(words[comma + 1 :]):
        yield 0, comma + 1


def _asides(words: Words) -> Iterator[tuple[int, int]]:
    """What commas or dashes set off: in the middle of a clause, or after the end of one."""
    dashes = [at for at, word in enumerate(words) if word.key in ("-", "--")]
    for start, mark in enumerate(words[:-1]):
        if not start or not (mark.key in (",", ";", ":") or start in dashes[::2]):
            continue
        first, end = words[start + 1], _next_break(words, start + 1)
        is_noun_phrase = first.key in DETERMINERS or first.tag in ("NN", "JJ")
        is_phrase = not _is_clause(words[start + 1 : end])
        is_listed = any(word.tag == "CC" for word in words[start + 1 : end + 2])
        is_apposition = is_noun_phrase and words[start - 1].tag == "NNP" and is_phrase and not is_listed
        is_modifier = (
            is_phrase
            and not _may_complete_a_verb(words[start:end])
            and (first.tag in ("VBG", "VBN") or (first.tag == "RB" and end == start + 2))
        )
        if mark.key == "," and not (is_apposition or is_modifier or first.key in ASIDES):
            continue
        is_after_clause = _is_clause(words[:start]) and not REPORTING.fullmatch(words[start - 1].key)
        resumes = end + 1 < len(words) and (words[end + 1].is_verb or words[end + 1].tag in ("IN", "TO"))
        if is_after_clause and not resumes and mark.key != ":":
            yield start, len(words)
        if end + 1 < len(words) and words[end].key == mark.key and (end > start + 2 or first.tag == "RB"):
            if words[end + 1].is_verb or start in dashes or first.tag == "RB":
                yield start, end + 1
            elif is_after_clause or is_apposition:
                yield start, end


def _modifiers(words: Words) -> Iterator[tuple[int, int]]:
    """After a noun phrase: a prepositional phrase, a dependent clause, or a second predicate."""
    for start in range(2, len(words) - 1):
        word, following, end = words[start], words[start + 1], _next_break(words, start)
        # A bare noun, as in "people who smoke", says little without what follows it.
        is_whole = words[start - 1].tag == "NNP" or (words[start - 1].is_noun and not words[start - 1].opens_phrase)
        if not (is_whole and _is_clause(words[:start])) or _is_narrowed(words[:start]):
            continue
        is_verbal = word.key in RELATIVES | {"that", "to", "and"} and following.is_verb and "-" not in following.key
        is_verbal &= not (word.key == "to" and any(TAKES_INFINITIVE.fullmatch(one.key) for one in words[:start]))
        is_participle = word.tag == "VBG" or (word.tag == "VBN" and following.tag == "IN")
        is_participle &= not _may_complete_a_verb(words[start:end])
        # A verb after a preposition's noun belongs to the sentence, and not to the phrase.
        is_adjunct = word.key in ADJUNCTS and not any(
            two.is_verb and one.is_noun for one, two in pairwise(words[start:end])
        )
        opens = is_verbal or is_participle or is_adjunct or word.key in SUBORDINATORS | {"such", "where"}
        if opens and not REPORTING.fullmatch(words[end - 1].key):
            yield from {(start, end), (start, len(words))}
        after = next((at for at in range(start + 2, end) if words[at].opens_phrase), end)
        if word.key in ADJUNCTS and after < end and words[after - 1].is_noun and words[after].key in ADJUNCTS:
            yield start, after


def _single_words(words: Words) -> Iterator[tuple[int, int]]:
    """Adverbs that only stress, and "that" after "said" and its like."""
    for at, (before, word) in enumerate(pairwise(words), start=1):
        is_filler = word.key in FILLERS and not (before.key in NEGATIONS or before.key.endswith("n't"))
        is_link = word.key == "that" and REPORTING.fullmatch(before.key) and _next_break(words, at) > at + 1
        if is_filler or is_link:
            yield at, at + 1
