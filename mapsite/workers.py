"""Work spread over processes, here or on a Dask cluster, with results in the order of the jobs."""

import gc
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, starmap
from threading import Lock
from typing import TypeVar, TypeVarTuple

import joblib

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Other = TypeVar("Other")

# A Dask worker may have several threads, and PDFium can't be used by two.
_ONE_JOB_AT_A_TIME = Lock()


@contextmanager
def seldom_collecting_garbage(records: int = 300_000) -> Iterator[None]:
    """A build makes millions of small records and few cycles, and Python would look for cycles every 700."""
    thresholds = gc.get_threshold()
    gc.set_threshold(records, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _in_worker(work: Callable[[*Arguments], Result], job: bytes) -> Result:
    with _ONE_JOB_AT_A_TIME, seldom_collecting_garbage(2_000_000):
        return work(*pickle.loads(job))


@dataclass(frozen=True, slots=True)
class Workers:
    count: int | None = None  # None: one for each core
    backend: str = "loky"  # joblib's

    def run(
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if len(first) < 2 or self.count == 1:
            # Starting a process would take longer than one job.
            return starmap(work, chain(first, jobs))
        with joblib.parallel_config(self.backend):
            parallel = joblib.Parallel(self.count or -1, return_as="generator", batch_size=1, max_nbytes=None)
        # joblib's own pickler runs Python code for every record.
        results: Iterator[Result] = parallel(
            joblib.delayed(_in_worker)(work, pickle.dumps(job)) for job in chain(first, jobs)
        )
        return results

    def meanwhile(self, here: Callable[[], Result], there: Callable[[], Other]) -> tuple[Result, Other]:
        """This process works at `here` while `there`, which alone may use the workers, waits for them."""
        if self.count == 1:
            return here(), there()
        with ThreadPoolExecutor(1) as thread:
            waiting = thread.submit(there)
            return here(), waiting.result()
