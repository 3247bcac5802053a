from itertools import count

import pytest

from annotation.questions import labelling as questions
from factcheck.nlp.quality.examples import is_held_out
from tests.support import finish_check, offer_questions


@pytest.fixture
def anna(seat_for):
    return seat_for("anna", "annotator")


@pytest.fixture
def ben(seat_for):
    return seat_for("ben", "annotator")


@pytest.fixture
def add_item(add_claim):
    """A question to label, about a new claim that is held out or not, as asked."""
    texts = (f"Bridge {n} reopened in 2019." for n in count())

    def add(apart=False, **study):
        return offer_questions(finish_check(add_claim(next(t for t in texts if is_held_out(t) == apart))), **study)

    return add


@pytest.fixture
def rate():
    """Label whatever comes next."""

    def rate_next(seat, value="good", **details):
        held = questions.next_for(seat)
        return questions.rate(seat, held.item_id, turn=held.turn, value=value, **details)

    return rate_next
