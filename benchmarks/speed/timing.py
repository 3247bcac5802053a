"""What a suite is given, what it gives back, and the clocks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple

import psutil

Interface = Literal["page", "API", "command", "library"]
MEGABYTE = 10**6


class Bench(NamedTuple):
    folder: Path  # empty, and removed afterwards
    data: Path | None  # public data, which the suites that run models need
    scale: int  # 1 for the usual size

    def public(self, name: str) -> Path:
        if self.data is None:
            sys.exit("This suite runs models on public data. Give its folder with --data.")
        return self.data / name


class Took(NamedTuple):
    seconds: Sequence[float]  # of each try
    peak_mb: int | None = None


@dataclass(frozen=True)
class Timing:
    feature: str
    interface: Interface
    size: int  # of the input, or of the desk
    took: Took
    rate: float | None = None  # items a second, for work in bulk

    @classmethod
    def bulk(cls, feature: str, interface: Interface, size: int, took: Took) -> "Timing":
        return cls(feature, interface, size, took, size / median(took.seconds))

    @property
    def median(self) -> float:
        return median(self.took.seconds)

    @property
    def p95(self) -> float:
        return sorted(self.took.seconds)[ceil(0.95 * len(self.took.seconds)) - 1]


def timed(actions: Iterable[Callable[[], object]], pid: int | None = None) -> Took:
    """With the peak memory of the process that does the work, this one by default, and of its children."""
    worker = psutil.Process(pid)
    for process in _family(worker):
        _forget_peak(process)
    seconds = []
    for action in actions:
        started = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - started)
    return Took(seconds, sum(map(_peak_bytes, _family(worker))) // MEGABYTE)


def timed_process(*command: str | Path, output: Path = Path(os.devnull)) -> Took:
    """From its start to its exit. Its peak is never shown as less than this process's present size."""
    _forget_peak(psutil.Process())  # or the child would inherit it
    started = time.perf_counter()
    with output.open("wb") as sink, subprocess.Popen(command, stdout=sink) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Took([time.perf_counter() - started], usage.ru_maxrss * 1024 // MEGABYTE)


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def _forget_peak(process: psutil.Process) -> None:
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")


def _peak_bytes(process: psutil.Process) -> int:
    return 1024 * int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0])
