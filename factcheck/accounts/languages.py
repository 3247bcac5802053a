"""The languages that a project can work in."""

from django.conf.locale import LANG_INFO

# Those that text can be told to be in. The identifier calls Bokmål "no".
UNRECOGNISED = {"ia", "io", "nb", "os"}
LANGUAGES = {"zh": "Chinese"} | {
    code: str(info["name"]) for code, info in LANG_INFO.items() if len(code) == 2 and code not in UNRECOGNISED
}
CHOICES = sorted(LANGUAGES.items(), key=lambda pair: pair[1])


def choices() -> list[tuple[str, str]]:
    """A function, so that the list stays out of the migrations."""
    return CHOICES


def name_of(code: str) -> str:
    return LANGUAGES.get(code, code)
