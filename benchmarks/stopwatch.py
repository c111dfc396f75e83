"""Time and memory of a command, over all the processes that it starts."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import psutil

import mapsite

MAPSITE = (sys.executable, "-m", "mapsite")
_SAMPLING_SECONDS = 0.25

# pip does this for an installed package, and not for a checkout.
compileall.compile_dir(Path(mapsite.__file__).parent, quiet=1)


class Reading(NamedTuple):
    seconds: float
    gigabytes: float  # the peak of the resident sets' sum, which counts shared pages in each process

    @classmethod
    def median(cls, readings: Iterable[Reading]) -> Reading:
        return cls(*map(median, zip(*readings, strict=True)))

    def cells(self) -> str:
        return f"{self.seconds:.{1 if self.seconds >= 1 else 2}f} s | {self.gigabytes:.2f} GB"


def _resident(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
    return total


def measure(command: Sequence[object], folder: Path | None = None) -> Reading:
    peak, finished = 0, Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(_SAMPLING_SECONDS if peak else 0.02):
            peak = max(peak, _resident(watched))

    os.sync()  # so that no run pays for the writes of the one before
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        watched = psutil.Process(process.pid)
        Thread(target=watch, daemon=True).start()
        complaints = process.communicate()[1]
        seconds = time.perf_counter() - start
        finished.set()
    if process.returncode:
        sys.exit(f"{command} failed:\n{complaints.decode(errors='replace')}")
    return Reading(seconds, peak / 1e9)
