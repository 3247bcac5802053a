"""Make each sentence readable without its neighbours. Where two readings are possible, it is left as written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factcheck.nlp.articles.splitting import Sentence
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.quotations import quotations
from factcheck.nlp.results import Entity, Span
from factcheck.nlp.words import FUNCTION_WORDS, Token, tokens

MARKUP = re.compile(
    r"""\*\* | __ | ` | (?<!\S)\*(?=\w) | (?<=\w)\*(?!\w)      # emphasis
    | \ ?\[\d{1,3}\](?!\(http)                                # a footnote's number
    | \[(?=[^\[\]]{1,200}\]\(http) | \]\(http[^\s)]*\)        # around a link's words""",
    re.VERBOSE,
)
GENDERS = {"he": "m", "his": "m", "him": "m", "she": "f", "her": "f"}
HONORIFICS = {"mr": "m", "sir": "m", "lord": "m", "mrs": "f", "ms": "f", "miss": "f", "dame": "f", "lady": "f"}
PRONOUNS = {"he", "his", "she", "her", "it", "its", "they", "their", "i", "my", "we", "our"}
# People who have no name in the text. Any of them could be the next "he" or "she".
SOMEONE = re.compile(
    r"""\w*(wo)?man|\w*person|\w{3,}(ist|cian)|(grand|step)?(mother|father|son|daughter|child)|wife|husband|sister
    |brother|aunt|uncle|cousin|widow|partner|friend|colleague|girl|boy|baby|teenager|student|teacher|victim|suspect
    |witness|judge|lawyer|prosecutor|officer|official|doctor|nurse|driver|pilot|minister|president|mayor|senator
    |governor|secretary|chancellor|councillor|leader|chair|chief|director|manager|editor|author|writer|reporter
    |researcher|engineer|professor|coach|captain|player|owner|founder|resident|neighbou?r|candidate|rival|opponent
    |predecessor|successor|deputy|aide|adviser|king|queen|pope|actor|actress|singer|architect|someone""",
    re.VERBOSE,
)
REPORTING = {"said", "says", "added", "wrote"}
BEING = {"is", "was"}
FITS_ANY_PERSON = re.compile(r"was|had|did|will|would|could|never|\w{2,}(?<!e)ed")  # after "I", as after a name
EMPTY_IT = re.compile(r"\b(that|to|whether|if|who|how|why|when|rain\w*|snow\w*|time|seems?|appears?|takes?|took)\b")
REACH = 3  # sentences in which nobody is mentioned, after which the last subject is forgotten


class Wording(NamedTuple):
    text: str
    unclear: str  # the pronoun that it opens with, if nobody could be put in its place


def plain(sentence: str) -> str:
    """On one line, without Markdown's emphasis or footnote marks."""
    return " ".join(MARKUP.sub("", sentence).split())


def opening_pronoun(sentence: str) -> str:
    """The pronoun that a sentence is about, as in "She left" or "In 2019, she left"."""
    words = tokens(sentence)
    after_comma = next((n + 1 for n, word in enumerate(words[:7]) if word.text == ","), 0)
    for word in (*words[:1], *words[after_comma : after_comma + 1]):
        pronoun = re.split("['’]", word.text)[0]
        is_introduced = word is words[0] or words[0].key in FUNCTION_WORDS
        if pronoun.lower() in PRONOUNS and pronoun != "IT" and is_introduced:
            return pronoun
    return ""


def stand_alone(sentences: Sequence[Sentence], texts: Sequence[str], entities: Sequence[list[Entity]]) -> list[Wording]:
    """`texts` are the sentences made plain, and `entities` the names in those."""
    reader = _Reader(
        {span.of(text) for text, found in zip(texts, entities, strict=True) for span in _people(text, found)}
    )
    wordings = []
    for sentence, text, found in zip(sentences, texts, entities, strict=True):
        resolved = apply_edits(text, list(reader.read(text, found, sentence.speaker)))
        wordings.append(Wording(resolved, opening_pronoun(resolved)))
    return wordings


class _Reader:
    """Follows who, and what, the text is about from one sentence to the next."""

    def __init__(self, names: set[str]) -> None:
        self.full_names: dict[str, list[str]] = {}
        for name in names:
            if " " in name:
                self.full_names.setdefault(name.split()[-1], []).append(name)
        self.genders: dict[str, str] = {}
        self.person = self.thing = self.speaker = ""
        self.silence = 0

    def read(self, text: str, entities: list[Entity], speaker: str) -> Iterator[Edit]:
        quoted = quotations(text)
        words = [word for word in tokens(text) if not any(map(word.span.overlaps, quoted))]
        if speaker != self.speaker:
            self.person, self.thing, self.speaker = "", "", speaker
        people = [span for span in _people(text, entities) if not any(map(span.overlaps, quoted))]
        yield from self._third_person(text, words, people)
        yield from self._it(text, words, entities)
        yield from _first_person(words, speaker)

    def _third_person(self, text: str, words: list[Token], people: list[Span]) -> Iterator[Edit]:
        names = {self._full_name(span.of(text)) for span in people}
        strangers = [word.span for word in words if SOMEONE.fullmatch(word.key) and not _is_title(word, people, text)]
        pronouns = [word for word in words if word.key in GENDERS]
        for span in people:
            if gender := HONORIFICS.get("".join(text[: span.start].lower().split()[-1:]).strip(".")):
                self.genders[self._full_name(span.of(text))] = gender
        subject = ""
        if pronouns and all(span.start > pronouns[0].span.start for span in people + strangers):
            pronoun, gender = pronouns[0], GENDERS[pronouns[0].key]
            is_subject = pronoun.key in ("he", "she") or pronoun.text == opening_pronoun(text)
            # In "He thanked Reyes", "he" is anyone but Reyes.
            is_known = is_subject and self.person and self.person not in names
            if is_known and self.genders.setdefault(self.person, gender) == gender:
                subject = self.person
                yield Edit(pronoun.span, subject if pronoun.key in ("he", "she") else f"{subject}'s")
                names.add(subject)
        elif people and _is_subject(people[0], words):
            subject = self._full_name(people[0].of(text))
        if names or strangers or pronouns:
            is_alone = len(names) == 1 and not strangers and len({GENDERS[word.key] for word in pronouns}) < 2
            self.person, self.silence = subject if is_alone else "", 0
        else:
            self.silence += 1
            self.person = self.person if self.silence < REACH else ""

    def _it(self, text: str, words: list[Token], entities: list[Entity]) -> Iterator[Edit]:
        """Only in a run of sentences that say what one named thing is."""
        thing, self.thing = self.thing, ""
        if thing and text.startswith("Its "):
            yield Edit(Span(0, 3), f"{thing}'s")
        elif thing and text.startswith("It ") and not EMPTY_IT.search(text):
            yield Edit(Span(0, 2), thing)
            self.thing = thing if len(words) > 1 and words[1].key in BEING else ""
        elif entities and entities[0].kind != "PER" and text[: entities[0].span.start] in ("", "The "):
            end = entities[0].span.end
            if "".join(text[end:].split()[:1]) in BEING:
                self.thing = text[:end]

    def _full_name(self, name: str) -> str:
        """ "Okoro" is Maria Okoro, if the text has no other Okoro."""
        candidates = self.full_names.get(name, [])
        return candidates[0] if len(candidates) == 1 else name


def _first_person(words: list[Token], speaker: str) -> Iterator[Edit]:
    """In a transcript, where the speaker has a full name and the verb needs no change."""
    own = [n for n, word in enumerate(words) if re.fullmatch(r"i('\w+)?|my|me|myself", word.key)]
    if re.fullmatch(r"\D+ \D+", speaker) and len(own) == 1 and own[0] + 1 < len(words):
        word, following = words[own[0] : own[0] + 2]
        if word.key == "my":
            yield Edit(word.span, f"{speaker}'s")
        elif word.key == "i" and FITS_ANY_PERSON.fullmatch(following.key):
            yield Edit(word.span, speaker)


def _people(text: str, entities: list[Entity]) -> list[Span]:
    """The tagger breaks "J. R. Smith" and "Jean-Paul Roy" into pieces, which are joined again."""
    spans: list[Span] = []
    for kind, span in entities:
        if kind == "PER":
            joins = spans and re.fullmatch(r"[.'’-]? ?", text[spans[-1].end : span.start])
            spans.append(Span(spans.pop().start, span.end) if joins else span)
    return spans


def _is_title(word: Token, people: list[Span], text: str) -> bool:
    """Part of how a named person is introduced: "mayor Ana Reyes", "Ana Reyes, the mayor", "Ana Reyes is a nurse"."""
    return any(
        word.span.overlaps(span)
        or (word.span.end <= span.start and re.fullmatch(r",? ", text[word.span.end : span.start]))
        or (
            span.end <= word.span.start
            and re.fullmatch(r"(,| is| was) (an?|the) ([\w'’-]+ ){0,3}", text[span.end : word.span.start])
        )
        for span in people
    )


def _is_subject(name: Span, words: list[Token]) -> bool:
    """Nothing but a title stands before the name in its clause, and the name owns nothing."""
    before = [word for word in words if word.span.end <= name.start]
    after = next((word.key for word in words if word.span.start >= name.end), "")
    clause = before[max((n + 1 for n, word in enumerate(before) if word.text == ","), default=0) :]
    lead = clause[bool(clause and clause[0].key in REPORTING | {"the"}) :]
    is_title = all(
        word.text[0].isupper() or word.text in ".-" or SOMEONE.fullmatch(word.key) or word.key in ("former", "prime")
        for word in lead
    )
    return is_title and after not in ("'s", "'", "and") and not any(word.key in FUNCTION_WORDS for word in lead)
