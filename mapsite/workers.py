"""Work spread over processes, with results in the order of the jobs."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, starmap
from typing import TypeVar, TypeVarTuple

import joblib

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@contextmanager
def seldom_collecting_garbage() -> Iterator[None]:
    """A build makes millions of small records and few cycles, and Python would look for cycles every 700."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _in_worker(work: Callable[[*Arguments], Result], job: tuple[*Arguments]) -> Result:
    with seldom_collecting_garbage():
        return work(*job)


@dataclass(frozen=True, slots=True)
class Workers:
    count: int | None = None  # None: one for each core

    def run(
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if len(first) < 2 or self.count == 1:
            # Starting a process would take longer than one job.
            return starmap(work, chain(first, jobs))
        parallel = joblib.Parallel(self.count or -1, return_as="generator", batch_size=1, max_nbytes=None)
        results: Iterator[Result] = parallel(
            joblib.delayed(_in_worker)(work, job) for job in chain(first, jobs)
        )
        return results
