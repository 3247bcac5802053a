from io import BytesIO

import pytest

from factcheck.formats.language_links import page_name, read_links, title_of


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "source\ttarget\nMill_-LRB-river-RRB-\tMühle_(Fluss)\nPond\t\n"),
        ("a.csv", "\ufeffDE;EN\r\nMu\u0308hle (Fluss)#Lauf;Mill (river)\r\n#N/A;Pond\r\n"),
        ("a.csv", "page_title,ll_lang,ll_title\nMill_(river),de,Mühle (Fluss)\nMill_(river),cs,Mlýn\nPond,de,\n"),
        ("a.json", '{"Mill (river)": "Mühle (Fluss)", "Pond": null}'),
        ("a.jsonl", '{"en": "Mill (river)", "de": "Mühle (Fluss)"}\n{"en": "Pond", "de": null}\n'),
    ],
)
def test_each_form_gives_the_same_links(name, content):
    assert list(read_links(BytesIO(content.encode()), name, "en", "de")) == [
        ("Mill (river)", "Mühle (Fluss)"),
        ("Pond", ""),
    ]


def test_a_file_for_another_language_is_not_taken_for_losses():
    (problem,) = read_links(BytesIO(b"en,fr\nPond,Mare\n"), "a.csv", "en", "de")
    assert 'a column "target" or "de"' in problem.reason


def test_page_names_are_fevers():
    assert page_name("Tides: A Life (film)") == "Tides-COLON-_A_Life_-LRB-film-RRB-"
    assert title_of("Tides-COLON-_A_Life_-LRB-film-RRB-") == "Tides: A Life (film)"
