"""JSON Lines and JSON lists, which stream, and other JSON documents, which do not."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import BinaryIO

import msgspec

from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import MAX_JSON_BYTES, MAX_ROW_CHARS, check_size
from factcheck.formats.problems import BadFile, BadRow, Problem, quote
from factcheck.formats.text import CODE_FENCE, ROW_TOO_LONG, filled_lines, read_chunks

# Python and pandas write NaN for a missing value, and people type tabs into strings.
DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
BETWEEN_VALUES = re.compile(rf"(?:[\s,:]|{CODE_FENCE.pattern})*+")
BETWEEN_LISTS = re.compile(rf"{BETWEEN_VALUES.pattern}(?:(\[\s*+)|\Z)")
AFTER_ITEM = re.compile(r"\s*+(?:,\s*+|(?=\]))")


def is_document(head: Sequence[str]) -> bool:
    """Whether JSON that starts with these lines has to be read whole, not line by line."""
    first = head[0].strip()
    if len(head) == 1 or first.endswith(("[", "{")) or (first.startswith("[") and not first.endswith("]")):
        return True
    return not any(is_object_line(line) for line in head) and not first.endswith("}")


def is_object_line(line: str) -> bool:
    return line.startswith('{"') and line.rstrip().endswith(("}", "},"))


def read_json_lines(file: BinaryIO, columns: Columns) -> Iterator[Record | Problem]:
    for number, line in filled_lines(file):
        if len(line) > MAX_ROW_CHARS:
            yield Problem(number, ROW_TOO_LONG)
            continue
        try:
            value = _decoded(line)
        except (ValueError, RecursionError) as error:
            yield Problem(number, _not_json(error))
        else:
            if not (columns.unwrap and (rows := columns.unwrap(value))):
                yield _record(number, value, columns)
                continue
            for item, row in enumerate(rows, 1):
                yield _record(number, row, columns, f"item {item}" if len(rows) > 1 else "")


def _decoded(line: str) -> object:
    try:
        return msgspec.json.decode(line)
    except msgspec.DecodeError:  # it is five times as fast, but forgives nothing
        return DECODER.decode(line.rstrip().removesuffix(","))


def read_json_list(file: BinaryIO, columns: Columns) -> Iterator[Record | Problem]:
    """It is read twice, so that a syntax error near its end cannot leave it half imported."""
    shared_lines = sum(one == other for (one, _), (other, _) in pairwise(_items(file)))
    for item, (line, value) in enumerate(_items(file), 1):
        yield _record(line, value, columns, f"item {item}" if shared_lines else "")


def _items(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Those of a list, or of several in a row, with their lines. The longest row allowed is always in view."""
    chunks, newlines = read_chunks(file), io.IncrementalNewlineDecoder(None, translate=True)
    text, start, line, column, is_all_read, in_list = "", 0, 1, 0, False, False
    while True:
        if not is_all_read and len(text) - start < MAX_ROW_CHARS:
            column = start - text.rfind("\n", 0, start) - 1 + column * (text.find("\n", 0, start) < 0)
            text, start = text[start:], 0
            while not is_all_read and len(text) < 2 * MAX_ROW_CHARS:
                is_all_read = (chunk := next(chunks, None)) is None
                text += newlines.decode(chunk or "", final=is_all_read)
        if in_list and not text.startswith("]", start):
            try:
                value, end = DECODER.raw_decode(text, start)
                if not (gap := AFTER_ITEM.match(text, end)):
                    raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
            except json.JSONDecodeError as error:
                error.colno += column * (error.lineno == 1)
                runs_on = not is_all_read and (error.pos - start > MAX_ROW_CHARS or error.msg.startswith("Unterm"))
                line += text.count("\n", start, error.pos)
                raise BadFile(f"line {line}: {ROW_TOO_LONG if runs_on else _not_json(error)}") from None
            except (ValueError, RecursionError) as error:
                raise BadFile(f"line {line}: {_not_json(error)}") from None
            yield line, value
        elif gap := BETWEEN_LISTS.match(text, start + in_list):
            in_list = bool(gap[1])
            if is_all_read and not in_list and gap.end() == len(text):
                return
        else:
            raise BadFile(f"line {line}: not valid JSON (something other than a list follows the list)")
        line, start = line + text.count("\n", start, gap.end()), gap.end()


def read_json_document(file: BinaryIO, columns: Columns) -> Iterator[Record | Problem]:
    """A list of rows, an object that holds such a list, or rows one after another as jq prints them."""
    check_size(file.seek(0, io.SEEK_END), MAX_JSON_BYTES, "the JSON file", "save it as JSON Lines, one object a line")
    text = "".join(read_chunks(file)).replace("\r\n", "\n").replace("\r", "\n")
    try:
        groups = [_rows(text, start, value, columns) for start, value in _values(text, 0)]
    except json.JSONDecodeError as error:
        raise BadFile(f"line {error.lineno}: {_not_json(error)}") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(_not_json(error)) from None
    one_line = "\n" not in text.strip()
    line, counted = 1, 0
    for item, (start, value) in enumerate(chain.from_iterable(groups), 1):
        needs_place = (one_line and start) or (item > 1 and start == counted)
        line, counted = line + text.count("\n", counted, start), start
        yield _record(line, value, columns, f"item {item}" if needs_place else "")


def _values(text: str, start: int, closer: str = "") -> Iterator[tuple[int, object]]:
    """The values from `start` up to `closer`, with the offsets that `json.loads` does not tell."""
    while True:
        gap = BETWEEN_VALUES.match(text, start)
        start = gap.end() if gap else start
        if text[start : start + 1] == closer:
            return
        value, end = DECODER.raw_decode(text, start)
        yield start, value
        start = end


def _rows(text: str, start: int, value: object, columns: Columns) -> Iterator[tuple[int, object]]:
    if columns.unwrap and (unwrapped := columns.unwrap(value)):
        return ((start, row) for row in unwrapped)
    if isinstance(value, dict) and not _is_row(value, columns):
        lists = [(at, member) for at, member in _values(text, start + 1, "}") if isinstance(member, list) and member]
        tables = [(at, rows) for at, rows in lists if any(_is_row(row, columns) for row in rows)]
        if not tables and columns.known(value) == {columns.required}:  # {"claims": ["...", "..."]}
            tables = [(at, rows) for at, rows in lists if rows == columns.pick(value)[columns.required]]
        if tables:
            return (row for at, _ in tables for row in _values(text, at + 1, "]"))
    return _values(text, start + 1, "]") if isinstance(value, list) else iter([(start, value)])


def _is_row(value: object, columns: Columns) -> bool:
    if not isinstance(value, dict):
        return False
    return columns.required in columns.known(key for key, member in value.items() if not isinstance(member, list))


def _record(line: int, value: object, columns: Columns, place: str = "") -> Record | Problem:
    try:
        if isinstance(value, dict):
            return Record(line, columns.pick(value), place)
        if isinstance(value, str):
            return Record(line, {columns.required: value}, place)
        raise BadRow(f'{quote(value)} is not an object: write {{"{columns.required}": "..."}}')
    except BadRow as error:
        return Record(line, {}, place).problem(str(error))


def _not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
    return "the JSON is nested too deeply, or holds a number that is too long"
