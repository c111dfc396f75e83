"""One configured collection, from its files to its entries."""

from dataclasses import replace
from pathlib import Path

from mapsite.catalogue.annotating import with_citation_lists
from mapsite.catalogue.collections import by_language, settle_ids
from mapsite.catalogue.entry import Collection, Entry, file_name
from mapsite.catalogue.intake import Reading, take_in
from mapsite.document import CitationList, Notice
from mapsite.errors import SourceError
from mapsite.progress import Progress
from mapsite.settings import CollectionSettings, Settings
from mapsite.sources.discovery import Found, discover
from mapsite.sources.formats import SUFFIXES
from mapsite.text.language import language_tag
from mapsite.workers import Workers


def acquire(
    settings: CollectionSettings,
    library: Settings,
    folder: Path,
    scratch: Path,
    workers: Workers,
    progress: Progress,
) -> tuple[list[Collection], list[Notice]]:
    """A collection for each language found. The sources are relative to `folder`."""
    found = [item for source in settings.sources for item in discover(folder / source)]
    files = [item for item in found if isinstance(item, Found)]
    reading = Reading(
        settings.encoding, language_tag(settings.language), library.words.dictionary, library.mask
    )
    crates = scratch / "crates" / file_name(settings.name)
    taken = take_in(files, reading, crates, workers, progress, f"Reading {settings.name}")
    entries, clashes = settle_ids(item for item in taken if isinstance(item, Entry))
    entries, strays = with_citation_lists(entries, (item for item in taken if isinstance(item, CitationList)))
    notices = [item for item in (*found, *taken) if isinstance(item, Notice)] + clashes + strays
    if not entries:
        why = f"{notices[0].place}: {notices[0].reason}" if notices else "it is empty"
        sources, known = ", ".join(settings.sources), " ".join(sorted(SUFFIXES))
        raise SourceError(f"Nothing to read in {sources} ({why}). mapsite reads {known} files.")
    notices = [replace(notice, place=f"{settings.name}: {notice.place}") for notice in notices]
    return by_language(settings.name, settings.title or settings.name, entries), notices
