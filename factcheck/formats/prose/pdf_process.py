"""The process that reads one PDF: bytes on standard input, JSON on standard output."""

import json
import sys
from ctypes import c_double

import pypdfium2
from pypdfium2 import raw

RAISED = "\uffff"  # goes before each digit that is set as a superscript
STAMP_CHARS = 100  # a scan may have this much text printed over it
A_PICTURE, A_SCAN = 0.5, 0.8  # shares of a page
PREVIEW_PIXELS, SHADE = 600, 50  # of its longer side; of 256 greys


def read(content: bytes, most_chars: int) -> dict[str, object]:
    pages, pictures, scans, chars = [], [], [], 0
    try:
        document = pypdfium2.PdfDocument(content)
        for page in document:
            text = page.get_textpage()
            if (chars := chars + text.count_chars()) > most_chars:
                return {"refusal": f"the PDF holds more than the limit of {most_chars:,} characters: split it"}
            pages.append(_characters(text))
            if len(pages[-1]) < STAMP_CHARS and (share := _share_in_pictures(page)) > A_PICTURE:
                pictures.append(len(pages))
                scans += [len(pages)] * (share > A_SCAN and _looks_like_paper(page))
            page.close()
        unread = pictures if len(pictures) > len(pages) / 2 else scans  # a photograph or two hold no text to lose
        return {"title": document.get_metadata_value("Title"), "pages": pages, "scans": unread}
    except (pypdfium2.PdfiumError, ValueError) as error:
        if getattr(error, "err_code", None) == raw.FPDF_ERR_PASSWORD:
            return {"refusal": "the PDF has a password: save a copy with none"}
        return {"refusal": "the PDF is damaged or cut short: save or download it again"}


def _characters(text: pypdfium2.PdfTextPage) -> str:
    chars = [chr(raw.FPDFText_GetUnicode(text.raw, index)) for index in range(text.count_chars())]
    base, last = None, -1  # the last character that stands on the line itself, and the last of any height
    for index, char in enumerate(chars):
        if char in "\r\n":  # PDFium may take a change of height for a new line
            continue
        if char in "0123456789-−" and base is not None and _is_raised(text, index, base):
            chars[last + 1 : index + 1] = [""] * (index - last - 1) + [RAISED + char]
        else:
            if base is not None and base < last < index - 1 and _baseline(text, index) == _baseline(text, base):
                chars[last + 1 : index] = [" "] * (index - last - 1)
            base = None if char == " " else index
        last = index
    return "".join(chars)


def _is_raised(text: pypdfium2.PdfTextPage, index: int, base: int) -> bool:
    if (rise := _baseline(text, index) - _baseline(text, base)) <= 0:
        return False
    height, full = (box[3] - box[1] for box in (text.get_charbox(one, loose=True) for one in (index, base)))
    return bool(height < 0.9 * full and 0.15 * full < rise < 0.7 * full)


def _baseline(text: pypdfium2.PdfTextPage, index: int) -> float:
    raw.FPDFText_GetCharOrigin(text.raw, index, c_double(), y := c_double())
    return y.value


def _share_in_pictures(page: pypdfium2.PdfPage) -> float:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return float(area / (page.get_width() * page.get_height()))


def _looks_like_paper(page: pypdfium2.PdfPage) -> bool:
    """Most of it is one light shade, and some of it is ink."""
    greys = sorted(bytes(page.render(scale=PREVIEW_PIXELS / max(page.get_size()), grayscale=True).buffer))
    ink, dim, paper, bright = (greys[len(greys) * share // 1000] for share in (2, 300, 500, 900))
    return paper > 128 and bright - dim < SHADE and paper - ink > SHADE


if __name__ == "__main__":
    memory, most_chars = map(int, sys.argv[1:])
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    json.dump(read(sys.stdin.buffer.read(), most_chars), sys.stdout)
