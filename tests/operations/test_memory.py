import platform
import subprocess
import sys

import pytest

SCRIPT = """
import ctypes, threading
from factcheck import memory
memory.share_between_threads()
(thread := threading.Thread(target=bytearray, args=[10_000])).start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has these arenas")
def test_a_thread_gets_no_memory_of_its_own():
    report = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stderr
    assert report.count("Arena") == 1
