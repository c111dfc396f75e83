"""The librarian's tables of metadata: a row gives a document its title, its date, its labels and so on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mapsite.document import Card, Notice, Severity
from mapsite.sources.fields import read_card
from mapsite.sources.file import tidy
from mapsite.sources.formats import without_suffix
from mapsite.sources.tables import KEY_COLUMNS, Table
from mapsite.text.language import LANGUAGES


class Description(NamedTuple):
    card: Card  # its id is the row's key
    place: str


def _tails(path: str) -> list[str]:
    """a/b/c, b/c and c."""
    steps = path.split("/")
    return ["/".join(steps[start:]) for start in range(len(steps))]


def _are_one_document(files: Iterable[str]) -> bool:
    """In several formats, or in folders named after its languages."""
    paths = (without_suffix(file).split("/") for file in files)
    return len({tuple(step for step in path if step not in LANGUAGES) for path in paths}) == 1


def described(card: Card, descriptions: Iterable[Description]) -> Card:
    """The table's word holds over the document's own. It never changes an id, and so an address."""
    for stated, _ in descriptions:
        card = replace(
            card,
            title=stated.title or card.title,
            date=stated.date or card.date,
            language=stated.language or card.language,
            original_url=stated.original_url or card.original_url,
            court=stated.court or card.court,
            metadata={**card.metadata, **stated.metadata},
        )
    return card


@dataclass(slots=True)
class Descriptions:
    """A row names a file by the end of its path, with or without its extension, or a record by its id."""

    by_file: dict[str, list[Description]] = field(default_factory=lambda: defaultdict(list))
    by_id: dict[str, list[Description]] = field(default_factory=lambda: defaultdict(list))
    _tables: list[tuple[Table, list[Description], list[Notice]]] = field(default_factory=list)

    @classmethod
    def of(cls, tables: Sequence[Table], files: Sequence[str]) -> Descriptions:
        descriptions, by_tail = cls(), defaultdict(list)
        for file in files if tables else ():
            for tail in {*_tails(file), *_tails(without_suffix(file))}:
                by_tail[tail].append(file)
        for table in tables:
            descriptions._add(table, by_tail, set(files))
        return descriptions

    def _add(self, table: Table, by_tail: Mapping[str, list[str]], files: set[str]) -> None:
        unnamed = (index for index, name in enumerate(table.columns) if not name.startswith("column "))
        column = table.column(*KEY_COLUMNS)
        key_column = table.columns[next(unnamed, 0) if column is None else column]
        rows: dict[str, Description] = {}
        notices: list[Notice] = []
        for record in table.records():
            if isinstance(record, Notice):
                notices.append(record)
                continue
            fields, place = record
            key = tidy(str(fields.pop(key_column, "")))
            card, remarks = read_card(fields, key, place, table.date_order)
            path = key.replace("\\", "/").removeprefix("./")
            # The table may give more of the path than lies below the source.
            wholes = ([tail] for tail in _tails(path) if tail in files)
            named = by_tail.get(path) or by_tail.get(without_suffix(path)) or next(wholes, [])
            named = [file for file in named if path in (file, without_suffix(file))] or named
            if key in rows:
                notices.append(
                    Notice(Severity.NOTE, place, "not used: an earlier row names the same document")
                )
            elif named and not _are_one_document(named):
                notices.append(
                    Notice(Severity.NOTE, place, "not used: it fits several files; add the folder")
                )
            else:
                rows[key] = Description(replace(card, id=key), place)
                notices += remarks
                for listed in [self.by_file[file] for file in named] or [self.by_id[key]]:
                    listed.append(rows[key])
        self._tables.append((table, list(rows.values()), notices))

    def notices(self, ids: set[str]) -> Iterator[Notice]:
        """Once the documents' ids are known."""
        for table, rows, notices in self._tables:
            unused = [place for card, place in rows if card.id in self.by_id and card.id not in ids]
            if rows and len(unused) == len(rows):
                reason = (
                    "has no `text` column, and no row names a document here; call the column of texts `text`"
                )
                yield Notice(Severity.SKIPPED, table.place, reason)
            else:
                yield from notices
                yield from (Notice(Severity.NOTE, place, "names no document here") for place in unused)
