"""Work spread over processes, with results in the order of the jobs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, starmap
from typing import TypeVar, TypeVarTuple

import joblib

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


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
        results: Iterator[Result] = parallel(joblib.delayed(work)(*job) for job in chain(first, jobs))
        return results
