import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.nlp.articles import reading
from factcheck.nlp.articles.citing import SourceSentences
from factcheck.nlp.articles.mapping import carry_back
from factcheck.nlp.articles.splitting import split
from factcheck.nlp.articles.standalone import plain
from factcheck.nlp.edits import apply_edits
from factcheck.nlp.inputs import Passage
from tests.support import quick

PIECES = ["She", "rose", "5%", "🚀", "الأسعار", "é", ".", ",", "**", "[1]", " ", " ", "\r\n", "\n\n", "- ", "Q: ", '"']
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bridge reopens\nIt cost £4m. Nobody came.", ["Bridge reopens", "It cost £4m.", "Nobody came."]),
        ("🚀 Prices\r\nrose 5%.\r\n\r\nWages fell.", ["🚀 Prices\r\nrose 5%.", "Wages fell."]),
        (
            "## Facts\n1. It is **tall**.[1] It is old.\n- a list item",
            ["Facts", "It is **tall**.", "It is old.", "a list item"],
        ),
        ('It is "tall."[2] Good.', ['It is "tall."', "Good."]),
        ("ارتفعت الأسعار. هل هذا صحيح؟ نعم", ["ارتفعت الأسعار.", "هل هذا صحيح؟", "نعم"]),
        ("word " * 13 + "in\nLondon.", ["word " * 13 + "in\nLondon."]),
        ("12\n\n---\n", []),
    ],
)
def test_splitting(text, expected):
    assert [span.of(text) for span, _ in split(text)] == expected


def test_only_a_transcript_has_speakers():
    text = "[00:01] ANA REYES: Taxes fell. Jobs grew.\nHost: Did they?\n\nANA REYES: Yes."
    assert [(span.of(text), speaker) for span, speaker in split(text)] == [
        ("Taxes fell.", "Ana Reyes"),
        ("Jobs grew.", "Ana Reyes"),
        ("Did they?", "Host"),
        ("Yes.", "Ana Reyes"),
    ]
    text = "Note: it rained.\n\nStar Wars: A New Hope came out in 1977."
    assert split(text) == [((0, 16), ""), ((18, len(text)), "")]


@quick
@given(texts)
def test_sentences_are_in_order_and_apart(text):
    spans = [span for span, _ in split(text)]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(span.of(text) == span.of(text).strip() != "" for span in spans)


@pytest.mark.parametrize(
    ("sentence", "claim", "correction", "expected"),
    [
        (
            "She was born in 1970.",
            "Ana Reyes was born in 1970.",
            "Ana Reyes was born in 1972.",
            "She was born in 1972.",
        ),
        ("She won.", "Ana Reyes won.", "Eva Reyes won.", "Eva Reyes won."),
        ("Her dog is 5.", "Ana's dog is 5.", "Ana's cat is 6.", "Her cat is 6."),
        ("She is tall.", "Ana Reyes is tall.", "Ana Reyes is not tall.", "She is not tall."),
        ("She never won.", "Ana Reyes never won.", "Ana Reyes won.", "She won."),
        ("🚀 Prices\r\nrose 5%", "🚀 Prices rose 5%", "🚀 Prices rose 7%", "🚀 Prices\r\nrose 7%"),
        ("It has\r\n**5** legs.", "It has 5 legs.", "It has 6 legs.", "It has\r\n**6** legs."),
        ("**She** won in 1970[2].", "Ana won in 1970.", "Eva won in 1971.", "**Eva** won in 1971[2]."),
        ("In **May** 1970.", "In May 1970.", "In June 1971.", "In **June** 1971."),
        ("It is **very** old.", "It is very old.", "It is new.", "It is **new**."),
        ("ارتفعت\r\nالأسعار ٥٪ أمس", "ارتفعت الأسعار ٥٪ أمس", "ارتفعت الأسعار ٥٪ اليوم", "ارتفعت\r\nالأسعار ٥٪ اليوم"),
        ("Sadly, it fell 5%, he said.", "Rent fell 5%", "Rent fell 7%", "Sadly, it fell 7%, he said."),
    ],
)
def test_a_correction_lands_on_the_right_characters(sentence, claim, correction, expected):
    assert apply_edits(sentence, carry_back(sentence, claim, correction)) == expected


@quick
@given(texts, texts, texts)
def test_edits_are_in_order_and_exact_where_nothing_was_reworded(sentence, claim, correction):
    edges = [edge for span, _ in carry_back(sentence, claim, correction) for edge in span]
    assert [0, *edges, len(sentence)] == sorted([0, *edges, len(sentence)])
    assert apply_edits(claim, carry_back(claim, claim, correction)) == correction
    assert carry_back(sentence, claim, claim) == []


@quick
@given(texts, texts)
def test_all_else_stays_as_it_was(before, after):
    sentence = f"{before} in 1970 {after}"
    claim = plain(sentence).replace("She", "Ana Reyes")
    edits = carry_back(sentence, claim, claim.replace("1970", "1984"))
    assert apply_edits(sentence, edits) == sentence.replace("1970", "1984")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Maria Okoro runs the port. She was born in 1970.", "Maria Okoro was born in 1970."),
        ("Maria Okoro spoke. Okoro left. It rained. In 2019, her firm closed.", "In 2019, Maria Okoro's firm closed."),
        ("The Eiffel Tower is in Paris. It was built in 1889.", "The Eiffel Tower was built in 1889."),
        ("ANA REYES: I voted for it in 2019.", "Ana Reyes voted for it in 2019."),
        ("Maria Okoro met Jane Smith. She was born in 1970.", None),
        ("Maria Okoro has a sister. She was born in 1970.", None),
        ("A lawyer for John Smith spoke. He was born in 1970.", None),
        ("The court fined John Smith. He was born in 1970.", None),
        ("Mr John Smith spoke. She was born in 1970.", None),
        ("Maria Okoro spoke. She thanked Okoro twice.", None),
        ("Apple released the iPhone. It sold well.", None),
        ("The Eiffel Tower is in Paris. It is hard to say why.", None),
        ("ANA REYES: I have two jobs.", None),
    ],
)
def test_a_name_is_put_in_only_where_there_is_no_doubt(pipeline, text, expected):
    rated, wording = reading.read(text, pipeline.models)[-1]
    assert (wording.text, bool(wording.unclear)) == (expected or rated.text, not expected)


@pytest.mark.slow
def test_facts_are_told_from_the_rest(pipeline):
    facts = ["Unemployment rose to 7% last year.", "The singer died at his home in Leeds on Monday."]
    rest = ["I think we should all try harder.", "Did 500 people die in 2019?", "Thanks for reading!"]
    rated = reading.rate(" ".join(facts + rest), pipeline.models)
    assert [one.text for one in rated if one.is_check_worthy] == facts


@pytest.mark.slow
def test_a_cited_pronoun_brings_its_name_and_silence_cites_nothing(pipeline):
    lines = ["The port is busy.", "Maria Okoro runs the ferry.", "She was born in Leeds.", "Tickets cost two pounds."]
    sources = SourceSentences(list(map(Passage, lines)))
    assert sources.cite("Maria Okoro was born in York.", pipeline.models)[0].text == " ".join(lines[1:3])
    assert sources.cite("A whale weighs two hundred tonnes.", pipeline.models) == ()
    assert sources.cite('"The ferry loses money every single winter," said Maria Okoro.', pipeline.models) == ()
