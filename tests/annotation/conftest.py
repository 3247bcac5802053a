from itertools import count

import pytest

from factcheck.evidence import building, corpora
from factcheck.nlp.quality.examples import is_held_out
from tests.labelling import answer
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
        return answer(seat, "questions", value=value, **details)

    return rate_next


@pytest.fixture
def cleo(seat_for):
    return seat_for("cleo", "annotator")


@pytest.fixture
def add_corpus(project):
    def add(*documents, name="news"):
        corpus = corpora.create(project, name=name, dense="off", unit="paragraph", by=None)
        with building.changing(corpus, building.quietly) as writer:
            for passages in documents:
                writer.put(passages)
        return corpus

    return add
