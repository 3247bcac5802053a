import bz2
import datetime
import gzip
import io
import json
import zipfile
from decimal import Decimal
from uuid import UUID

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.formats import parquet
from factcheck.formats.documents import Document, archives
from factcheck.formats.documents.document import LONGEST_PARAGRAPH
from factcheck.formats.problems import BadFile, Problem
from factcheck.nlp.inputs import Passage
from tests.support import jsonl

DAY = datetime.date(2024, 3, 14)
FEVER = jsonl(
    [
        {"id": "", "text": "", "lines": ""},
        {
            "id": "Rene\u0301_Roy_-LRB-builder-RRB-",
            "text": "unused",
            "lines": "0\tRene\u0301 Roy -LRB- born 1901 -RRB- was a builder .\tbuilder\tConstruction\n"
            "1\tHe lived in St. Ives .\nstray words\n2\t\n3\tHe built Mill Bridge .\tMill Bridge\tMill Bridge\n4\t",
        },
        {"id": "Empty", "text": "", "lines": "0\t"},
    ]
)
ARTICLE = {"id": "007", "headline": "Rents", "body": "Rents fell. Few moved.\n\nFares rose.", "outlet": "The Courier"}
READ_ARTICLE = Document("007", "Rents", None, "The Courier", DAY, ("Rents fell. Few moved.", "Fares rose."))
ARTICLES_CSV = (
    'ID;Headline;Body;Outlet;Published\r\n007;Rents;"Rents fell. Few moved.\r\nFares rose.";The Courier;14.3.2024'
)


def as_parquet(rows, **options):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file := io.BytesIO(), **options)
    return file.getvalue()


def numbered(document, unit, language="en"):
    return [(passage.line, passage.text) for passage in document.passages(unit, language)]


def test_fever_pages_keep_their_line_numbers_and_lose_their_links(documents):
    (page,) = documents(FEVER, "wiki-001.jsonl")
    first = "Ren\u00e9 Roy (born 1901) was a builder."
    assert page.passages("sentence", "en")[0] == Passage(first, "René Roy (builder)", "René_Roy_-LRB-builder-RRB-", 0)
    assert numbered(page, "sentence")[1:] == [(1, "He lived in St. Ives."), (3, "He built Mill Bridge.")]
    assert numbered(page, "paragraph") == [(0, f"{first} He lived in St. Ives."), (3, "He built Mill Bridge.")]


def test_a_fever_page_under_both_spellings_of_its_accent_loses_no_line(documents):
    parts = [("Rene\u0301", "0\tHe built ."), ("Ren\u00e9", "7\tHe died ."), ("Ren\u00e9", "0\tHe sang .")]
    _, whole, rewritten = documents(jsonl({"id": name, "text": "", "lines": lines} for name, lines in parts), "a.jsonl")
    assert whole.lines == ((0, "He built."), (7, "He died."))
    assert rewritten.lines == ((0, "He sang."),)


def test_wikiextractor(documents):
    rows = [
        {"id": "12", "url": "https://cs.wikipedia.org/wiki?curid=12", "title": "Most", "text": text}
        for text in ("Most\n\nOtevřel se 5. ledna. Staví ho A&amp;B.\nJe z oceli.", "")
    ]
    (page,) = documents(bz2.compress(jsonl(rows).encode()), "wiki_00.bz2")
    assert (page.id, page.title, page.publisher) == ("12", "Most", "Wikipedia")
    assert numbered(page, "sentence", "cs") == [(0, "Otevřel se 5. ledna."), (1, "Staví ho A&B."), (2, "Je z oceli.")]


def test_scifact_sentences_are_not_split_again(documents):
    rows = [{"doc_id": 7, "title": "Mice", "abstract": ["One. Two.", " ", "Three."]}, {"doc_id": 8, "abstract": []}]
    (paper,) = documents(jsonl(rows), "corpus.jsonl")
    assert (paper.id, numbered(paper, "sentence")) == ("7", [(0, "One. Two."), (2, "Three.")])


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (jsonl([{**ARTICLE, "published_at": "2024-03-14T09:00:00Z"}]), "a.jsonl"),
        (json.dumps({"articles": [{**ARTICLE, "date": "14 March 2024", "outlet": {"name": "The Courier"}}]}), "a.json"),
        (ARTICLES_CSV, "a.csv"),
        (ARTICLES_CSV.encode("utf-16"), "a.txt"),
        (gzip.compress(ARTICLES_CSV.encode()), "a.csv.gz"),
        (as_parquet([{**ARTICLE, "date": datetime.datetime(2024, 3, 14, 9), "picture": b"\xff"}]), "a.parquet"),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_articles_in_each_format(documents, content, name):
    assert documents(content, name) == [READ_ARTICLE]


def test_articles_in_a_workbook(documents, workbook):
    assert documents(workbook([[*ARTICLE, "date"], [*ARTICLE.values(), DAY]]), "a.xlsx") == [READ_ARTICLE]


def test_an_article_with_no_id_goes_by_its_link_or_its_content(documents):
    linked, one, same, other = documents(
        "title,text,url\nA,One.,https://example.org/a\nB,One.,\nB,One.,\nB,Two.,", "a.csv"
    )
    assert linked.id == "https://example.org/a"
    assert one.id == same.id != other.id


def test_a_bad_row_costs_only_itself(documents):
    rows = [{"text": "a\0b"}, {"title": "No text"}, {"text": "A.", "date": "soon"}]
    rows += [{"id": "A", "text": "A.", "lines": "one\tA."}, {"text": "Rents fell."}]
    *problems, good = documents(jsonl(rows), "a.jsonl")
    assert [problem.line for problem in problems] == [1, 2, 3, 4]
    assert good.paragraphs == ("Rents fell.",)


def test_the_order_of_day_and_month_comes_from_the_whole_file(documents):
    first, _ = documents("text,date\nA.,01/02/2024\nB.,25/12/2024", "a.csv")
    assert first.date == datetime.date(2024, 2, 1)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["Rents fell. ", "word " * 200, "x" * 800, "Dr. Roy", "🚀 ", "ليلة؟ "]), min_size=1))
def test_cutting_loses_no_character_and_bounds_each_passage(parts):
    text = "".join(parts).strip()
    for unit in "sentence", "paragraph":
        lines, texts = zip(*numbered(Document("a", paragraphs=(text,)), unit), strict=True)
        assert "".join(texts).replace(" ", "") == text.replace(" ", "")
        assert max(map(len, texts)) <= LONGEST_PARAGRAPH
        assert lines == tuple(range(len(lines)))


def test_an_archive_names_the_member_that_is_wrong_and_goes_on(documents, zipped):
    members = {
        "license.html": "<html><p>A licence.</p></html>",
        "__MACOSX/._wiki-001.jsonl": b"\0\5",
        "pages/wiki-001.jsonl": FEVER + "{broken\n",
        "inner.zip": zipped({"a.txt": "A."}),
        "photo.jpg": b"\xff\xd8\xff",
        "notes/cafe\u0301.txt": "It shut.",
    }
    page, *problems, note = documents(zipped(members), "wiki-pages.zip")
    assert page == documents(FEVER, "a.jsonl")[0]
    assert [str(problem).split(":")[0] for problem in problems] == [
        "'pages/wiki-001.jsonl', line 4",
        "'inner.zip'",
        "'photo.jpg'",
    ]
    assert note == Document("notes/caf\u00e9.txt", "caf\u00e9", paragraphs=("It shut.",))


def test_a_damaged_member_gives_no_documents(documents, zipped):
    content = zipped({"a.jsonl": FEVER}, zipfile.ZIP_STORED).replace(b"1901", b"1991")
    (problem,) = documents(content, "a.zip")
    assert "damaged" in problem.reason


@pytest.mark.parametrize("kind", ["zip", "gzip", "bzip2"])
def test_a_file_that_unpacks_to_far_too_much(documents, zipped, monkeypatch, kind):
    monkeypatch.setattr(archives, "ALWAYS_ALLOWED_BYTES", 1_000)
    pack = {"zip": lambda content: zipped({"a.txt": content}), "gzip": gzip.compress, "bzip2": bz2.compress}[kind]
    with pytest.raises(BadFile, match="100 times its size"):
        documents(pack(b"Rents fell. " * 50_000), "a")


@pytest.mark.parametrize("key", [b"7", Decimal(7), UUID(int=7)])
def test_parquet_as_other_programs_write_it(documents, key):
    (read,) = documents(as_parquet([{"ID": key, "Body": "Café".encode(), "title": float("nan")}]), "a.parquet")
    assert read == Document("7" if key == b"7" else str(key), "", paragraphs=("Café",))


def test_parquet_that_cannot_be_read(documents, read, monkeypatch):
    with pytest.raises(BadFile, match="only for corpora"):
        read(as_parquet([{"claim": "Rents fell."}]))
    rows = [{"text": f"Rents fell by {number}."} for number in range(4)]
    content = as_parquet(rows, row_group_size=2, compression="none")
    damaged, *rest = documents(content[:5] + b"\xff" * 20 + content[25:], "a.parquet")
    assert (damaged.line, len(rest)) == (1, 2)
    assert "rows 1 to 2" in damaged.reason
    with pytest.raises(BadFile, match="no text column"):
        documents(as_parquet([{"name": "Ana"}]), "a.parquet")
    monkeypatch.setattr(parquet, "MAX_ROW_GROUP_BYTES", 10)
    with pytest.raises(BadFile, match="row_group_size"):
        documents(content, "a.parquet")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_damage_anywhere_is_reported_and_crashes_nothing(documents, zipped, data):
    files = [FEVER.encode(), zipped({"a.jsonl": FEVER}), gzip.compress(FEVER.encode(), mtime=0), as_parquet([ARTICLE])]
    content = files[data.draw(st.integers(0, len(files) - 1))]
    start = data.draw(st.integers(0, len(content)))
    content = (
        content[:start] + data.draw(st.binary(max_size=3)) + content[start + data.draw(st.sampled_from([1, 999])) :]
    )
    try:
        assert all(isinstance(item, Document | Problem) for item in documents(content, "a"))
    except BadFile as error:
        assert str(error).isprintable()  # noqa: PT017
