"""Where a project's claims are looked up: its corpora and, once an admin allows it, Wikipedia."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.evidence.library import Library
from factcheck.evidence.models import Sources
from factcheck.formats.limits import MAX_EVIDENCE_CHARS
from factcheck.formats.pointers import Pointer
from factcheck.formats.problems import quote
from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.sources import Source

if TYPE_CHECKING:
    from factcheck.evidence.index import Index


def switches(project: Project) -> Sources:
    """Unsaved, with everything off, until an admin has chosen."""
    return Sources.objects.filter(project=project).first() or Sources(project=project)


def has_chosen(project: Project) -> bool:
    return Sources.objects.filter(project=project).exists()


def decline(seat: Seat) -> None:
    """Answer the offer of Wikipedia, without undoing what a colleague chose meanwhile."""
    Sources.objects.get_or_create(project=seat.project)


@transaction.atomic
def set_switches(seat: Seat, *, wikipedia: bool, wikipedia_language: str, contact: str, allow_links: bool) -> Sources:
    from factcheck.evidence.web.wikipedia import LANGUAGE

    if not LANGUAGE.fullmatch(wikipedia_language):
        raise Refusal("Wikipedia's language must be the start of its address, such as en or cs.")
    if wikipedia and not _is_contact(contact):
        raise Refusal("Wikipedia needs a way to reach you: give an email address or a web address.")
    chosen = Sources(
        project=seat.project,
        wikipedia=wikipedia,
        wikipedia_language=wikipedia_language,
        contact=contact,
        allow_links=allow_links,
    )
    chosen.save()
    audit.record("set the outside sources", by=seat.user, project=seat.project, detail=str(chosen))
    return chosen


def has_any(project: Project) -> bool:
    return project.corpora.exists() or switches(project).wikipedia


def indexes(project: Project) -> list["Index"]:
    return [corpus.open() for corpus in project.corpora.all()]


def outside(project: Project) -> list[Source]:
    from factcheck.evidence.web.wikipedia import Wikipedia  # its libraries would slow the start of every import

    chosen = switches(project)
    return [Wikipedia(chosen.wikipedia_language, chosen.contact, settings.WIKIPEDIA_API)] if chosen.wikipedia else []


def resolve(pointers: Iterable[Pointer], corpora: Sequence["Index"]) -> tuple[Passage, ...]:
    """The cited passages, each from the first corpus that has its page. All must be there."""
    found: list[Passage] = []
    library = Library(corpora)
    for page, line in pointers:
        if not (cited := library.cited(page, line)):
            what = quote(page) if line is None else f"line {line} of {quote(page)}"
            raise Refusal(
                f"The claim cites {what}, which no corpus holds. Add that corpus, with sentences as its unit."
            )
        found += cited
    if sum(len(passage.text) for passage in found) > MAX_EVIDENCE_CHARS:
        raise Refusal(f"What the claim cites is longer than the limit of {MAX_EVIDENCE_CHARS:,} characters.")
    return tuple(dict.fromkeys(found))


def _is_contact(text: str) -> bool:
    """It goes into a header, so it must be plain."""
    try:
        (URLValidator(["http", "https"]) if "://" in text else validate_email)(text)
    except ValidationError:
        return False
    return text.isascii() and text.isprintable()
