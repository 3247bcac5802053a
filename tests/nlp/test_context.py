import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.nlp.cleaning import clean_passage, clean_text
from factcheck.nlp.context import LONGEST_SENTENCE, Context, sentences
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Span
from tests.support import quick


def test_tokenised_text_reads_as_prose():
    passage = clean_passage(
        Passage("`` Gull Point '' -LRB- 1999 -RRB- is Ann 's song , at $ 5 .", "Gull_Point_-LRB-song-RRB-")
    )
    assert passage.text == '"Gull Point" (1999) is Ann\'s song, at $5.'
    assert (passage.title, passage.page) == ("Gull Point (song)", "Gull_Point_-LRB-song-RRB-")


@pytest.mark.parametrize("text", ["Use snake_case  (really) -- or not.", "It rose .5% in 2020.\r\n\r\nQuoi ? Rien !"])
def test_ordinary_text_is_left_alone(text):
    assert clean_text(text) == text


def test_a_title_stands_once_before_its_sentences():
    passages = [
        Passage("It is old. It is long.", "Pier"),
        Passage("It is shut.", "Pier"),
        Passage("It is new.", "Lido"),
    ]
    assert Context.whole(passages).text == "Pier: It is old. It is long. It is shut. Lido: It is new."


def test_a_span_is_traced_to_its_passage():
    passages = [Passage("First one.", "A"), Passage("🚀 Prices\r\nrose.  They rose 5%", "B")]
    context = Context.whole(passages)
    index, span = context.locate(Span(len(context.text) - 2, len(context.text)))
    assert span.of(passages[index].text) == "5%"
    assert context.locate(Span(0, 1)) is None


@quick
@given(
    st.lists(
        st.sampled_from(["Dr. Who", "ran", ". ", "!", " ", "\r\n", "\u2028", "\u00a0", "🚀", "ش", '"', "(", "x" * 500]),
        max_size=25,
    )
)
def test_no_evidence_is_lost_between_sentences(parts):
    text = "".join(parts)
    pieces = [place.span.of(text) for place in sentences([Passage(text)])]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= LONGEST_SENTENCE for piece in pieces)
