"""The build, top to bottom."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path

from threadpoolctl import threadpool_limits

from mapsite.catalogue.acquire import acquire
from mapsite.catalogue.corpus import assemble
from mapsite.catalogue.entry import Collection
from mapsite.catalogue.register import compile_register
from mapsite.catalogue.statutes import load_statutes
from mapsite.catalogue.withholding import Withholding
from mapsite.document import Notice, Severity
from mapsite.errors import SourceError
from mapsite.estimating import Estimating, proofreading
from mapsite.output import staged
from mapsite.progress import Progress, silent
from mapsite.project import Project, open_project, published_at
from mapsite.render.site import write_site
from mapsite.render.theme import load_theme
from mapsite.render.wing import Holdings
from mapsite.report import Report, report_path, size_advice, write_proofreading, write_report
from mapsite.search.index import write_index
from mapsite.topics.curation import lost_names
from mapsite.topics.mapping import map_collection
from mapsite.topics.saved import load_plans, save_plans, without_withheld
from mapsite.workers import Workers, seldom_collecting_garbage

Place = str | os.PathLike[str]


def build(
    sources: Place | Iterable[Place] = (),
    output: Place = "site",
    *,
    remap: bool = False,
    strict: bool = False,
    workers: int | None = None,
    progress: Progress = silent,
    address: str = "",
) -> Report:
    """Build a library from files, folders or a mapsite.toml. Raises `MapsiteError` for a user's mistake.

    `address` is where the site will be published, unless the settings say.
    """
    paths = (
        [Path(sources)] if isinstance(sources, str | os.PathLike) else [Path(source) for source in sources]
    )
    project = published_at(open_project(paths), address)
    return build_project(project, Path(output), remap, strict, Workers(workers), progress)


def build_sample(output: Path, progress: Progress = silent) -> Report:
    sample = open_project([Path(str(files("mapsite.sample")))])
    # The installed package is no place to save a map.
    return build_project(replace(sample, saved_map=None), output, False, True, Workers(1), progress)


def build_project(
    project: Project, output: Path, remap: bool, strict: bool, workers: Workers, progress: Progress
) -> Report:
    settings = project.settings
    plans = load_plans(project.saved_map) if project.saved_map else {}
    load_theme(settings, project.folder)  # so that a mistake in it shows before the long wait
    estimating = Estimating.of(settings, project.folder)
    withholding = Withholding.of(settings, project.folder)
    # With a second BLAS thread, sums are added in another order and documents change shelves.
    with staged(output) as stage, threadpool_limits(1), seldom_collecting_garbage():
        collections: list[Collection] = []
        notices: list[Notice] = []
        for source in settings.collections:
            found, unread = acquire(
                source, settings, project.folder, stage.scratch, workers, progress, withholding
            )
            collections += found
            notices += unread
        notices += withholding.unmatched()
        statutes, unread = load_statutes(project.folder / source for source in settings.statutes)
        notices += unread
        if strict:
            _refuse_skipped(notices, output)

        holdings = []
        for number, collection in enumerate(collections):
            step = partial(progress, f"Mapping and indexing {collection.id}")
            step(0, 2)
            corpus = assemble(collection, stage.scratch / f"{number}.words", settings.words.stop)
            atlas, plans[collection.key], advice = map_collection(
                corpus, settings, plans.get(collection.key), remap
            )
            step(1, 2)
            index = write_index(stage.site, corpus, stage.scratch / f"{number}.index", workers)
            del corpus  # Windows can't delete a file that is still mapped
            register = compile_register(collection)
            holdings.append(Holdings(atlas, register, index, statutes, estimating.run(register, workers)))
            notices += advice
            step(2, 2)
        atlases = [held.atlas for held in holdings]
        notices += lost_names(atlases, settings)
        notices += estimating.advice([held.estimates for held in holdings])

        write_site(stage.site, holdings, settings, project.folder, workers, progress)
        size = sum(path.stat().st_size for path in stage.site.rglob("*") if path.is_file())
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
