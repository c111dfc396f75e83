"""The build, top to bottom."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from mapsite.cache import Cache
from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.collections import Revisions
from mapsite.catalogue.corpus import assemble
from mapsite.catalogue.entry import Collection
from mapsite.catalogue.register import compile_register
from mapsite.catalogue.statutes import load_statutes
from mapsite.catalogue.withholding import Withholding
from mapsite.classifiers.records import Estimates
from mapsite.cluster import cluster_workers
from mapsite.document import Notice, Severity
from mapsite.errors import SourceError
from mapsite.estimating import Estimating, proofreading
from mapsite.output import Stage, finish, staged
from mapsite.progress import Progress, silent
from mapsite.project import Project, open_project, published_at
from mapsite.render.site import write_site
from mapsite.render.theme import load_theme
from mapsite.render.wing import Holdings
from mapsite.report import Report, report_path, size_advice, write_proofreading, write_report
from mapsite.search.index import Index, write_index
from mapsite.settings import Settings
from mapsite.topics.curation import lost_names
from mapsite.topics.mapping import Mapped, map_collection
from mapsite.topics.recent import with_recent
from mapsite.topics.saved import load_plans, save_plans, without_withheld
from mapsite.workers import Workers, seldom_collecting_garbage

Place = str | os.PathLike[str]


class Options(NamedTuple):
    remap: bool = False
    strict: bool = False
    workers: int | None = None
    cache: bool = True
    scheduler: str = ""


def build(
    sources: Place | Iterable[Place] = (),
    output: Place = "site",
    *,
    remap: bool = False,
    strict: bool = False,
    workers: int | None = None,
    progress: Progress = silent,
    address: str = "",
    cache: bool = True,
    scheduler: str = "",
) -> Report:
    """Build a library from files, folders or a mapsite.toml. Raises `MapsiteError` for a user's mistake.

    `address` is where the site will be published, unless the settings say. Without `cache`, every document
    is read again and nothing is kept for the next build. `scheduler` is the address of a Dask cluster.
    """
    paths = (
        [Path(sources)] if isinstance(sources, str | os.PathLike) else [Path(source) for source in sources]
    )
    project = published_at(open_project(paths), address)
    options = Options(remap, strict, workers, cache, scheduler)
    return build_project(project, Path(output), options, progress)


def build_sample(output: Path, progress: Progress = silent) -> Report:
    sample = open_project([Path(str(files("mapsite.sample")))])
    # The installed package is no place to save a map.
    options = Options(strict=True, workers=1, cache=False)
    return build_project(replace(sample, saved_map=None), output, options, progress)


@contextmanager
def _workshop(output: Path, settings: Settings, options: Options) -> Iterator[tuple[Stage, Workers, Cache]]:
    # With a second BLAS thread, sums are added in another order and documents change shelves.
    with staged(output) as stage, threadpool_limits(1), seldom_collecting_garbage():
        # What these do to a result shows in the documents that it is made from.
        others = settings.model_dump_json(exclude={"collections", "withhold", "sections", "shelves"})
        cache = Cache(stage.cache, stage.scratch, others)
        if not options.cache:
            cache.discard()  # or a document that is withheld from now on would stay in it
        with (
            cluster_workers(options.scheduler, stage.scratch)
            if options.scheduler
            else nullcontext(Workers(options.workers))
        ) as workers:
            yield stage, workers, cache
        if options.cache:
            cache.renew()


def build_project(project: Project, output: Path, options: Options, progress: Progress) -> Report:
    settings = project.settings
    plans = load_plans(project.saved_map) if project.saved_map else {}
    load_theme(settings, project.folder)  # so that a mistake in it shows before the long wait
    estimating = Estimating.of(settings, project.folder)
    withholding = Withholding.of(settings, project.folder)
    with _workshop(output, settings, options) as (stage, workers, cache):
        collections: list[Collection] = []
        notices: list[Notice] = []
        revisions = Revisions()
        for source in reversed(settings.collections):
            found, unread = acquire(
                source,
                settings,
                project.folder,
                stage.scratch,
                workers,
                progress,
                withholding,
                cache,
                revisions,
            )
            collections[:0] = (
                with_recent(own, None if options.remap else plans.get(own.key), settings.map) for own in found
            )
            notices[:0] = unread
        notices += withholding.unmatched()
        statutes, unread = load_statutes(project.folder / source for source in settings.statutes)
        notices += unread
        if options.strict:
            _refuse_skipped(notices, output)

        def study(collection: Collection, scratch: Path) -> tuple[Holdings, Mapped]:
            corpus = assemble(collection, scratch.with_suffix(".words"), settings.words.stop)
            register = compile_register(collection)

            def index_and_estimate() -> tuple[Index, Estimates]:
                previous = stage.previous if cache.is_current else None
                index = write_index(stage.site, previous, corpus, scratch, workers, cache)
                return index, estimating.run(register, workers, cache)

            draw = partial(
                map_collection, corpus, settings, plans.get(collection.key), options.remap, cache.recall
            )
            mapped, learned = workers.meanwhile(draw, index_and_estimate)
            index, estimates = learned
            return Holdings(mapped.atlas, register, index, statutes, estimates), mapped

        holdings = []
        for number, collection in enumerate(collections):
            progress(f"Mapping and indexing {collection.id}", 0, 1)
            held, mapped = study(collection, stage.scratch / str(number))
            holdings.append(held)
            plans[collection.key] = mapped.plan
            notices += mapped.notices
            progress(f"Mapping and indexing {collection.id}", 1, 1)
        atlases = [held.atlas for held in holdings]
        notices += lost_names(atlases, settings)
        notices += estimating.advice([held.estimates for held in holdings])

        write_site(stage.site, holdings, settings, project.folder, workers, progress)
        size = finish(stage, workers)
        notices += size_advice(size)
        if project.saved_map:
            built = {collection.key for collection in collections}
            save_plans(
                project.saved_map, without_withheld(plans, built, withholding.ids | withholding.matched)
            )
        write_report(output, notices)
        doubts = (proofreading(held.atlas.collection, held.estimates) for held in holdings)
        write_proofreading(output, list(chain.from_iterable(doubts)))
    return Report(
        entrance=output / "index.html",
        documents=sum(len(collection.entries) for collection in collections),
        shelves=sum(1 for atlas in atlases for _ in atlas.shelves()),
        maps=len(atlases),
        size=size,
        notices=tuple(notices),
    )


def _refuse_skipped(notices: list[Notice], output: Path) -> None:
    if skipped := [notice for notice in notices if notice.severity is Severity.SKIPPED]:
        write_report(output, notices)
        raise SourceError(
            f"--strict: {len(skipped):,} skipped, the first being {skipped[0].place}: {skipped[0].reason}. "
            f"The site was left as it was; {report_path(output)} lists them all."
        )
