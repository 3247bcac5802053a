import pytest

from correction import reviews
from publishing import drafts, outlets, releases


@pytest.fixture
def reviewed(claim, reviewer):
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    return claim


@pytest.fixture
def write(reviewed, reviewer):
    """Save a finished draft on top of the latest, with these changes."""

    def save(claim=reviewed, seat=reviewer, **changes):
        last = drafts.latest(claim)
        needed = {} if last else {"rating": "False", "explanation": "It reopened two years later."}
        given = {**drafts.starting_point(claim, last), **needed, **changes}
        return drafts.save(claim, given, version=last.version if last else 0, seat=seat)

    return save


@pytest.fixture
def publish(write, reviewer):
    """Write and publish. Gives the public page's path."""

    def both(**changes):
        draft = write(**changes)
        releases.publish(draft.publication.claim, version=draft.version, seat=reviewer)
        return f"/public/newsroom/{draft.publication.key}/"

    return both


@pytest.fixture
def set_rules(admin):
    def change(**changes):
        usual = {"name": "The Courier", "website": "", "scale": outlets.SCALE, "other_ratings": outlets.OTHER_RATINGS}
        return outlets.change(admin, **{**usual, "needs_approval": False, **changes})

    return change
