"""Claims about science and statistics are often wrong in one word: the direction."""

import re
from collections import defaultdict
from collections.abc import Iterator

from factcheck.nlp.edits import substitute
from factcheck.nlp.words import tokens

# Each word on one side of a bar may turn into any on the other. The first is the most usual.
VERBS = """increase|decrease,reduce raise|lower rise|fall grow|shrink gain|lose win|lose improve|worsen,impair
    enhance|reduce,impair promote|inhibit,suppress,prevent activate|inhibit,suppress,inactivate stimulate|inhibit
    induce|suppress,prevent cause|prevent upregulate|downregulate accelerate|slow,delay strengthen|weaken
    lengthen|shorten expand|contract warm|cool support|oppose accept|reject allow|forbid,ban,block include|exclude
    import|export buy|sell open|close succeed|fail enable|prevent elevate|reduce augment|diminish exacerbate|alleviate
    stabilize|destabilize"""
OTHERS = """more|less,fewer most|least higher|lower high|low highest|lowest larger,bigger,greater|smaller large|small
    largest,biggest|smallest longer|shorter long|short longest|shortest better|worse best|worst good|bad,poor
    faster|slower fast|slow fastest|slowest rapidly,quickly|slowly older|younger oldest|youngest earlier|later
    early|late first|last before|after above|below over|under up|down positive|negative positively|negatively
    directly|inversely stronger|weaker strong|weak warmer|colder,cooler warmest,hottest|coldest hot|cold
    richer|poorer richest|poorest majority|minority maximum|minimum common,frequent|rare often,frequently|rarely
    present|absent presence|absence with|without beneficial|harmful,detrimental safe|dangerous success|failure
    sensitive,susceptible|resistant sensitivity|resistance similar|different north|south east|west northern|southern
    eastern|western male|female men|women public|private activation|inhibition,suppression surplus|deficit
    upregulation|downregulation profit,gain|loss increase|reduction for|against"""
# These turn with a prefix.
NEGATED = """unable unlikely unrelated unaffected unchanged unknown unsafe unsuccessful unsuccessfully unnecessary
    unstable unpopular uncommon unreliable ineffective inactive incapable independent insufficient insignificant
    inaccurate inconsistent insensitive invalid impossible illegal irreversible"""
IRREGULAR = {
    "rise": "rose risen", "fall": "fell fallen", "grow": "grew grown", "shrink": "shrank shrunk", "win": "won won",
    "lose": "lost lost", "forbid": "forbade forbidden", "buy": "bought bought", "sell": "sold sold",
}  # fmt: skip
DOUBLING = {"win", "ban", "forbid"}
HELPED_DENIAL = re.compile(r"\b(do|does|did)(?: not|n['’]t) (\w+ly )?([a-z]+)\b")
DENIALS = {
    r"\b(is|are|was|were|has|have|had|could|would|should|may)(?: not|n['’]t)\b": r"\1",
    r"\bcan(?: ?not|['’]t)\b": "can",
    r"\b(?:will not|won['’]t)\b": "will",
    r"\b(?:never|only|solely|exclusively|no longer) ": "",
    r"\bno (?=\w+s\b)": "",
    r"\bno other\b": "another",
    r"\bno (?=[aeio])(?!other)": "an ",
    r"\bno (?=[^aeio])": "a ",
    # The gate lets a new denial through only if the evidence makes it too.
    r"\b(is|are|was|were|will)\b(?! not|n['’]t)": r"\1 not",
    r"\bcan\b(?! not|['’]t)": "cannot",
}


def forms(verb: str) -> list[str]:
    """Plain, -s, -ing, past and participle."""
    stem = verb + verb[-1] if verb in DOUBLING else verb.removesuffix("e")
    is_consonant_y = bool(re.search("[^aeiou]y$", verb))
    third = (
        verb[:-1] + "ies" if is_consonant_y else verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
    )
    past = IRREGULAR.get(verb, "").split() or [(verb[:-1] + "i" if is_consonant_y else stem) + "ed"] * 2
    return [verb, "has" if verb == "have" else third, stem + "ing", *past]


def _opposites() -> dict[str, list[str]]:
    def pairs(table: str) -> list[tuple[str, str]]:
        sides = (entry.split("|") for entry in table.split())
        return [(one, other) for left, right in sides for one in left.split(",") for other in right.split(",")]

    inflected = [pair for one, other in pairs(VERBS) for pair in zip(forms(one), forms(other), strict=True)]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for one, other in [*inflected, *pairs(OTHERS), *((word, word[2:]) for word in NEGATED.split())]:
        found[one][other] = found[other][one] = None
    return {word: list(others) for word, others in found.items()}


OPPOSITES = _opposites()


def reversals(claim: str) -> Iterator[str]:
    """The claim with one word turned to its opposite, a denial put in or taken out, or without its "only"."""
    for word in tokens(claim):
        if word.text.islower() or not word.span.start:  # "North" and "First" inside a sentence are parts of names
            yield from (substitute(claim, word.span, other) for other in OPPOSITES.get(word.key, ()))
    for pattern, replacement in DENIALS.items():
        yield from (claim[: m.start()] + m.expand(replacement) + claim[m.end() :] for m in re.finditer(pattern, claim))
    for match in HELPED_DENIAL.finditer(claim):
        helper, adverb, verb = match.groups("")
        # An irregular past is left to the editor: "did not go" is no "goed".
        if helper != "did" or verb in IRREGULAR or verb.endswith(("ate", "ize", "ise", "ce", "ect", "ort", "ase")):
            form = forms(verb)[{"do": 0, "does": 1, "did": 3}[helper]]
            yield claim[: match.start()] + adverb + form + claim[match.end() :]
