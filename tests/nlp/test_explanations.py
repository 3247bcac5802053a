import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from factcheck.nlp.explanations import phrases
from factcheck.nlp.explanations.explaining import Line, explain
from factcheck.nlp.explanations.faithfulness import Source, follow
from factcheck.nlp.explanations.grammar import corrected
from factcheck.nlp.explanations.selecting import candidates, select
from factcheck.nlp.quotations import with_own_marks
from tests.support import jsonl, rows_of

CLAIM = "The new bridge cost the town $9 million."
RULING = [
    "A post on Facebook says that Wexcombe's new bridge cost the town $9 million.",
    "It has been shared widely.",
    "Is that right?",
    "We decided to look into it.",
    "The numbers",
    "But the council's accounts show that the bridge actually cost $4 million , including the road that leads to it.",
    "In fact, the accounts show that the whole bridge cost $4 million.",
    'The county paid half of the bill, and the town did not borrow "a single penny", Ana Reyes said in an email.',
    "The mayor enjoys sailing.",
]


@pytest.mark.parametrize(
    ("edited", "is_kept"),
    [
        ('Reyes said the bridge may not cost $4 million, and called it "a bargain".', True),
        ('Reyes said the old bridge may not cost $5 million, and called it "a bargain".', False),
        ('Reyes said the old bridge may not cost 4 million, and called it "a bargain".', False),
        ('Reyes said the old bridge may cost $4 million, and called it "a bargain".', False),
        ('Reyes said the old bridge does not cost $4 million, and called it "a bargain".', False),
        ('She said the old bridge may not cost $4 million, and called it "a bargain".', False),
        ('Reyes said the Mill bridge may not cost $4 million, and called it "a bargain".', False),
        ('The old bridge may not cost $4 million, and Reyes called it "a bargain".', False),
        ('Reyes said the old bridge may not cost $4 million, and called it "bargain".', False),
    ],
)
def test_an_edit_keeps_numbers_names_negation_hedges_speakers_and_quotations(edited, is_kept):
    text = 'Reyes said that the old bridge may not cost $4 million, and called it "a bargain".'
    assert Source(text, frozenset({"Reyes"})).is_kept_by(edited) == is_kept


@pytest.mark.parametrize(
    ("sentence", "phrase", "may_go"),
    [
        ("The mayor, who sails at weekends, opened the bridge.", ", who sails at weekends,", True),
        ("It should be noted that the bridge is open.", "It should be noted that ", True),
        ("What the records say The bridge is open.", "What the records say", True),
        ("The council closed the old bridge during the storm.", "during the storm", True),
        ("The council never closed the old bridge during the storm.", "during the storm", False),
        ("It asked the pupils joining the trip to wear a scarf.", "joining the trip to wear a scarf", False),
        ("It asked the pupils joining the trip to wear a scarf.", "to wear a scarf", False),
        ("They were living there illegally, she said.", "illegally", False),
    ],
)
def test_only_a_phrase_that_narrows_nothing_may_go(sentence, phrase, may_go):
    assert (phrase in [span.of(sentence) for span in phrases.removable(sentence)]) == may_go


def test_phrases_move_and_clauses_part_only_where_the_meaning_stays():
    assert phrases.reorderings("In 2019, the bridge was closed.") == ["the bridge was closed in 2019."]
    assert phrases.reorderings("In 2019, she said the bridge was closed.") == []
    assert list(phrases.splittings("The bridge is open, but the road is shut.")) == [
        "The bridge is open. But the road is shut."
    ]
    assert not list(phrases.splittings("The bridge is open, but the road is shut, she said."))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (", the  the bridge ( see above ) is a old one ,", "The bridge (see above) is an old one."),
        ("See Figure 2 on example.org The bridge is open", "The bridge is open."),
        ("iPhones cost 1,000 dollars, or .5% more, in the U.S.", None),
        ('It was a unanimous vote for "an hour ... or so."', None),
    ],
)
def test_grammar_is_mended_and_sound_text_is_left(before, after):
    assert corrected(before) == (after or before)


def test_each_sentence_of_a_long_quotation_is_marked_as_one():
    sentences = ['She said: "It is safe.', "We checked.", 'Twice."', 'The span is 40" wide.']
    assert with_own_marks(sentences) == ['She said: "It is safe."', '"We checked."', '"Twice."', sentences[3]]


def test_headings_blanks_repeats_and_the_claim_itself_are_passed_over():
    sentences = ["The numbers", "", "The council lists several faults.", "It is shut.", "It is shut.", f'"{CLAIM}"']
    assert candidates(CLAIM, sentences) == [2, 3]
    assert candidates(CLAIM, [" ", "No evidence."]) == [1]
    assert candidates(CLAIM, ["a " * 50_000, "The numbers"]) == [0]  # at once: chunking it would take minutes


@pytest.mark.slow
def test_the_reasons_are_selected_merged_and_shortened(pipeline):
    models = pipeline.models
    assert select(CLAIM, RULING, models, "lead", most=2) == [0, 1]
    notes = [*RULING[5:8], "The old bridge, which stood further down the river, was pulled down in 2019."]
    lines = explain(CLAIM, notes, models, steps=16)
    assert sorted(sorted(line.sources) for line in lines) == [[0, 1], [2], [3]]
    text = " ".join(line.text for line in lines)
    assert 40 <= len(text.split()) < 0.85 * len(" ".join(notes).split())
    assert all(kept in text for kept in ("$4 million", "2019", "Ana Reyes", 'not borrow "a single penny"'))
    assert explain(CLAIM, notes[1:2], models) == [Line(notes[1], (0,))]
    assert explain(CLAIM, [], models) == []


@pytest.mark.slow
def test_an_edit_that_does_not_follow_is_refused(pipeline):
    source = "The county paid the town for the bridge."
    edits = [(source, "The county paid the town."), (source, "The county sued the town.")]
    assert follow(edits, pipeline.models) == [True, False]


@pytest.mark.slow
def test_the_command_takes_a_list_or_running_text(tmp_path, capsys):
    rows = [{"id": "007", "claim": CLAIM, "ruling": RULING}, {"claim": CLAIM}, {"claim": CLAIM, "ruling": "It is. So."}]
    (tmp_path / "in.jsonl").write_text(jsonl(rows))
    with pytest.raises(CommandError, match="Rows not explained: 1"):
        call_command("explain", tmp_path / "in.jsonl", "--output", tmp_path / "out", "--sentences", 3, "--steps", 0)
    first, third = rows_of((tmp_path / "out").read_bytes())
    assert (first["id"], first["sentences"], third["id"], third["explanation"]) == ("007", [5, 6, 7], "3", "It is.")
    assert "$4 million, including" in first["explanation"]
    assert "line 2: the ruling is missing" in capsys.readouterr().err


@pytest.mark.slow
def test_a_trained_selector_follows_its_annotators(pipeline, tmp_path, monkeypatch):
    ruling = RULING[:4]
    rows = [{"claim": f"It cost {n} million.", "ruling": ruling, "annotated_evidence": [2]} for n in range(10)]
    (tmp_path / "in.jsonl").write_text(jsonl(rows))
    call_command("train", "selector", "--from", tmp_path / "in.jsonl", "--output", tmp_path)
    assert json.loads((tmp_path / "selector.json").read_text())["furniture"] > 0
    monkeypatch.setattr(pipeline.models, "names", replace(pipeline.models.names, selector=str(tmp_path)))
    assert (
        select(CLAIM, ruling, pipeline.models, most=1)
        == [2]
        != select(CLAIM, ruling, pipeline.models, "unsupervised", 1)
    )
