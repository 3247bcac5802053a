import ctypes
import platform

M_ARENA_MAX = -8  # from malloc.h


def share_between_threads() -> None:
    """Call it before any thread starts. It does not reach child processes.

    glibc keeps what a thread has freed for that thread alone, so each would hold the most that it ever needed.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
