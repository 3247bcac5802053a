"""A project's public name, its rating scale, and whether it wants a second pair of eyes."""

from collections.abc import Sequence

from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.claims.changes import checked_text
from factcheck.formats.limits import MAX_NAME_CHARS
from publishing.content import checked_url
from publishing.models import Outlet

SCALE = ["False", "Mostly false", "Half true", "Mostly true", "True"]
OTHER_RATINGS = ["Unproven"]
MOST_RATINGS = 20
LONGEST_RATING = 60


def outlet_of(project: Project) -> Outlet:
    """Unsaved, with the defaults, until an admin has chosen."""
    chosen = Outlet.objects.filter(project=project).first()
    return chosen or Outlet(project=project, name=project.name, scale=SCALE, other_ratings=OTHER_RATINGS)


@transaction.atomic
def change(
    seat: Seat, *, name: str, website: str, scale: Sequence[str], other_ratings: Sequence[str], needs_approval: bool
) -> Outlet:
    outlet = Outlet(
        project=seat.project,
        name=checked_text(name, "the publisher's name", MAX_NAME_CHARS),
        website=checked_url(website, "the website"),
        scale=_checked_ratings(scale),
        other_ratings=_checked_ratings(other_ratings),
        needs_approval=needs_approval,
    )
    if not outlet.name:
        raise Refusal("Give the name to publish under.")
    if len(outlet.scale) < 2 or len(outlet.ratings) > MOST_RATINGS:
        raise Refusal(f"A scale needs at least two ratings, and there can be {MOST_RATINGS} in all.")
    if len({rating.casefold() for rating in outlet.ratings}) < len(outlet.ratings):
        raise Refusal("Each rating can be listed only once.")
    outlet.save()
    detail = f"second approval {'on' if needs_approval else 'off'}; as {outlet}; {', '.join(outlet.ratings)}"
    audit.record("set the publishing rules", by=seat.user, project=seat.project, detail=detail)
    return outlet


def _checked_ratings(ratings: Sequence[str]) -> list[str]:
    return [checked_text(" ".join(rating.split()), "a rating", LONGEST_RATING) for rating in ratings if rating.strip()]
