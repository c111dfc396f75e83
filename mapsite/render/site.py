"""Every file of a site."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from markupsafe import Markup

from mapsite.catalogue.entry import file_name
from mapsite.progress import Progress
from mapsite.render.addresses import directory_url
from mapsite.render.documents import write_documents
from mapsite.render.drawing import draw_map
from mapsite.render.exports import write_exports
from mapsite.render.frame import Frame, Link
from mapsite.render.search import write_search
from mapsite.render.shelves import write_shelves
from mapsite.render.subjects import subjects, write_subjects
from mapsite.render.templating import TEMPLATES, environment, write_page
from mapsite.render.wing import Holdings, Wing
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


def _entrance_part(wing: Wing, is_alone: bool) -> Markup:
    """Rendered apart, to speak its own language."""
    part = environment(wing.frame.language).get_template("collection.html")
    return Markup(
        part.render(
            root="",
            frame=wing.frame,
            atlas=wing.atlas,
            anchor=file_name(wing.collection.id),
            drawing=draw_map(wing.atlas),
            directories={
                kind: directory_url(kind, wing.collection) for kind, own in subjects(wing).items() if own
            },
            is_alone=is_alone,
        )
    )


def write_site(
    folder: Path,
    holdings: Sequence[Holdings],
    settings: Settings,
    home: Path,
    workers: Workers,
    progress: Progress,
) -> None:
    """The settings' paths are relative to `home`."""
    for name in ("assets", "data", "sections", "shelves"):
        (folder / name).mkdir()
    for asset in (TEMPLATES / "assets").iterdir():
        (folder / "assets" / asset.name).write_bytes(asset.read_bytes())
    (folder / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
    frames = _frames([held.atlas for held in holdings], settings)
    wings = [Wing(**vars(held), frame=frame) for held, frame in zip(holdings, frames, strict=True)]
    for wing in wings:
        write_shelves(folder, wing, write_documents(folder, wing, workers, progress))
        write_subjects(folder, wing)
    last_date = max((frame.last_date for frame in frames if frame.last_date), default=None)
    whole = frames[0]._replace(last_date=last_date, collection=Link(frames[0].site_title, "index.html"))
    maps = [_entrance_part(wing, is_alone=len(wings) == 1) for wing in wings]
    write_page(
        folder,
        "index.html",
        "entrance.html",
        whole.language,
        frame=whole,
        frames=frames,
        introduction=settings.introduction,
        maps=maps,
    )
    write_search(folder, wings, whole, settings)
    write_exports(folder, wings)
