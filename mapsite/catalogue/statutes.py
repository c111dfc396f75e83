"""The statute files that a collection's article pages quote from."""

from collections.abc import Iterable
from pathlib import Path

from mapsite.document import Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.law.statutes import Statute, read_statute
from mapsite.sources.discovery import discover
from mapsite.sources.file import read_text, suffix_of


def load_statutes(sources: Iterable[Path]) -> tuple[dict[str, Statute], list[Notice]]:
    """By the law's name."""
    statutes, notices = {}, []
    for found in (item for source in sources for item in discover(source)):
        if isinstance(found, Notice):
            notices.append(found)
            continue
        try:
            statute = read_statute(read_text(found.path), suffix_of(found.name))
        except UnreadableError, OSError:
            statute = None
        if statute:
            statutes[statute.law] = statute
        else:
            notices.append(Notice(Severity.SKIPPED, found.name, "not a statute in a form that mapsite reads"))
    return statutes, notices
