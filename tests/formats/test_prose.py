"""Files that hold one piece of writing, read as a document and as a draft. Word's text is in test_word.py."""

import datetime
import io
import zlib

import docx
import numpy as np
import pypdfium2
import pytest

from factcheck.formats import prose
from factcheck.formats.documents import Document
from factcheck.formats.drafts import read_draft
from factcheck.formats.problems import BadFile
from factcheck.formats.prose import docx as word_reader
from factcheck.formats.prose import pdf
from factcheck.formats.prose.plain import paragraphs_of

LOCK = b"<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
DAY = datetime.date(2024, 3, 14)
MARKDOWN = """---
title: "Rents: a report"
date: 2024-03-14
publisher: The Courier
---
# Rents

Rents **fell** by [5%](https://example.org)
in May. ![A chart](chart.png)

| Year | Rent |
|---|---|
| 2023 | 900 |

```
print("not prose")
```
<div>Fares &amp; tolls rose.</div>
"""
PAGE = """<!doctype html><html><head><title>Rents fall | The Courier</title>
<meta property="og:site_name" content="The Courier"><link rel="canonical" href="https://example.org/rents">
<meta property="article:published_time" content="2024-03-14T09:00:00Z"></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><h1>Rents fall</h1><p>Rents <b>fell</b> by
5% on 2 May 2021.</p><script>track()</script><p>They cover 10<sup>6</sup> homes.</p></article>
<footer>We use cookies.</footer></body></html>"""


def draft(content, name):
    return read_draft(io.BytesIO(content.encode() if isinstance(content, str) else content), name)


def cues(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{text}\n\n" for n, text in enumerate(texts, 1))


def raised(text):
    return f") Tj /F 6 Tf 4 Ts ({text}) Tj /F 10 Tf 0 Ts ("


SCAN = ") Tj ET q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q BT ("


def pdf_of(*pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 600 800]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        drawing = zlib.compress(
            f"BT /F 10 Tf 14 TL 50 750 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode()
        )
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(drawing), drawing),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % item for item in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer <</Root 1 0 R>>\n%%EOF"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Rents.txt", "Rents.md"])
def test_a_typed_draft_keeps_every_character(encoding, name):
    text = "  🚀 Prices\r\nrose **5%**.\u2028Cafe\u0301\t\n\n\nANA RUIZ: ليلة\n"
    assert (draft(text.encode(encoding), name).title, draft(text.encode(encoding), name).text) == ("Rents", text)


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("A heading\nRents fell.\r\nFares rose.", ["A heading", "Rents fell.", "Fares rose."]),
        (
            "Rents\nThe council said on Monday that rents had\nfallen for a year, according to its Mayor\n"
            "Ana Ruiz.\nFares rose for the following two reasons:\n- fuel\n- wages",
            [
                "Rents",
                "The council said on Monday that rents had fallen for a year, according to its Mayor Ana Ruiz.",
                "Fares rose for the following two reasons:",
                "- fuel",
                "- wages",
            ],
        ),
    ],
)
def test_wrapped_lines_are_joined_and_others_are_not(text, paragraphs):
    assert paragraphs_of(text) == paragraphs


def test_markdown(documents):
    paragraphs = ("Rents", "Rents fell by 5% in May.", "Year | Rent", "2023 | 900", "Fares & tolls rose.")
    assert documents(MARKDOWN, "a.md") == [Document("a.md", "Rents: a report", None, "The Courier", DAY, paragraphs)]
    assert draft(MARKDOWN, "a.md").text == MARKDOWN


def test_a_web_page(documents):
    paragraphs = ("Rents fall", "Rents fell by 5% on 2 May 2021.", "They cover 10⁶ homes.")
    assert documents(PAGE, "a") == [
        Document("a", "Rents fall", "https://example.org/rents", "The Courier", DAY, paragraphs)
    ]
    assert draft(PAGE, "a.txt").text == "\n\n".join(paragraphs)


def test_a_page_that_an_editor_saved_keeps_its_lists_and_gains_no_date():
    page = "<h2>Café</h2><p>Updated on 2019-05-04,\r\nit said:<br>no.</p><ul><li>Rents fell.</li></ul>"
    read = draft(page, "a.html")
    assert (read.text, read.date) == ("Café\n\nUpdated on 2019-05-04, it said:\n\nno.\n\n- Rents fell.", None)


@pytest.mark.parametrize(
    "subtitles",
    [
        "1\r\n00:00:01,000 --> 00:00:02,000\r\nAna: Rents <i>fell</i> by\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n"
        "50\r\n\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\npounds.\r\nBen: No &amp; no.\r\n",
        "WEBVTT\n\nNOTE unspoken\n\ncue\n00:01.000 --> 00:02.000\n<v Ana>Rents fell by</v>\n\n00:02.000 --> 00:03.000\n"
        "<v Ana>Rents fell by\n<v Ana>50 pounds.\n\n00:03.000 --> 00:04.000 align:start\n<v Ben>No &amp; no.",
    ],
    ids=["srt", "vtt"],
)
def test_subtitles_become_turns(subtitles):
    assert draft(subtitles, "a").text == "Ana: Rents fell by 50 pounds.\n\nBen: No & no."


def test_a_pdf_loses_its_line_breaks_and_running_heads():
    content = pdf_of(
        [
            "Annual report",
            "The council said on Monday that the govern-",
            "ment had cut its long-term grant by a",
            "Page 1",
        ],
        [
            "Annual report",
            "fifth.",
            "Fares rose, as part of a plan for the long-",
            "term health of buses.",
            "Page 2",
        ],
    )
    assert draft(content, "a.pdf").text.split("\n\n") == [
        "The council said on Monday that the government had cut its long-term grant by a fifth.",
        "Fares rose, as part of a plan for the long-term health of buses.",
    ]


@pytest.mark.parametrize(
    ("subtitles", "text"),
    [
        (cues("Rents fell", "Rents fell\nby five", "Rents fell\nby five\nin May."), "Rents fell by five in May."),
        (cues("Rents", "Rents fell", "Rents fell in May."), "Rents fell in May."),
        (cues("Rents did\n\nnot fall.", "\nFares rose."), "Rents did not fall. Fares rose."),
        (cues("Rents fell.", "Fares rose.").replace("\n", "\r\r\n"), "Rents fell. Fares rose."),
        ("\ufeffInterview\n\n" + cues("Rents fell.").replace(",000", ""), "Interview Rents fell."),
        (cues("Rents rose <5% and\\Nfares >3%."), "Rents rose <5% and fares >3%."),
        (cues("-Cold?\n-It was", "- 6 at night."), "Cold?\n\nIt was - 6 at night."),
        (cues("<v Ng, Ben (Guest)>No.", "<v ana>No.", "Émile: No."), "Ng, Ben (Guest): No.\n\nana: No.\n\nÉmile: No."),
        ("0:00:01.000,0:00:02.000\nRents\n\n0:00:02.000,0:00:03.000\nfell.", "Rents fell."),
    ],
)
def test_subtitles_as_programs_save_them(subtitles, text, read):
    assert draft(subtitles, "a.txt").text == text
    with pytest.raises(BadFile, match="holds subtitles"):
        read(subtitles, "a.srt")


def test_a_timetable_is_not_subtitles(read):
    text = "Trains\n10:30 --> 11:00 is the fastest."
    assert (draft(text, "a.txt").text, len(read(text, "a.txt"))) == (text, 2)


COLUMN = ["The council said that rents in", "Wexcombe had fallen since", "2019, and would fall again."]
WIDE = "This is a summary, which runs across both of the columns and so is far wider than"


@pytest.mark.parametrize(
    ("pages", "text"),
    [
        ([[f"They cover 10{raised(6)} homes, of 40{raised(12)} kinds."]], "They cover 10⁶ homes, of 40¹² kinds."),
        ([["The striker was glad to have re-", "signed."]], "The striker was glad to have re-signed."),
        (
            [[f"The government{raised(1)} blamed the last govern-", "1 See the census."], ["ment for it."]],
            "The government¹ blamed the last government for it.\n\n1 See the census.",
        ),
        ([["Rents fell.", "Total 100"], ["Up.", "Total 350"]], "Rents fell.\n\nTotal 100\n\nUp.\n\nTotal 350"),
        (
            [[WIDE, WIDE.lower(), "they are.", "The rest is in two", "columns of this width.", *COLUMN]],
            f"{WIDE} {WIDE.lower()} they are.\n\nThe rest is in two columns of this width. {' '.join(COLUMN)}",
        ),
        ([[SCAN], ["Rents fell."]], "Rents fell."),
    ],
    ids=["superscripts", "typed hyphen", "footnote", "totals", "columns", "cover"],
)
def test_a_pdf_keeps_its_meaning(pages, text):
    assert draft(pdf_of(*pages), "a.pdf").text == text


def test_a_pdf_is_not_taken_for_text(read):
    content = b"\xef\xbb\xbf" + pdf_of(["Rents fell."])
    assert draft(content, "a").text == "Rents fell."
    with pytest.raises(BadFile, match="formatted document"):
        read(content, "a.pdf")


def test_a_pdf_that_takes_too_long(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PDF_SECONDS", 0.001)
    with pytest.raises(BadFile, match="within the limits"):
        draft(pdf_of(["Rents fell."]), "a.pdf")


def test_a_word_file_as_a_document(documents, zipped, monkeypatch):
    written = docx.Document()
    written.add_heading("Rents", 1)
    written.add_paragraph("Cafe\u0301 rents\tfell.")
    written.save(file := io.BytesIO())
    expected = Document("a.docx", "Rents", paragraphs=("Rents", "Caf\u00e9 rents fell."))
    assert documents(file.getvalue(), "a.docx") == documents(zipped({"a.docx": file.getvalue()}), "a.zip") == [expected]
    monkeypatch.setattr(word_reader, "MAX_WORD_XML_BYTES", 1_000)
    with pytest.raises(BadFile, match="larger than the limit"):
        documents(file.getvalue(), "a.docx")


def test_a_word_file_that_declares_entities(zipped):
    parts = {
        "_rels/.rels": '<r><r Type="x/officeDocument" Target="d.xml"/></r>',
        "d.xml": f'<document xmlns="{word_reader.NAMESPACES[0]}"><body><p><r><t>Rents</t></r></p></body></document>',
    }
    assert draft(zipped(parts), "a.docx").text == "Rents"
    parts["d.xml"] = '<!DOCTYPE document [<!ENTITY e "x">]>' + parts["d.xml"].replace("Rents", "&e;")
    with pytest.raises(BadFile, match="not a Word document"):
        draft(zipped(parts), "a.docx")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "empty"),
        ("Café".encode("cp1252"), "not UTF-8"),
        (b"a\0b", "NUL"),
        (b"\xd0\xcf\x11\xe0", "save it as .docx"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"%PDF-1.7 cut short", "damaged"),
        (pdf_of([]), "OCR"),
        (pdf_of(["See the enclosed."], [SCAN], [f"{SCAN}A-17"]), "2 of its 3 pages, from page 2"),
        (pdf_of(["5HQWV\\003IHOO\\003" * 6]), "garbled"),
        (pdf_of(["Rents"]).replace(b"/Root 1 0 R", b"/Root 1 0 R/Encrypt" + LOCK), "has a password"),
        (b"PAR1\x15\xff", "Parquet"),
        (b"<html><body><script>draw()</script></body></html>", "scripts"),
        (b"x" * 1_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_refused(monkeypatch, content, reason):
    monkeypatch.setattr(prose, "MAX_TEXT_BYTES", 1_000)
    with pytest.raises(BadFile, match=reason):
        draft(content, "a.txt")


@pytest.mark.parametrize(
    ("content", "name"), [("[*" * 500_001, "a.md"), ("<p>a</p>" * 50_001, "a.html")], ids=["md", "html"]
)
def test_markup_that_would_take_long_to_read(content, name):
    with pytest.raises(BadFile, match="the limit"):
        draft(content, name)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_front_matter_with_any_line_ending(end):
    read = prose.read_prose(
        io.BytesIO(end.join(["---", "title: Rents", "date: 2024-03-14", "---", "Up."]).encode()), "a.md"
    )
    assert (read.title, str(read.date), read.paragraphs) == ("Rents", "2024-03-14", ["Up."])


@pytest.mark.parametrize("kind", ["scan", "grey scan", "blank", "photograph"])
def test_one_scanned_page_is_never_left_out_in_silence(kind):
    lines = [] if kind == "blank" else ["Rents did not fall in May, the council said on Monday."] * 12
    shade = 190 if kind == "grey scan" else 255
    bitmap = pypdfium2.PdfDocument(pdf_of(lines))[0].render(scale=2, fill_color=(shade, shade, shade, 255))
    if kind == "photograph":
        bitmap.to_numpy()[:] = np.linspace(0, 255, bitmap.width)[:, None]
    document = pypdfium2.PdfDocument(pdf_of(["Rents fell."], ["Fares rose."]))
    page, picture = document.new_page(600, 800), pypdfium2.PdfImage.new(document)
    picture.set_bitmap(bitmap)
    picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
    page.insert_obj(picture)
    page.gen_content()
    document.save(whole := io.BytesIO())
    if "scan" in kind:
        with pytest.raises(BadFile, match="1 of its 3 pages, from page 3"):
            draft(whole.getvalue(), "a.pdf")
    else:
        assert draft(whole.getvalue(), "a.pdf").text.split() == ["Rents", "fell.", "Fares", "rose."]
