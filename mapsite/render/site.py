"""Every file of a site."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from markupsafe import Markup

from mapsite.catalogue.entry import file_name
from mapsite.progress import Progress
from mapsite.render.documents import write_documents
from mapsite.render.drawing import draw_map
from mapsite.render.exports import write_exports
from mapsite.render.frame import Frame, Link, listing
from mapsite.render.shelves import write_shelves
from mapsite.render.templating import TEMPLATES, environment, write_page
from mapsite.settings import Settings
from mapsite.topics.atlas import Atlas
from mapsite.workers import Workers


def _language_name(tag: str) -> str:
    try:
        return Locale.parse(tag, sep="-").get_language_name() or tag
    except (UnknownLocaleError, ValueError):
        return tag


def _frames(atlases: Sequence[Atlas], settings: Settings) -> list[Frame]:
    collections = [atlas.collection for atlas in atlases]
    site_title = settings.title or " · ".join(dict.fromkeys(collection.title for collection in collections))
    maps_per_source = Counter(collection.name for collection in collections)
    frames = []
    for collection in collections:
        title = collection.title
        if maps_per_source[collection.name] > 1:
            title += f" ({_language_name(collection.language)})"
        link = Link(title, "index.html" + (f"#{file_name(collection.id)}" if len(collections) > 1 else ""))
        last_date = max((entry.card.date for entry in collection.entries if entry.card.date), default=None)
        frames.append(
            Frame(site_title, settings.notice, collection.language, link, last_date, settings.allow_indexing)
        )
    return frames


def _write_entrance(
    folder: Path, atlases: Sequence[Atlas], frames: Sequence[Frame], settings: Settings
) -> None:
    # Each collection is rendered apart, to speak its own language.
    maps = [
        environment(frame.language)
        .get_template("collection.html")
        .render(
            root="",
            frame=frame,
            atlas=atlas,
            anchor=file_name(atlas.collection.id),
            drawing=draw_map(atlas),
            is_alone=len(atlases) == 1,
        )
        for atlas, frame in zip(atlases, frames, strict=True)
    ]
    last_date = max((frame.last_date for frame in frames if frame.last_date), default=None)
    write_page(
        folder,
        "index.html",
        "entrance.html",
        frames[0].language,
        frame=frames[0]._replace(last_date=last_date),
        frames=frames,
        introduction=settings.introduction,
        maps=map(Markup, maps),
    )


def write_site(
    folder: Path, atlases: Sequence[Atlas], settings: Settings, workers: Workers, progress: Progress
) -> None:
    for name in ("assets", "data", "sections", "shelves"):
        (folder / name).mkdir()
    for asset in (TEMPLATES / "assets").iterdir():
        (folder / "assets" / asset.name).write_bytes(asset.read_bytes())
    (folder / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
    frames = _frames(atlases, settings)
    for atlas, frame in zip(atlases, frames, strict=True):
        listings = [listing(atlas.collection, entry) for entry in atlas.collection.entries]
        excerpts = write_documents(folder, atlas, frame, listings, workers, progress)
        write_shelves(folder, atlas, frame, listings, excerpts)
    _write_entrance(folder, atlases, frames, settings)
    write_exports(folder, atlases)
