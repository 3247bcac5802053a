"""What every download shares: a name to give, and limits on its size and time."""

import time
from importlib.metadata import version

from urllib3 import BaseHTTPResponse

PRODUCT = f"FactcheckDesk/{version('factcheck-desk')}"
BLOCK_BYTES = 1 << 16


class TooLarge(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def left(self) -> float:
        """Seconds. Raises TimeoutError if there are none."""
        if (left := self._end - time.monotonic()) <= 0:
            raise TimeoutError
        return left


def read_body(response: BaseHTTPResponse, max_bytes: int, deadline: Deadline) -> bytes:
    """The limit counts the bytes after decompression."""
    if (response.length_remaining or 0) > max_bytes:
        raise TooLarge
    body = bytearray()
    while block := response.read1(BLOCK_BYTES, decode_content=True):
        body += block
        if len(body) > max_bytes:
            raise TooLarge
        deadline.left()
    return bytes(body)
