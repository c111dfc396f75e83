"""One configured collection, from its files to its entries."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mapsite.cache import Cache
from mapsite.catalogue.annotating import with_citation_lists
from mapsite.catalogue.collections import Revisions, by_language, duplicates, settle_ids
from mapsite.catalogue.entry import Collection, Entry, file_name
from mapsite.catalogue.intake import Reading, take_in
from mapsite.catalogue.loads import unpacked_size
from mapsite.catalogue.receipts import Taken
from mapsite.catalogue.selection import Unselected, tally
from mapsite.catalogue.stock import Stock
from mapsite.catalogue.withholding import Withholding
from mapsite.document import CitationList, Notice, digest
from mapsite.errors import SourceError
from mapsite.progress import Progress
from mapsite.settings import CollectionSettings, Settings
from mapsite.sources.discovery import Found, discover
from mapsite.sources.formats import SUFFIXES
from mapsite.workers import Workers

ABRIDGED_ABOVE = 10**8  # bytes; below it, the time saved is not worth a slightly worse map


def _accessories(library: Settings, folder: Path) -> set[Path]:
    """What the settings name is no document, even where it lies among them."""
    estimates = library.estimates
    names = (
        library.withhold,
        library.logo,
        library.templates,
        estimates.rules,
        estimates.ntusd,
        *estimates.models,
    )
    return {(folder / name).resolve() for name in names if name and isinstance(name, str)}


def _abridges(settings: CollectionSettings, library: Settings, files: Sequence[Found]) -> bool:
    """Passages are filed by their own words, and a library without texts is searched by words alone."""
    is_large = sum(map(unpacked_size, files)) > ABRIDGED_ABOVE
    return is_large and settings.full_text and library.map.passages == "off"


def _selected(taken: Sequence[Taken]) -> list[Entry]:
    """A revision that is left out takes the earlier versions with it."""
    left_out = {
        item.id: index for index, item in enumerate(taken) if isinstance(item, Unselected) and item.revisable
    }
    return [
        item
        for index, item in enumerate(taken)
        if isinstance(item, Entry) and index > left_out.get(item.card.id, -1)
    ]


def _publishable(
    entries: Sequence[Entry], withheld: Withholding, library: Settings
) -> Callable[[Taken], bool]:
    """The cache may hold nothing of a document that the site leaves out, and no name that it masks."""
    places = {(entry.crate, entry.position) for entry in entries}
    titles = {entry.card.title for entry in entries}

    def is_publishable(item: Taken) -> bool:
        match item:
            case Entry():
                return (item.crate, item.position) in places and not (library.mask_names and item.card.names)
            case CitationList():
                return item.title in titles
            case Unselected():
                return not withheld.covers(item.id)
            case Notice():
                return False  # it names a line, which may move, or a failure, which may pass

    return is_publishable


def _nothing_to_publish(
    settings: CollectionSettings, notices: Sequence[Notice], has_read: bool
) -> SourceError:
    sources = ", ".join(settings.sources)
    why = f"{notices[0].place}: {notices[0].reason}" if notices else "it is empty"
    if has_read:
        return SourceError(f"The settings leave nothing of {sources} to publish ({why}).")
    known = " ".join(sorted(SUFFIXES))
    return SourceError(
        f"Nothing to read in {sources} ({why}). mapsite reads {known} files, also in zip or tar."
    )


def acquire(
    settings: CollectionSettings,
    library: Settings,
    folder: Path,
    scratch: Path,
    workers: Workers,
    progress: Progress,
    withholding: Withholding | None = None,
    cache: Cache | None = None,
    revisions: Revisions | None = None,
) -> tuple[list[Collection], list[Notice]]:
    """A collection for each language found. The sources are relative to `folder`.

    A caller that acquires several shares one `withholding` among them, and asks it for the unmatched ids.
    """
    withheld = withholding or Withholding.of(library, folder)
    unpacked, crates = (scratch / part / file_name(settings.name) for part in ("unpacked", "crates"))
    ignored = _accessories(library, folder)
    found = [item for source in settings.sources for item in discover(folder / source, unpacked, ignored)]
    files = [item for item in found if isinstance(item, Found)]
    abridges = _abridges(settings, library, files)
    reading = Reading(settings, library.words.dictionary, library.mask, library.mask_names, abridges)
    stock = Stock(crates.absolute(), reading.key, cache)
    taken = take_in(files, reading, stock, workers, progress, f"Reading {settings.name}")
    shutil.rmtree(unpacked, ignore_errors=True)

    unselected = [item for item in taken if isinstance(item, Unselected)]
    left_out = tally(item for item in unselected if not withheld.covers(item.id))
    entries, clashes, longer_ids = settle_ids(_selected(taken))
    absent = {item.title_digest for item in unselected} - {digest(entry.card.title) for entry in entries}
    lists = (item for item in taken if isinstance(item, CitationList) and digest(item.title) not in absent)
    entries, strays = with_citation_lists(entries, lists)
    entries, removed = withheld.remove(entries, longer_ids)
    notices = [*removed, *left_out, *(item for item in (*found, *taken) if isinstance(item, Notice))]
    if not entries:
        raise _nothing_to_publish(settings, notices, has_read=bool(removed or unselected))
    entries, revised = (revisions or Revisions()).remove_revised(entries)
    stock.keep(_publishable(entries, withheld, library))
    notices += [
        *clashes,
        *revised,
        *strays,
        *duplicates(entries),
        *([] if withholding else withheld.unmatched()),
    ]
    notices = [replace(notice, place=f"{settings.name}: {notice.place}") for notice in notices]
    collections = by_language(settings.name, settings.title or settings.name, entries)
    return [replace(collection, holds_text=settings.full_text) for collection in collections], notices
