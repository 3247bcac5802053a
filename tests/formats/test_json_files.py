import io
import json

import pytest

from factcheck.formats import json_files, text
from factcheck.formats.claims import read_claims
from factcheck.formats.problems import BadFile


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ('[{"claim": "One"}, {"claim": "Two"}]', [1, 1]),
        ('[\n"One",\n"Two"\n]', [2, 3]),
        ('["One",\r\n]\r["Two"]\n```\n', [1, 3]),
        ('{"count": 2, "tags": ["x"], "data": [\n{"claim": "One"},\n{"claim": "Two"}\n]}', [2, 3]),
        ('{"claims": ["One", "Two"]}', [1, 1]),
        ('{\n  "claim": "One",\n  "evidence": [{"text": "x"}]\n}\n{\n  "claim": "Two"\n}\n', [1, 5]),
        ('{"Claim": "One", "date": NaN},\n\ufeff{"statement": "Two", "label": 1}\n', [1, 2]),
    ],
)
def test_shapes_of_json(read, content, lines):
    assert [(row.claim, row.line) for row in read(content, "a.json")] == list(zip(["One", "Two"], lines, strict=True))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (r'{"claim": "cut \ud83d"}', r"lone surrogate \ud83d"),
        (r'{"claim": "a\u0000b"}', "NUL"),
        (r'{"claim": "One", "evidence": [{"title": "\udc00", "text": "x"}]}', "lone surrogate"),
        (r'{"claim": "One", "evidence": {"\udc00": 1}}', r"\udc00"),
        ('{"claim": "One"', "not valid JSON at column 16"),
        ("a heading", "not valid JSON"),
        pytest.param('{"claim": ' + "[" * 100_000 + "}", "nested too deeply", id="deep"),
        ('{"note": "One"}', "the claim is missing"),
        ('{"claim": "One", "Claim": "Two"}', "two columns"),
        ("12", "not an object"),
        ("[1, 2]", "not an object"),
    ],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_line_costs_only_itself(read, line, reason, position):
    lines = ['{"claim": "Good"}'] * 2
    lines.insert(position, line)
    rows = read("\n".join(lines), "a.jsonl")
    problem = rows.pop(position)
    assert problem.line == position + 1
    assert reason.encode() in problem.reason.encode()
    assert [row.claim for row in rows] == ["Good", "Good"]


def test_strings_inside_a_broken_document_are_not_taken_for_claims(read):
    with pytest.raises(BadFile, match="line 1: not valid JSON"):
        read('// a note\n{\n "claim": "One",\n "evidence": [\n  "Two"\n ]\n}', "a.json")


def test_rows_that_share_a_line_are_counted(read):
    _, problem = read('[{"claim": "One"}, {"claim": ""}]', "a.json")
    assert str(problem) == "line 1: item 2: the claim is missing or empty"


def test_a_broken_document_names_the_line(read):
    with pytest.raises(BadFile, match="line 3: not valid JSON"):
        read('[\n{"claim": "One"},\n{"claim": "Tw', "a.json")


@pytest.fixture
def narrow_view(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 7)
    monkeypatch.setattr(json_files, "MAX_ROW_CHARS", 60)
    monkeypatch.setattr(json_files, "MAX_JSON_BYTES", 0)


@pytest.mark.parametrize(("indent", "lines"), [(None, [1] * 99), (2, list(range(2, 299, 3)))])
def test_a_list_of_any_length_is_read_a_part_at_a_time(read, narrow_view, indent, lines):
    claims = [f"Café {'🚀' * (n % 9)}{n}" for n in range(99)]
    content = json.dumps([{"claim": claim} for claim in claims], indent=indent, ensure_ascii=False)
    rows = read(content.replace("\n", "\r\n"), "a.json")
    assert [(row.claim, row.line) for row in rows] == list(zip(claims, lines, strict=True))


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        ('"Rents rose "5" percent"]', "line 1: not valid JSON at column 715"),
        ('"Cut short"', "line 1: not valid JSON at column 713"),
        ("", "line 1: not valid JSON at column 702"),
        ('\n"One"] x', "line 2: not valid JSON"),
        (f'"{"x" * 200}"]', "longer than the limit"),
    ],
)
def test_a_list_that_ends_badly_gives_no_row(narrow_view, end, reason):
    with pytest.raises(BadFile, match=reason):
        next(read_claims(io.BytesIO(("[" + '"One", ' * 100 + end).encode()), "a.json"))
