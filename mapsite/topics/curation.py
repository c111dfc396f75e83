"""The librarian's names that no longer have a shelf or a section to stand on."""

from collections.abc import Iterator, Sequence

from mapsite.document import Notice, Severity
from mapsite.settings import Settings
from mapsite.topics.atlas import Atlas


def lost_names(atlases: Sequence[Atlas], settings: Settings) -> Iterator[Notice]:
    sections = {section.id for atlas in atlases for section in atlas.sections}
    shelves = {shelf.id for atlas in atlases for shelf in atlas.shelves()}
    for table, curations, ids in (
        ("sections", settings.sections, sections),
        ("shelves", settings.shelves, shelves),
    ):
        for name in sorted(curations.keys() - ids):
            words = curations[name].name or curations[name].description
            reason = (
                f'"{words}" no longer fits: nothing on the map has this id; move it to another, or remove it'
            )
            yield Notice(Severity.ADVICE, f"[{table}.{name}]", reason)
