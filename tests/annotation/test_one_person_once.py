"""Nobody is paired with themself, whichever way their label comes a second time."""

import pytest

from annotation.campaign import sending
from annotation.labelling.statistics import agreement_of
from annotation.tasks import WORK
from tests.labelling import BUILT, NO, YES, export, import_labels, take


def vote(name, label=YES):
    return [{"id": 1, "claim": "It is Portuguese.", "annotator": name, "label": label, "evidence": [[BUILT.text]]}]


def pairs(project):
    return [part.names for part in agreement_of(project, "claims").by_pair]


def label_here(seat):
    held = take(seat)
    key = WORK["claims"].shown(held.item_id, seat.user)["passages"][0]["key"]
    return lambda: WORK["claims"].answer(seat, held, turn=held.turn, value=YES, evidence=[[key]])


@pytest.fixture
def kim(seat_for, admin):
    """With a claim to label, which Lee labelled elsewhere."""
    sending.send_file(admin, import_labels(admin.project, vote("lee", NO)))
    return seat_for("Kim", "annotator")


def test_an_export_that_comes_back_adds_no_label(project, kim):
    label_here(kim)()
    file = import_labels(project, export(project, "labels"))
    assert (file.added, file.skipped, pairs(project)) == (0, 2, [("Kim", "lee")])


def test_a_file_does_not_repeat_a_label_given_here(project, kim):
    label_here(kim)()
    file = import_labels(project, vote("KIM") + vote("max"))
    assert (file.added, file.skipped) == (1, 1)
    assert pairs(project) == [("Kim", "lee"), ("Kim", "max"), ("lee", "max")]


def test_nobody_is_handed_a_claim_that_they_labelled_elsewhere(kim, seat_for):
    assert take(seat_for("Lee", "annotator")) is None
    assert take(kim)


def test_a_label_that_was_imported_while_its_author_held_the_claim_counts_once(project, kim):
    submit = label_here(kim)
    import_labels(project, vote("kim"))
    submit()
    assert pairs(project) == [("kim", "lee")]
