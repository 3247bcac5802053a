import copy
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from factcheck.formats.drafts import read_draft
from factcheck.formats.problems import BadFile
from factcheck.formats.word import with_tracked_changes
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.results import Span

AUTHOR = "Ana <Ruiz> & co"
THEIRS = 'w:author="Ben" w:date="2024-01-01T00:00:00Z"'
quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(*blocks):
    document = docx.Document()
    for block in blocks:
        document.element.body[-1].addprevious(parse_xml(f"<w:body {nsdecls('w')}>{block}</w:body>")[0])
    document.save(file := io.BytesIO())
    slim = io.BytesIO()
    with zipfile.ZipFile(file) as full, zipfile.ZipFile(slim, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in full.namelist():  # the template's styles would take most of the test's time
            archive.writestr(name, f"<w:styles {nsdecls('w')}/>" if "styles" in name else full.read(name))
    return slim.getvalue()


LETTER = word_file(
    f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{run("🚀 Rents")}</w:p>',
    f"""<w:p>{run("Rose ")}{run("5", "<w:b/>")}<w:bookmarkStart w:id="0" w:name="b"/>{run("0% in", "<w:i/>")}
    <w:bookmarkEnd w:id="0"/><w:r><w:tab/><w:t>May</w:t><w:br/>
    <w:footnoteReference w:id="2"/><w:t>ليلة</w:t></w:r></w:p>""",
    "<w:p/>",
    f"""<w:p><w:hyperlink w:anchor="b">{run("a link", "<w:u/>")}</w:hyperlink>
    <w:ins w:id="7" {THEIRS}>{run(" added")}
    {run(" twice", f'<w:rPrChange w:id="8" {THEIRS}><w:rPr/></w:rPrChange>')}</w:ins>
    <w:del w:id="9" {THEIRS}><w:r><w:delText>gone</w:delText></w:r></w:del>
    {run("secret", "<w:vanish/>")}{run(".")}</w:p>""",
    f"<w:tbl><w:tr><w:tc><w:p>{run('Cell one')}</w:p></w:tc><w:tc><w:p>{run('Two')}</w:p></w:tc></w:tr></w:tbl>",
)
LETTER_TEXT = "🚀 Rents\n\nRose 50% in\tMay\nليلة\n\na link added twice.\n\nCell one\n\nTwo"


def xml_of(content):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml"))


def ours(root, kind):
    return [change for change in root.iter(qn(kind)) if change.get(qn("w:author")) == AUTHOR]


def rejected(root):
    root = copy.deepcopy(root)
    for insertion in ours(root, "w:ins"):
        insertion.getparent().remove(insertion)
    for deletion in ours(root, "w:del"):
        for text in deletion.iter(qn("w:delText")):
            text.tag = qn("w:t")
        deletion.tag = "unwrap"
    etree.strip_tags(root, "unwrap")
    return root


def plain(root):
    """With every change accepted, and a line for each paragraph."""
    text = ""
    for paragraph in root.iter(qn("w:p")):
        for child in paragraph.iter(qn("w:t"), qn("w:tab"), qn("w:br")):
            if not list(child.iterancestors(qn("w:del"))):
                text += {qn("w:tab"): "\t", qn("w:br"): "\n"}.get(child.tag, child.text)
        text += "\n" * (paragraph.find(f"{qn('w:pPr')}/{qn('w:rPr')}/{qn('w:del')}") is None)
    return text.removesuffix("\n")


def looks(root):
    """Each character and mark of the file with its formatting and surroundings, however the runs are cut."""

    def shape(element):
        return element.tag, sorted((key, value) for key, value in element.attrib.items() if key != qn("w:id"))

    found = []
    for element in root.iter():
        around = [shape(parent) for parent in element.iterancestors()]
        if element.getparent() is not None and element.getparent().tag == qn("w:r") and element.tag != qn("w:rPr"):
            formatting = [shape(item) for item in element.getparent().iterfind(f"{qn('w:rPr')}//*")]
            found += [(element.tag, character, formatting, around) for character in element.text or " "]
        elif element.tag not in map(qn, ["w:r", "w:ins", "w:rPr", "w:pPr"]) and qn("w:r") not in dict(around):
            found.append((shape(element), around))
    return found


def edit(text, old, new):
    return Edit(Span(text.index(old), text.index(old) + len(old)), new)


@st.composite
def edits_of(draw, text, cuts):
    points = sorted(draw(st.lists(st.sampled_from(cuts), max_size=8)))
    words = st.text("xy \t😀<&", max_size=3)
    return [Edit(Span(start, end), draw(words)) for start, end in zip(points[::2], points[1::2], strict=False)]


@quick
@given(st.data(), st.text("ab \t\n🚀é\u0301ل<&", max_size=25))
def test_a_new_file_rejects_to_the_draft_and_accepts_to_the_correction(data, text):
    edits = data.draw(edits_of(text, range(len(text) + 1)))
    root = xml_of(with_tracked_changes(text, edits, AUTHOR, None))
    assert plain(rejected(root)) == text
    assert plain(root) == apply_edits(text, edits)


@quick
@given(st.data())
def test_the_writers_own_file_changes_only_where_it_is_corrected(data):
    before_table = LETTER_TEXT.index("\n\nCell")
    cuts = [at for at in range(before_table + 1) if LETTER_TEXT[at - 1 : at + 1] != "\n\n"]
    edits = data.draw(edits_of(LETTER_TEXT, cuts))
    content = with_tracked_changes(LETTER_TEXT, edits, AUTHOR, LETTER)
    root = xml_of(content)
    assert looks(rejected(root)) == looks(xml_of(LETTER))
    corrected = [paragraph for paragraph in apply_edits(LETTER_TEXT, edits).split("\n\n") if paragraph]
    assert read_draft(io.BytesIO(content), "a.docx").text.split() == " ".join(corrected).split()
    assert plain(root).replace("secret", "").replace("\n", "") == "".join(corrected).replace("\n", "")
    ids = [element.get(qn("w:id")) for element in root.iter(qn("w:ins"), qn("w:del"), qn("w:rPrChange"))]
    assert len(ids) == len(set(ids))
    assert not root.findall(f".//{qn('w:ins')}//{qn('w:ins')}")
    assert not root.findall(f".//{qn('w:del')}//{qn('w:t')}")


def test_the_text_of_a_word_file():
    draft = read_draft(io.BytesIO(LETTER), "letter.docx")
    assert (draft.title, draft.text) == ("🚀 Rents", LETTER_TEXT)


def test_new_words_look_like_the_old_and_other_parts_are_untouched():
    changes = [("50%", "7%"), ("link", "page"), ("Two", "Three")]
    content = with_tracked_changes(LETTER_TEXT, [edit(LETTER_TEXT, *change) for change in changes], AUTHOR, LETTER)
    figure, link, cell = ours(xml_of(content), "w:ins")
    assert ["".join(change.itertext()) for change in ours(xml_of(content), "w:del")] == ["5", "0%", "link", "Two"]
    assert figure.find(f".//{qn('w:b')}") is not None
    assert link.getparent().tag == qn("w:hyperlink")
    assert cell.getparent().getparent().tag == qn("w:tc")
    old, new = (zipfile.ZipFile(io.BytesIO(file)) for file in (LETTER, content))
    assert new.namelist() == old.namelist()
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == ["word/document.xml"]


def test_words_added_after_a_link_are_outside_it():
    at = LETTER_TEXT.index(" added")
    (insertion,) = ours(xml_of(with_tracked_changes(LETTER_TEXT, [Edit(Span(at, at), "!")], AUTHOR, LETTER)), "w:ins")
    assert insertion.getparent().tag == qn("w:p")


def test_the_border_of_a_cell_stays():
    content = with_tracked_changes(LETTER_TEXT, [edit(LETTER_TEXT, "one\n\nTw", "N")], AUTHOR, LETTER)
    assert plain(xml_of(content)).endswith("Cell \nNo")


def test_a_new_file_opens_in_another_library():
    text = "🚀 Prices\r\nrose\x07 5%\r\nارتفعت الأسعار"
    content = with_tracked_changes(text, [edit(text, "5%", "7%")], AUTHOR, b"%PDF-1.7")
    document = docx.Document(io.BytesIO(content))
    assert [paragraph.text for paragraph in document.paragraphs] == ["🚀 Prices", "rose ", "ارتفعت الأسعار"]
    assert plain(xml_of(content)) == "🚀 Prices\nrose 7%\nارتفعت الأسعار"
    assert len(xml_of(content).findall(f".//{qn('w:bidi')}")) == 1


@pytest.mark.parametrize(
    ("text", "spans", "original"),
    [("abc", [(0, 2), (1, 3)], None), ("abc", [(2, 4)], None), ("abc", [], LETTER)],
    ids=["overlap", "outside", "other text"],
)
def test_edits_that_do_not_fit_are_an_error(text, spans, original):
    with pytest.raises(ValueError, match=r"overlaps|not that of"):
        with_tracked_changes(text, [Edit(Span(*span), "x") for span in spans], AUTHOR, original)


def equation(parts):
    return f"<m:oMath {nsdecls('m')}>{parts}</m:oMath>"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("10") + run("6", '<w:vertAlign w:val="superscript"/>'), "10⁶"),
        (run("5", "<w:strike/>") + run("6", '<w:strike w:val="0"/>'), "6"),
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + run("5"), "−5"),
        (equation("<m:r><m:t>15%</m:t></m:r>"), "15%"),
        (equation("<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>3</m:t></m:r></m:den></m:f>"), "\ufffd"),
    ],
    ids=["superscript", "struck out", "symbol", "equation", "fraction"],
)
def test_formatting_that_changes_a_number(runs, text):
    content = word_file(f"<w:p>{run('It is ')}{runs}{run('.')}</w:p>")
    read = read_draft(io.BytesIO(content), "a.docx").text
    assert read == f"It is {text}."
    edits = [Edit(Span(6, 7), "2")]
    corrected = with_tracked_changes(read, edits, AUTHOR, content)
    assert read_draft(io.BytesIO(corrected), "a.docx").text == apply_edits(read, edits)


def test_a_source_keeps_the_rows_of_its_tables(documents):
    assert documents(LETTER, "a.docx")[0].paragraphs[-1] == "Cell one | Two"


def test_text_that_only_word_can_convert_is_not_passed_over():
    with pytest.raises(BadFile, match="open it in Word"):
        read_draft(io.BytesIO(word_file(f"<w:p>{run('Rents')}</w:p>", "<w:altChunk/>")), "a.docx")
