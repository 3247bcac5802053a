"""Change part of a claim and leave every other character as its writer typed it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from factcheck.nlp.results import Span
from factcheck.nlp.words import Token, indefinite_article, tokens, unaccented

# The editor's vocabulary has no other characters.
UNSPELLABLE = re.compile(r"[^\s -~£€°]|[\\^`{}~<]")


class Edit(NamedTuple):
    span: Span
    text: str


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    """The edits must not overlap."""
    for span, replacement in sorted(edits, reverse=True):
        text = text[: span.start] + replacement + text[span.end :]
    return text


def substitute(claim: str, span: Span, phrase: str) -> str:
    """Put a phrase in place of a span, so that "a" or "an" before it still agrees."""
    before, after = claim[: span.start], claim[span.end :]
    if article := re.search(r"\b(an?|^An?)(\s+)$", before):
        if re.match(r"(?i)(an?|the)\s", phrase):
            before = before[: article.start()]
        else:
            before = before[: article.start()] + article[1][0] + indefinite_article(phrase)[1:] + article[2]
    if not before and claim[:1].isupper():
        phrase = phrase[:1].upper() + phrase[1:]
    return before + (phrase.removesuffix(".") if after.startswith(".") else phrase) + after


def differences(before: str, after: str) -> list[Edit]:
    """The edits, in whole words, that turn one text into exactly the other."""
    old, new = tokens(before), tokens(after)
    matcher = SequenceMatcher(None, [token.text for token in old], [token.text for token in new], autojunk=False)
    kept = [(old[i + n].span, new[j + n].span) for i, j, size in matcher.get_matching_blocks() for n in range(size)]
    edits, left, right = [], 0, 0
    for source, target in [*kept, (Span(len(before), len(before)), Span(len(after), len(after)))]:
        start, end, text = left, source.start, after[right : target.start]
        if before[start:end] != text:
            while start < end and text[:1].isspace() and before[start] == text[0]:
                start, text = start + 1, text[1:]
            while start < end and text[-1:].isspace() and before[end - 1] == text[-1]:
                end, text = end - 1, text[:-1]
            edits.append(Edit(Span(start, end), text))
        left, right = source.end, target.end
    return edits


def spellable(text: str) -> str:
    """The text as the editor can read and write it."""
    return " ".join(UNSPELLABLE.sub("", unaccented(text)).split())


def adopt(claim: str, rewrite: str, evidence: str) -> str:
    """Carry the words that the editor changed over to the claim.

    The editor retypes the whole sentence in its small alphabet. Only its changes of wording count, and a new
    word takes the spelling that the evidence gives it.
    """
    old, new = ([token for token in tokens(text) if _key(token)] for text in (claim, rewrite))
    if not old or not new:
        return claim
    spellings = {spellable(token.text): token.text for token in tokens(f"{evidence} {claim}") if token.is_word}
    matcher = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)), autojunk=False)
    edits = []
    for action, i, i_end, j, j_end in matcher.get_opcodes():
        removed, added = old[i:i_end], new[j:j_end]
        if action == "equal" or _same_wording(removed, added):
            continue
        # The writer's closing punctuation, or lack of it, is no part of an edit.
        while i_end == len(old) and removed and removed[-1].key in ".!?":
            removed.pop()
        while j_end == len(new) and added and added[-1].key in ".!?":
            added.pop()
        text = "".join(
            _gap(new, j + n) * bool(n) + spellings.get(token.text, token.text) for n, token in enumerate(added)
        )
        if removed and added:
            edits.append(_replacement(claim, removed, text, _gap(new, j), _gap(new, j + len(added))))
        elif added:
            at = old[i - 1].span.end if i else old[0].span.start
            edits.append(Edit(Span(at, at), _gap(new, j) + text if i else text + _gap(new, j_end)))
        elif removed:
            edits.append(_deletion(claim, removed))
        if not i and not (removed and added) and i_end < len(old) and j_end < len(new):
            edits += _recased(old[i_end], new[j_end])
    return _with_fitting_articles(apply_edits(claim, edits), claim)


def _with_fitting_articles(text: str, claim: str) -> str:
    """The editor writes "a espionage film". What the claim's writer typed is left alone."""

    def fitted(match: re.Match[str]) -> str:
        return match[0] if match[0] in claim else f"{indefinite_article(match[1])} {match[1]}"

    return re.sub(r"(?<= )an? (\w+)", fitted, text)


def _key(token: Token) -> str:
    return spellable(token.text).lower()


def _same_wording(old: Sequence[Token], new: Sequence[Token]) -> bool:
    """The same but for spacing, or but for punctuation."""
    retyped = ["".join(map(_key, side)) for side in (old, new)]
    words = ["".join(_key(token) for token in side if token.is_word or token.text in "$£€%") for side in (old, new)]
    return retyped[0] == retyped[1] or words[0] == words[1]


def _gap(words: Sequence[Token], index: int) -> str:
    return " " if 0 < index < len(words) and words[index - 1].span.end < words[index].span.start else ""


def _replacement(claim: str, removed: Sequence[Token], text: str, gap_before: str, gap_after: str) -> Edit:
    """The claim's own spacing stays, unless the new words would run into their neighbours or float free of them."""
    start, end = removed[0].span.start, removed[-1].span.end
    if not claim[start - 1 : start].isspace():
        text = gap_before + text
    elif not gap_before and text[0] in ",;:'":
        start = len(claim[:start].rstrip())
    return Edit(Span(start, end), text + gap_after * claim[end : end + 1].isalnum())


def _deletion(claim: str, removed: Sequence[Token]) -> Edit:
    """Take one of the spaces beside the words along with them."""
    start, end = removed[0].span.start, removed[-1].span.end
    if claim[start - 1 : start].isspace():
        return Edit(Span(start - (not claim[end : end + 1].isalnum()), end), "")
    opens_phrase = not claim[start - 1 : start].isalnum()
    return Edit(Span(start, end + (opens_phrase and claim[end : end + 1].isspace())), "")


def _recased(old: Token, new: Token) -> list[Edit]:
    """A word that becomes the first, or stops being it, takes the editor's capital."""
    first = old.text[0].upper() if new.text[0].isupper() else old.text[0].lower()
    return [Edit(Span(old.span.start, old.span.start + 1), first)]
