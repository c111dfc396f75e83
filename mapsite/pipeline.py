"""The build, top to bottom."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.collections import Revisions
from mapsite.catalogue.corpus import assemble
from mapsite.catalogue.entry import Collection, by_crate
from mapsite.catalogue.register import compile_register
from mapsite.catalogue.statutes import load_statutes
from mapsite.catalogue.withholding import Withholding
from mapsite.document import Notice, Severity
from mapsite.errors import SourceError
from mapsite.estimating import Estimating, proofreading
from mapsite.garbage import seldom_collecting_garbage
from mapsite.law.statutes import Statute
from mapsite.output import finish
from mapsite.progress import Progress, silent
from mapsite.project import Place, Project, open_project, published_at
from mapsite.render.listings import list_documents
from mapsite.render.site import write_site
from mapsite.render.theme import load_theme
from mapsite.render.wing import Holdings
from mapsite.report import Report, report_path, size_advice, write_proofreading, write_report
from mapsite.search.index import write_index
from mapsite.settings import Settings
from mapsite.topics.curation import lost_names
from mapsite.topics.mapping import Mapped, map_collection
from mapsite.topics.plan import Plan
from mapsite.topics.recent import with_recent
from mapsite.topics.saved import load_plans, save_plans, without_withheld
from mapsite.workshop import Options, Workshop, workshop

_LARGE = 100_000  # documents
_FEW_CRATES = 2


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
    return build_project(project, Path(output), Options(remap, strict, workers, cache, scheduler, progress))


def build_sample(output: Path, progress: Progress = silent) -> Report:
    sample = open_project([Path(str(files("mapsite.sample")))])
    options = Options(strict=True, workers=1, cache=False, progress=progress)
    # The installed package is no place to save a map.
    return build_project(replace(sample, saved_map=None), output, options)


@seldom_collecting_garbage()
def build_project(project: Project, output: Path, options: Options) -> Report:
    settings = project.settings
    plans = load_plans(project.saved_map) if project.saved_map else {}
    load_theme(settings, project.folder)  # so that a mistake in it shows before the long wait
    estimating = Estimating.of(settings, project.folder)
    withholding = Withholding.of(settings, project.folder)
    with workshop(output, settings, options) as shop:
        collections, notices = _read(project, withholding, shop)
        statutes, unread = load_statutes(project.folder / source for source in settings.statutes)
        notices += unread
        if options.strict:
            _refuse_skipped(notices, output)

        holdings = []
        for collection in collections:
            mapped, held = _study(collection, plans.get(collection.key), settings, estimating, statutes, shop)
            holdings.append(held)
            plans[collection.key] = mapped.plan
            notices += mapped.notices
        atlases = [held.atlas for held in holdings]
        notices += lost_names(atlases, settings)
        notices += estimating.advice([held.estimates for held in holdings])

        write_site(shop.stage, holdings, settings, project.folder, shop.workers, shop.cache, options.progress)
        size = finish(shop.stage, shop.workers)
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


def _read(
    project: Project, withholding: Withholding, shop: Workshop
) -> tuple[list[Collection], list[Notice]]:
    """The last source first, since its revision of a document wins."""
    stage, workers, cache, options = shop
    shared = (project.settings, project.folder, stage.scratch, workers, options.progress)
    collections: list[Collection] = []
    notices: list[Notice] = []
    revisions = Revisions()
    for source in reversed(project.settings.collections):
        found, unread = acquire(source, *shared, withholding, cache, revisions)
        collections, notices = found + collections, unread + notices
    return collections, notices + withholding.unmatched()


def _study(
    collection: Collection,
    plan: Plan | None,
    settings: Settings,
    estimating: Estimating,
    statutes: Mapping[str, Statute],
    shop: Workshop,
) -> tuple[Mapped, Holdings]:
    """The map is drawn here while the workers classify and index."""
    stage, _, cache, options = shop
    workers = replace(shop.workers, takes_turns=True)
    step = partial(options.progress, f"Mapping and indexing {collection.id}")
    step(0, 2)
    scratch = Path(mkdtemp(dir=stage.scratch))
    previous = stage.previous if cache.is_current else None
    with workers.errands() as start:
        if len(by_crate(collection.entries)) > _FEW_CRATES:
            start(partial(workers.load, "mapsite.render.documents"))  # they have nothing else to do yet
        collection = with_recent(collection, None if options.remap else plan, settings.map)
        register = compile_register(collection)
        estimate = partial(estimating.run, register, workers, cache)
        # A very large collection's classifiers would take too much memory on top of its map's.
        early = estimate() if len(collection.entries) > _LARGE else None
        estimated = start(lambda: early or estimate())
        corpus = assemble(collection, words := scratch / "words", settings.words.stop)
        indexed = start(partial(write_index, stage.site, previous, corpus, scratch, workers, cache))
        step(1, 2)
        mapped = map_collection(corpus, settings, plan, options.remap, cache.recall, scratch)
        listings = list_documents(register)
        index = indexed()
        words.unlink()  # now, so that it need never reach the disk
        estimates = estimated()
    step(2, 2)
    return mapped, Holdings(mapped.atlas, register, index, statutes, estimates, listings)


def _refuse_skipped(notices: list[Notice], output: Path) -> None:
    if skipped := [notice for notice in notices if notice.severity is Severity.SKIPPED]:
        write_report(output, notices)
        raise SourceError(
            f"--strict: {len(skipped):,} skipped, the first being {skipped[0].place}: {skipped[0].reason}. "
            f"The site was left as it was; {report_path(output)} lists them all."
        )
