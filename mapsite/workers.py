"""Work spread over processes, here or on a Dask cluster, with results in the order of the jobs."""

import gc
import os
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from itertools import chain, islice, starmap
from threading import Event, Lock, local
from typing import Protocol

import joblib
from joblib.externals.loky import process_executor

from mapsite.garbage import seldom_collecting_garbage

# A Dask worker may have several threads, and PDFium can't be used by two.
_ONE_JOB_AT_A_TIME = Lock()
# When a job fails, joblib stops all workers, and another thread's jobs would never end.
_TURN = Lock()
_IDLE_SECONDS = 15  # after which a worker ends, and leaves its memory to the map of a large collection
# Where psutil is installed, loky replaces a worker that has grown by 300 MB, as the libraries alone do.
_LEAK_BYTES = 2**30

# Workers that end just as jobs arrive are replaced, and nothing is wrong.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")


class _Errand(local):
    """This thread's."""

    called_off = Event()


_ERRAND = _Errand()


def _in_worker[*Arguments, Result](
    work: Callable[[*Arguments], Result], job: bytes, parent: int | None
) -> Result:
    with _ONE_JOB_AT_A_TIME, seldom_collecting_garbage(2_000_000):
        result = work(*pickle.loads(job))
        if parent not in (None, os.getpid()):  # neither a cluster's process nor, on one core, the caller's
            # loky collects garbage every second, and need not look through the libraries each time.
            gc.collect()
            gc.freeze()
            process_executor._MAX_MEMORY_LEAK_SIZE = _LEAK_BYTES
        return result


def _load(module: str) -> None:
    import_module(module)


def _until[Result](called_off: Event, jobs: Iterable[Result]) -> Iterator[Result]:
    for job in jobs:
        if called_off.is_set():
            raise CancelledError
        yield job


class Errands(Protocol):
    def __call__[Result](self, errand: Callable[[], Result], /) -> Callable[[], Result]:
        """Gives a function to call once, for the result."""


@dataclass(frozen=True, slots=True)
class Workers:
    count: int | None = None  # None: one for each core
    backend: str = "loky"  # joblib's
    takes_turns: bool = False  # so that several threads may use the workers; results then come all at once

    def run[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        if len(first) < 2 or self.count == 1:
            # Starting a process would take longer than one job.
            return starmap(work, chain(first, jobs))
        return self._spread(work, chain(first, jobs))

    def _spread[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], jobs: Iterable[tuple[*Arguments]]
    ) -> Iterator[Result]:
        is_own = self.backend == "loky"
        options = {"idle_worker_timeout": _IDLE_SECONDS} if is_own else {}
        # A process that is busy in other threads is slow to hand out the next job.
        ahead = "8 * n_jobs" if self.takes_turns else "4 * n_jobs"
        with joblib.parallel_config(self.backend, **options):
            parallel = joblib.Parallel(
                self.count or -1, return_as="generator", batch_size=1, max_nbytes=None, pre_dispatch=ahead
            )
        parent, jobs = os.getpid() if is_own else None, _until(_ERRAND.called_off, jobs)
        # joblib's own pickler runs Python code for every record.
        calls = (joblib.delayed(_in_worker)(work, pickle.dumps(job), parent) for job in jobs)
        if self.takes_turns:
            with _TURN:
                return iter(list(parallel(calls)))
        results: Iterator[Result] = parallel(calls)
        return results

    def one[*Arguments, Result](self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """A long job, which leaves this process free for another."""
        (result,) = [work(*arguments)] if self.count == 1 else self._spread(work, [arguments])
        return result

    def load(self, module: str) -> None:
        """Have two workers import it now, and not when their first jobs are waiting."""
        list(self.run(_load, [(module,)] * 2))

    @contextmanager
    def errands(self) -> Iterator[Errands]:
        """They wait for the workers in threads, while this one gets on with something else."""
        if self.count == 1:
            yield lambda errand: errand
            return
        called_off = Event()
        with ThreadPoolExecutor(initializer=setattr, initargs=(_ERRAND, "called_off", called_off)) as threads:
            try:
                yield lambda errand: threads.submit(errand).result
            finally:
                called_off.set()  # after an error or Ctrl-C, none hands out another job
