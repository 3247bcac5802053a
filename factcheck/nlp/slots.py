"""The parts of a sentence that only their like can replace: a date, a figure, a nationality or a name."""

from enum import Enum, auto
from itertools import groupby

from factcheck.nlp.words import MONTHS, Token, tokens

NATIONALITIES = frozenset(
    """Afghan African Albanian Algerian American Angolan Argentine Argentinian Armenian Asian Australian Austrian
    Bangladeshi Belarusian Belgian Bolivian Bosnian Brazilian British Bulgarian Burmese Cambodian Cameroonian Canadian
    Chilean Chinese Colombian Congolese Croatian Cuban Cypriot Czech Danish Dominican Dutch Ecuadorian Egyptian Emirati
    English Estonian Ethiopian European Filipino Finnish French Georgian German Ghanaian Greek Guatemalan Haitian
    Honduran Hungarian Icelandic Indian Indonesian Iranian Iraqi Irish Israeli Italian Jamaican Japanese Jordanian
    Kazakh Kenyan Korean Kuwaiti Latvian Lebanese Liberian Libyan Lithuanian Malaysian Maltese Mexican Mongolian
    Moroccan Nepalese Nicaraguan Nigerian Norwegian Pakistani Palestinian Panamanian Paraguayan Peruvian Polish
    Portuguese Qatari Romanian Russian Rwandan Saudi Scottish Senegalese Serbian Singaporean Slovak Slovenian Somali
    Soviet Spanish Sudanese Swedish Swiss Syrian Taiwanese Tanzanian Thai Tunisian Turkish Ugandan Ukrainian Uruguayan
    Uzbek Venezuelan Vietnamese Welsh Yemeni Zambian Zimbabwean""".split()  # noqa: SIM905
)


class Kind(Enum):
    YEAR = auto()
    MONTH = auto()
    NUMBER = auto()
    ORDINAL = auto()
    NATIONALITY = auto()
    NAME = auto()
    WORD = auto()


def kind_of(word: Token) -> Kind | None:
    """A function word or a mark has none."""
    if word.text in MONTHS:
        return Kind.MONTH
    if word.text in NATIONALITIES:
        return Kind.NATIONALITY
    if word.number and word.key.endswith(("first", "nd", "rd", "th", "1st")) and word.key != "thousand":
        return Kind.ORDINAL
    if word.number:
        is_year = len(word.number) == 4 and word.key.removesuffix("s").isdecimal() and "1000" <= word.number < "2200"
        return Kind.YEAR if is_year else Kind.NUMBER
    if not word.is_content:
        return None
    return Kind.NAME if word.text[0].isupper() else Kind.WORD


def names(text: str) -> set[str]:
    """Neighbouring capitalised words make one, as in "Ada Lovelace"."""
    runs = (list(words) for kind, words in groupby(tokens(text), key=kind_of) if kind is Kind.NAME)
    return {text[words[0].span.start : words[-1].span.end] for words in runs}
