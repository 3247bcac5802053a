"""The figures and years in a text, each as the range of values that it allows."""

import re
from math import inf
from typing import NamedTuple

from factcheck.nlp.results import Span
from factcheck.nlp.words import MONTHS

YEAR, COUNT = "year", "count"
SPELLED = dict(
    zip(
        """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
        eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety""".split(),  # noqa: SIM905
        [*range(2, 21), *range(30, 100, 10)],
        strict=True,
    )
)
SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
# How each unit is written, what it measures, and its size. A longer spelling stands before one that it begins with.
UNITS = {
    r"%|per ?cent(?!age)": ("share", 1),
    r"square kilomet(?:re|er)s?|km2|km²|sq km": ("area", 1e6),
    r"square miles?|sq mi": ("area", 2_589_988),
    r"hectares?": ("area", 1e4),
    r"acres?": ("area", 4_046.86),
    r"km/h|kilomet(?:re|er)s per hour": ("speed", 1),
    r"mph|miles per hour": ("speed", 1.609344),
    r"kilomet(?:re|er)s?|km": ("length", 1_000),
    r"centimet(?:re|er)s?|cm": ("length", 0.01),
    r"millimet(?:re|er)s?|mm": ("length", 0.001),
    r"met(?:re|er)s?": ("length", 1),
    r"miles?": ("length", 1_609.344),
    r"feet|foot|ft": ("length", 0.3048),
    r"inch(?:es)?": ("length", 0.0254),
    r"kilograms?|kg": ("mass", 1),
    r"tonnes?": ("mass", 1_000),
    r"lbs?": ("mass", 0.453592),
    r"minutes?": ("time", 1 / 1_440),
    r"hours?": ("time", 1 / 24),
    r"days?": ("time", 1),
    r"weeks?": ("time", 7),
    r"months?": ("time", 365.25 / 12),
    r"years?": ("time", 365.25),
    r"decades?": ("time", 3_652.5),
    r"dollars?": ("$", 1),
    r"euros?": ("€", 1),
}
ABOVE = {"more than", "over", "above", "greater than", "in excess of", "after"}
BELOW = {"less than", "fewer than", "under", "below", "before", "prior to"}
FROM, UP_TO = {"at least", "no less than", "no fewer than"}, {"at most", "up to", "no more than"}
NEARLY, ABOUT = {"nearly", "almost"}, {"about", "around", "approximately", "roughly", "some", "an estimated"}
LEEWAY = 0.1  # of "about" and "nearly"
HEDGES = "|".join(sorted(ABOVE | BELOW | FROM | UP_TO | NEARLY | ABOUT, key=len, reverse=True))
QUANTITY = re.compile(
    rf"(?<![\w.,:/–-])(?:(?P<hedge>{HEDGES}) )?"
    r"(?:the (?P<decade>[12]\d\d0)['’]?s|the (?P<century>[12]?\d)(?:st|nd|rd|th) century|"
    rf"(?P<currency>[$£€])?(?P<number>[-−]?(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,15}})(?:\.\d{{1,9}})?|{'|'.join(SPELLED)})"
    rf"(?: ?(?P<scale>{'|'.join(SCALES)})\b)?(?: ?(?P<unit>{'|'.join(UNITS)}))?"
    r")(?![\w–-]|[.,:/]\d)",
    re.IGNORECASE,
)
MONTH = "|".join(MONTHS)
BEFORE_DAY, AFTER_DAY = re.compile(rf"(?:{MONTH})\s$"), re.compile(rf"\s(?:{MONTH})\b")


class Quantity(NamedTuple):
    span: Span
    kind: str  # YEAR, COUNT, a currency's sign, or what its unit measures
    low: float
    high: float
    is_hedged: bool  # a bound, an estimate or a period

    def allows(self, other: "Quantity") -> bool:
        """Whatever the other says. A plain figure is taken at its word, and a round one may stand for it."""
        low, high = (other.low, other.high) if other.is_hedged else [(other.low + other.high) / 2] * 2
        return self.kind == other.kind and self.low <= low and high <= self.high

    def excludes(self, other: "Quantity") -> bool:
        return self.kind == other.kind and (self.high <= other.low or other.high <= self.low) and not self.allows(other)


def quantities(text: str) -> list[Quantity]:
    """Not the day in a date, nor a number that is part of a name, a score or a range."""
    found = [
        _quantity(match)
        for match in QUANTITY.finditer(text)
        if _is_year(match) or not (BEFORE_DAY.search(text[: match.start()][-12:]) or AFTER_DAY.match(text, match.end()))
    ]
    return [quantity for quantity in found if quantity]


def _is_year(match: re.Match[str]) -> bool:
    is_bare = not (match["currency"] or match["scale"] or match["unit"])
    return not match["number"] or (is_bare and bool(re.fullmatch(r"1\d{3}|2[01]\d\d", match["number"])))


def _quantity(match: re.Match[str]) -> Quantity | None:
    hedge, span = (match["hedge"] or "").lower(), Span(*match.span())
    if _is_year(match):
        first, years = int(match["decade"] or match["number"] or 0), 10 if match["decade"] else 1
        if match["century"]:
            first, years = 100 * int(match["century"]) - 100, 101  # either way of counting
        low, high = first - 0.5, first + years - 0.5
        bounds = {"": (low, high), "after": (high, inf), "before": (-inf, low), "prior to": (-inf, low)}
        return Quantity(span, YEAR, *bounds[hedge], bool(hedge) or years > 1) if hedge in bounds else None
    if hedge in ("after", "before", "prior to"):  # "after 3 years" is no bound
        hedge, span = "", Span(match.end("hedge") + 1, span.end)
    written = match["number"].lower().replace(",", "").replace("−", "-")
    units = (unit for pattern, unit in UNITS.items() if re.fullmatch(pattern, match["unit"] or "", re.IGNORECASE))
    kind, size = next(units, (match["currency"] or COUNT, 1))
    size *= SCALES.get((match["scale"] or "").lower(), 1)
    value = (SPELLED.get(written) or float(written)) * size
    # A figure may have been rounded to its last digit, but never by much: "100" does not stand for 140.
    digit = (
        10.0 ** -len(written.partition(".")[2]) if "." in written else 10 ** (len(written) - len(written.rstrip("0")))
    )
    rounding, leeway, hair = min(digit * size / 2, abs(value) * LEEWAY / 2), abs(value) * LEEWAY, abs(value) * 1e-9
    ranges = [
        (ABOVE, (value + hair, inf)),
        (FROM, (value - hair, inf)),
        (BELOW, (-inf, value - hair)),
        (UP_TO, (-inf, value + hair)),
        (NEARLY, (value - leeway, value + hair)),
        (ABOUT, (value - leeway, value + leeway)),
    ]
    low, high = next((bounds for words, bounds in ranges if hedge in words), (value - rounding, value + rounding))
    return Quantity(span, kind, low, high, bool(hedge))
