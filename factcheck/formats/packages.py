"""Word files and workbooks are zip archives with a list of their parts."""

import zipfile
import zlib
from typing import BinaryIO

from factcheck.formats.problems import BadFile
from factcheck.formats.text import read_start
from factcheck.formats.workbook import ZIP_SIGNATURE

USUAL_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others with no bound on memory
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def open_zip(file: BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except ZIP_DAMAGE as error:
        raise BadFile("the file is damaged or cut short: save or download it again") from error


def is_package(file: BinaryIO) -> bool:
    """OpenDocument files and e-books count, so that they are refused whole and not read as archives."""
    return not _parts(file).isdisjoint({"[Content_Types].xml", "mimetype"})


def is_workbook(file: BinaryIO) -> bool:
    return "xl/workbook.xml" in _parts(file)


def _parts(file: BinaryIO) -> set[str]:
    if not read_start(file).startswith(ZIP_SIGNATURE):
        return set()
    with open_zip(file) as archive:
        return set(archive.namelist())
