"""Where a build does its work: the staged site, the workers and the cache."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from mapsite.cache import Cache
from mapsite.cluster import cluster_workers
from mapsite.output import Stage, staged
from mapsite.progress import Progress, silent
from mapsite.settings import Settings
from mapsite.workers import Workers


class Options(NamedTuple):
    """As `mapsite.build` takes them."""

    remap: bool = False
    strict: bool = False
    workers: int | None = None
    cache: bool = True
    scheduler: str = ""
    progress: Progress = silent


class Workshop(NamedTuple):
    stage: Stage
    workers: Workers
    cache: Cache
    options: Options


@contextmanager
def workshop(output: Path, settings: Settings, options: Options) -> Iterator[Workshop]:
    """The site and the cache take the place of the old ones only if the block succeeds."""
    # With a second BLAS thread, sums are added in another order and documents change shelves.
    with staged(output) as stage, threadpool_limits(1):
        # What these four do to a result shows in the documents that it is made from.
        others = settings.model_dump_json(exclude={"collections", "withhold", "sections", "shelves"})
        cache = Cache(stage.cache, stage.scratch, others)
        if not options.cache:
            cache.discard()  # or a document that is withheld from now on would stay in it
        here = nullcontext(Workers(options.workers))
        with cluster_workers(options.scheduler, stage.scratch) if options.scheduler else here as workers:
            yield Workshop(stage, workers, cache, options)
        if options.cache:
            cache.renew()
