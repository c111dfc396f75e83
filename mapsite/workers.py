"""Work spread over processes, here or on a Dask cluster, with results in the order of the jobs."""

import gc
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, starmap
from threading import Lock
from typing import Protocol, TypeVar, TypeVarTuple

import joblib

from mapsite.garbage import seldom_collecting_garbage

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# A Dask worker may have several threads, and PDFium can't be used by two.
_ONE_JOB_AT_A_TIME = Lock()
# When a job fails, joblib stops all workers, and another thread's jobs would never end.
_TURN = Lock()
_IDLE_SECONDS = 15  # after which a worker ends, and leaves its memory to the map of a large collection


def _in_worker(work: Callable[[*Arguments], Result], job: bytes, is_own: bool) -> Result:
    with _ONE_JOB_AT_A_TIME, seldom_collecting_garbage(2_000_000):
        result = work(*pickle.loads(job))
        if is_own:
            # loky collects garbage every second, and need not look through the libraries each time.
            gc.collect()
            gc.freeze()
        return result


class Errands(Protocol):
    def __call__(self, errand: Callable[[], Result], /) -> Callable[[], Result]:
        """Gives a function to call once, for the result."""


@dataclass(frozen=True, slots=True)
class Workers:
    count: int | None = None  # None: one for each core
    backend: str = "loky"  # joblib's
    takes_turns: bool = False  # so that several threads may use the workers; results then come all at once

    def run(
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if len(first) < 2 or self.count == 1:
            # Starting a process would take longer than one job.
            return starmap(work, chain(first, jobs))
        return self._spread(work, chain(first, jobs))

    def _spread(
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        is_own = self.backend == "loky"
        options = {"idle_worker_timeout": _IDLE_SECONDS} if is_own else {}
        with joblib.parallel_config(self.backend, **options):
            parallel = joblib.Parallel(self.count or -1, return_as="generator", batch_size=1, max_nbytes=None)
        # joblib's own pickler runs Python code for every record.
        calls = (joblib.delayed(_in_worker)(work, pickle.dumps(job), is_own) for job in jobs)
        if self.takes_turns:
            with _TURN:
                return iter(list(parallel(calls)))
        results: Iterator[Result] = parallel(calls)
        return results

    def one(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """A long job, which leaves this process free for another."""
        (result,) = [work(*arguments)] if self.count == 1 else self._spread(work, [arguments])
        return result

    @contextmanager
    def errands(self) -> Iterator[Errands]:
        """They wait for the workers in threads, while this one gets on with something else."""
        if self.count == 1:
            yield lambda errand: errand
            return
        with ThreadPoolExecutor() as threads:
            yield lambda errand: threads.submit(errand).result
