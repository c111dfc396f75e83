"""Every file of a site."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from babel import Locale, UnknownLocaleError

from mapsite.cache import Cache
from mapsite.catalogue.entry import file_name
from mapsite.output import Stage
from mapsite.progress import Progress
from mapsite.render.addresses import about_folder
from mapsite.render.assets import write_assets
from mapsite.render.describing import write_describing
from mapsite.render.documents import write_documents
from mapsite.render.entrance import shares_entrance, write_entrance
from mapsite.render.exports import write_exports
from mapsite.render.frame import Frame, Link
from mapsite.render.methods import write_methods
from mapsite.render.search import write_search
from mapsite.render.shelves import write_shelves
from mapsite.render.sitemap import write_sitemap
from mapsite.render.statistics import write_statistics
from mapsite.render.subjects import write_subjects
from mapsite.render.tables import write_tables
from mapsite.render.templating import write_page
from mapsite.render.theme import Theme, load_theme
from mapsite.render.wing import Holdings, Wing
from mapsite.settings import Settings
from mapsite.topics.atlas import Atlas
from mapsite.workers import Workers

_WORTH_A_WORKER = 2000  # documents, whose tables take longer to write than a process to start


def _language_name(tag: str) -> str:
    try:
        return Locale.parse(tag, sep="-").get_language_name() or tag
    except UnknownLocaleError, ValueError:
        return tag


def _frames(atlases: Sequence[Atlas], settings: Settings, theme: Theme) -> list[Frame]:
    collections = [atlas.collection for atlas in atlases]
    site_title = settings.title or " · ".join(dict.fromkeys(collection.title for collection in collections))
    maps_per_source = Counter(collection.name for collection in collections)
    is_shared = shares_entrance(atlases)
    frames = []
    for collection in collections:
        title = collection.title
        if maps_per_source[collection.name] > 1:
            title += f" ({_language_name(collection.language)})"
        about = about_folder(collection)
        anchor = f"#{file_name(collection.id)}" if len(collections) > 1 else ""
        frames.append(
            Frame(
                site_title=site_title,
                site_language=collections[0].language,
                notice=settings.notice,
                source=settings.source,
                licence=settings.licence,
                logo=theme.logo,
                address=settings.address,
                allows_indexing=settings.allow_indexing,
                overrides=theme.overrides,
                language=collection.language,
                collection=Link(title, f"index.html{anchor}" if is_shared else f"{about}/map.html"),
                about=about,
                last_date=max((e.card.date for e in collection.entries if e.card.date), default=None),
                holds_text=collection.holds_text,
            )
        )
    return frames


def _whole(frames: Sequence[Frame]) -> Frame:
    """For the pages that all collections share."""
    return frames[0]._replace(
        last_date=max((frame.last_date for frame in frames if frame.last_date), default=None),
        collection=Link(frames[0].site_title, "index.html"),
        holds_text=all(frame.holds_text for frame in frames),
        about=frames[0].about if len(frames) == 1 else "",
    )


def write_site(
    stage: Stage,
    holdings: Sequence[Holdings],
    settings: Settings,
    home: Path,
    workers: Workers,
    cache: Cache,
    progress: Progress,
) -> None:
    """The settings' paths are relative to `home`."""
    folder, theme = stage.site, load_theme(settings, home)
    frames = _frames([held.atlas for held in holdings], settings, theme)
    wings = [Wing(**vars(held), frame=frame) for held, frame in zip(holdings, frames, strict=True)]
    for name in ("data", "sections", "shelves", *(frame.about for frame in frames)):
        (folder / name).mkdir(parents=True)
    (folder / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
    whole = _whole(frames)

    with workers.errands() as start:
        written = start(lambda: [write_documents(stage, wing, workers, cache, progress) for wing in wings])
        write_assets(folder, theme, settings.colour, (frame.language for frame in frames))
        write_exports(folder / "data", wings)
        for wing in wings:
            write_subjects(folder, wing)
            write_statistics(folder, wing)
            write_methods(folder, wing, settings)
            write_describing(folder, wing, settings)
        write_entrance(folder, wings, whole, settings.introduction)
        write_search(folder, wings, whole, settings)
        write_page(folder, "404.html", "404.html", whole)
        excerpts = written()
        is_large = sum(len(wing.listings) for wing in wings) > _WORTH_A_WORKER
        tabled = start(partial(write_tables, folder / "data", workers if is_large else Workers(1)))
        for wing, own in zip(wings, excerpts, strict=True):
            write_shelves(folder, wing, own)
        tabled()
    if settings.address:
        write_sitemap(folder, settings.address)
