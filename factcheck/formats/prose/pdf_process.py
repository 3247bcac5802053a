"""The process that reads one PDF: bytes on standard input, JSON on standard output."""

import json
import sys

import pypdfium2


def read(content: bytes, most_chars: int) -> dict[str, object]:
    pages, chars = [], 0
    try:
        document = pypdfium2.PdfDocument(content)
        for page in document:
            pages.append(page.get_textpage().get_text_range())
            page.close()
            if (chars := chars + len(pages[-1])) > most_chars:
                return {"refusal": f"the PDF holds more than the limit of {most_chars:,} characters: split it"}
        return {"title": document.get_metadata_value("Title"), "pages": pages}
    except (pypdfium2.PdfiumError, UnicodeError):
        return {"refusal": "the PDF is damaged or has a password: save a copy with no password"}


if __name__ == "__main__":
    memory, most_chars = map(int, sys.argv[1:])
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    json.dump(read(sys.stdin.buffer.read(), most_chars), sys.stdout)
