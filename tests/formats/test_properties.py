import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.formats.passages import passage_from_record, passage_record
from factcheck.formats.problems import BadFile, Problem
from factcheck.nlp.inputs import Passage

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1).map(str.strip).filter(bool)
claim_lists = st.lists(texts, min_size=1, max_size=4)
FRAGMENTS = ["claim", "evidence", "date", '"claim":', '{"claim": "a"}', "sep=", "1/2/24", *'[]{}",;\t\r\n \\\0é1']


@quick
@given(claim_lists, st.booleans())
def test_json_lines_keep_any_claim(read, claims, escaped):
    content = "\n".join(json.dumps({"claim": claim}, ensure_ascii=escaped) for claim in claims)
    assert [row.claim for row in read(content, "a.jsonl")] == claims


@quick
@given(claim_lists, st.sampled_from(",;\t|"))
def test_csv_keeps_any_claim(read, claims, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "claim"), *enumerate(claims)])
    assert [row.claim for row in read(file.getvalue())] == claims


@quick
@given(st.builds(Passage, texts, title=..., page=..., line=..., url=..., publisher=..., date=...))
def test_a_passage_survives_json(passage):
    assert passage_from_record(json.loads(json.dumps(passage_record(passage)))) == passage


@settings(quick, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.sampled_from(["a.csv", "a.json", "a"]))
def test_any_file_gives_rows_in_order_or_a_refusal(read, content, name):
    try:
        rows = read(content, name)
    except BadFile:
        return
    assert [row.line for row in rows] == sorted(row.line for row in rows)
    assert all(row.reason if isinstance(row, Problem) else row.claim for row in rows)
