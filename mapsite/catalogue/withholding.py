"""Documents that must not be published, such as those that a court has withdrawn."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mapsite.catalogue.entry import Entry
from mapsite.document import Notice, Severity
from mapsite.errors import SettingsError, UnreadableError
from mapsite.settings import Settings
from mapsite.sources.fields import as_text
from mapsite.sources.file import read_text, tidy
from mapsite.sources.formats import without_suffix
from mapsite.sources.tables import TABLES, Row, separated_rows, sheets

# It holds commas, so a list of them may pass for a table.
_JID = re.compile(r"\b[A-Z]{4},\d{1,3},[^,\s]{1,30},\d{1,9},\d{8}(?:,\d{1,3}\b)?")
_ID_COLUMNS = ("id", "jid")


def _ids_in_rows(rows: Sequence[Row]) -> Iterator[str]:
    column = None
    for row in rows:
        cells = [tidy(cell) for cell in row.cells]
        if row.fault:
            raise UnreadableError(f"line {row.number} has {row.fault}")
        if named := [index for index, cell in enumerate(cells) if cell.lower() in _ID_COLUMNS]:
            column = named[0]
        elif jid := _JID.search(",".join(cells)):
            yield jid[0]
        else:
            # Without a column of that name any cell may be the id, and the others are reported as unknown.
            yield from cells if column is None else cells[column : column + 1]


def _ids_in(path: Path) -> Iterable[str]:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return [name for _, rows in sheets(path.read_bytes()) for name in _ids_in_rows(rows or [])]
    text = read_text(path)
    if suffix in TABLES:
        return list(_ids_in_rows(separated_rows(text)))
    if suffix != ".json":
        return [jid[0] if (jid := _JID.search(line)) else line for line in text.split("\n")]
    ids = json.loads(text)
    if not isinstance(ids, list) or not all(map(as_text, ids)):
        raise UnreadableError("not a list of ids")
    return map(as_text, ids)


def _as_id(written: str) -> str:
    """A list may well name the file, as 2019\\ash.pdf, and in quotation marks."""
    return without_suffix(written.strip("\"'“”").replace("\\", "/").removeprefix("./"))


@dataclass(frozen=True, slots=True)
class Withholding:
    """One for the whole library, since an id may be in any of its collections."""

    ids: frozenset[str]  # as they are listed
    spellings: Mapping[str, Sequence[str]]  # of each id that may be meant
    matched: set[str] = field(default_factory=set)
    fingerprints: dict[str, str] = field(default_factory=dict)  # of withheld texts, with their ids

    @classmethod
    def of(cls, settings: Settings, folder: Path) -> Withholding:
        ids: Iterable[str] = settings.withhold
        if settings.withhold and isinstance(settings.withhold, str):
            path = folder / settings.withhold
            try:
                ids = _ids_in(path)
            except OSError as error:
                raise SettingsError(
                    f"`withhold`: {path} can't be opened: {error.strerror}. Ids themselves go in [brackets]."
                ) from error
            except (UnreadableError, ValueError) as error:
                raise SettingsError(f"`withhold`: {path}: {error}.") from error
        listed = frozenset(filter(None, map(tidy, ids)))
        spellings = defaultdict(list)
        for written in listed:
            for name in {written, _as_id(written)}:
                spellings[name].append(written)
        return cls(listed, spellings)

    def covers(self, name: str) -> bool:
        written = self.spellings.get(tidy(name), ()) if self.ids else ()
        self.matched.update(written)
        return bool(written)

    def remove(
        self, entries: Iterable[Entry], longer_ids: dict[str, str]
    ) -> tuple[list[Entry], list[Notice]]:
        """`longer_ids` leads from an id that was lengthened to the one that its documents share."""
        kept, notices = [], []
        for entry in entries:
            name = entry.card.id
            if self.covers(name) | self.covers(longer_ids.get(name, name)):
                self.matched.add(name)
                self.fingerprints[entry.fingerprint] = name
                notices.append(Notice(Severity.SET_ASIDE, f"{entry.place} (id {name})", "withheld"))
            else:
                kept.append(entry)
        reason = "has the same text as a withheld document; add its id to `withhold` if it should go too"
        for entry in kept:
            if twin := self.fingerprints.get(entry.fingerprint):
                notices.append(Notice(Severity.ADVICE, f"id {entry.card.id}, like {twin}", reason))
        return kept, notices

    def unmatched(self) -> list[Notice]:
        reason = "listed in `withhold`, but no document has this id"
        return [Notice(Severity.ADVICE, name, reason) for name in sorted(self.ids - self.matched)]
