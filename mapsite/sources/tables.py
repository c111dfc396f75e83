"""CSV, TSV and Excel files as rows of text under a header."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mapsite.document import Notice, Severity
from mapsite.errors import UnreadableError
from mapsite.settings import DateOrder
from mapsite.sources.archives import open_office_file
from mapsite.sources.fields import TEXT_FIELDS
from mapsite.sources.file import Extract, NamedFile, read_text, suffix_of, tidy
from mapsite.text.dates import date_order_of

TABLES = (".csv", ".tsv", ".xlsx")
KEY_COLUMNS = ("file", "filename", "file name", "file_name", "path", "id", "jid")
MOST_CELLS = 50_000_000

_OPENING_ROWS = 30  # the header is among them
_EXCEL_CELL = 32_767  # characters
_LONGEST_NOTE = 500  # characters; a longer cell may be a document
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?\n')
_FILLED_CELL = re.compile(rb'<(?:\w{1,9}:)?c [^<>]{0,99}?\br="([A-Z]{1,3})(\d{1,7})"[^<>]{0,99}(?<!/)>')


class Row(NamedTuple):
    number: int  # of its first line, or in its sheet
    cells: Sequence[str]
    fault: str = ""


@dataclass(frozen=True, slots=True)
class Table(NamedFile):
    unit: str  # what a row's number counts: "line", or "sheet Cases, row"
    columns: tuple[str, ...]
    rows: Sequence[Row]

    def column(self, *names: str) -> int | None:
        """The first of these that the table has."""
        lowered = [column.lower() for column in self.columns]
        return next((lowered.index(name) for name in names if name in lowered), None)

    @property
    def holds_texts(self) -> bool:
        return self.column(*TEXT_FIELDS) is not None

    @property
    def place(self) -> str:
        return self.name if self.unit == "line" else f"{self.name}, {self.unit.removesuffix(', row')}"

    def place_of(self, row: Row) -> str:
        return f"{self.name}, {self.unit} {row.number}"

    def records(self) -> Iterator[tuple[dict[str, object], str] | Notice]:
        """Each row's filled cells by their columns, with its place."""
        for row in self.rows:
            place = self.place_of(row)
            if row.fault:
                yield Notice(Severity.SKIPPED, place, row.fault)
            elif _filled(row.cells[len(self.columns) :]):
                reason = "has more cells than the header; put text that holds the separator in double quotes"
                yield Notice(Severity.SKIPPED, place, reason)
            else:
                if any(len(cell) == _EXCEL_CELL for cell in row.cells):
                    yield Notice(Severity.NOTE, place, "a cell ends at Excel's limit, so it may be cut short")
                yield {key: cell for key, cell in zip(self.columns, row.cells, strict=False) if cell}, place


def _filled(cells: Iterable[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _names_a_column(row: Row) -> bool:
    return any(cell.strip().lower() in (*TEXT_FIELDS, *KEY_COLUMNS) for cell in row.cells)


def _header(rows: Sequence[Row]) -> int:
    """Its index. A title or a note may stand above it, but no row that fills every column."""
    widths = [_filled(row.cells) for row in rows[:_OPENING_ROWS]]
    widest = max(widths)
    named = (index for index in range(widths.index(widest) + 1) if _names_a_column(rows[index]))
    return next(named, next((index for index, width in enumerate(widths) if width > widest / 2), 0))


def _column_names(cells: Sequence[str]) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for number, cell in enumerate(cells, 1):
        name = tidy(cell) or f"column {number}"
        uses[name.lower()] += 1
        if uses[name.lower()] > 1 and name.lower() in TEXT_FIELDS:
            raise UnreadableError(f"has two columns called `{name}`; rename one")
        yield name if uses[name.lower()] == 1 else f"{name} {uses[name.lower()]}"


def _table(file: NamedFile, unit: str, rows: list[Row]) -> Table:
    start = _header(rows)
    header = rows[start].cells
    body = [row for row in rows[start + 1 :] if row.fault or row.cells != header]  # pasted tables repeat it
    columns = tuple(_column_names(header))
    dated = [index for index, column in enumerate(columns) if column.lower() == "date"]
    dates = (row.cells[index] for index in dated for row in body if index < len(row.cells))
    order = date_order_of(dates) if file.date_order == "unknown" else file.date_order
    return Table(file.name, unit, columns, body, date_order=order)


def _split(text: str, separator: str, is_quoted: bool = True) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    quoting = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    lines = (line[0] for line in re.finditer(".*\n|.+", text))
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    while True:
        first = reader.line_num + 1
        try:
            cells = [cell.rstrip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            extent = f", which spoils the lines up to {reader.line_num}" if reader.line_num > first else ""
            yield Row(first, [], f'a stray quotation mark{extent}; inside a quoted cell, write " as ""')
        else:
            if any(cells):
                yield Row(first, cells)


def _fit(text: str, separator: str) -> tuple[bool, int, int]:
    rows = list(islice(_split(text, separator), 1000))
    if not rows:
        return False, 0, 0
    header = rows[_header(rows)]
    misfits = sum(bool(row.fault) or len(row.cells) > len(header.cells) for row in rows)
    return _names_a_column(header), len(header.cells), -misfits


def separated_rows(text: str) -> list[Row]:
    if stated := _STATED_SEPARATOR.match(text):
        text = text[stated.end() - 1 :]
    separator = stated[1] if stated else max(",;\t|", key=lambda candidate: _fit(text, candidate))
    rows = list(_split(text, separator))
    # Excel quotes the cells of a TSV, and most other programs don't.
    if separator == "\t" and any(row.fault for row in rows):
        bare = list(_split(text, separator, is_quoted=False))
        if len({len(row.cells) for row in bare[_header(bare) :]}) == 1:
            return bare
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).replace("\r\n", "\n").replace("\r", "\n").rstrip()


def _check_extent(package: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away would exhaust the memory."""
    for name in package.namelist():
        if "sheets/" in name and (cells := _FILLED_CELL.findall(package.read(name))):
            letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
            width = sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
            if width * max(int(row) for _, row in cells) > MOST_CELLS:
                raise UnreadableError(f"a sheet spans over {MOST_CELLS:,} cells; clear any stray ones")


def sheets(data: bytes) -> Iterator[tuple[str, list[Row] | None]]:
    """By name. A hidden sheet has none for its rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_extent(open_office_file(data, ".xlsx"))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                yield sheet.name, None
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                values = cells.to_python(skip_empty_area=False)
                rows = (Row(number, list(map(_cell_text, row))) for number, row in enumerate(values, 1))
                yield sheet.name, [row for row in rows if any(row.cells)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UnreadableError("damaged, or not a .xlsx file") from error


def _is_commentary(table: Table) -> bool:
    """Beside a sheet of texts, one that holds none and names no document is the workbook's notes."""
    return table.column(*TEXT_FIELDS, *KEY_COLUMNS) is None and all(
        len(cell) < _LONGEST_NOTE for row in table.rows for cell in row.cells
    )


def read_tables(
    path: Path | Extract, name: str, encoding: str | None = None, date_order: DateOrder = "unknown"
) -> list[Table | Notice]:
    """One for a CSV or TSV file, and one for each sheet of a workbook."""
    file = NamedFile(name, date_order=date_order)
    tables: list[Table | Notice] = []
    if suffix_of(name) == ".xlsx":
        for sheet, rows in sheets(path.read_bytes()):
            if rows is None:
                tables.append(Notice(Severity.SET_ASIDE, f"{name}, sheet {sheet}", "a hidden sheet"))
            elif rows:
                tables.append(_table(file, f"sheet {sheet}, row", rows))
        if any(isinstance(table, Table) and table.holds_texts for table in tables):
            tables = [
                Notice(Severity.SET_ASIDE, table.place, "a sheet with no `text` or `id` column")
                if isinstance(table, Table) and _is_commentary(table)
                else table
                for table in tables
            ]
    elif rows := separated_rows(read_text(path, encoding)):
        tables.append(_table(file, "line", rows))
    if not any(isinstance(table, Table) and table.rows for table in tables):
        raise UnreadableError("holds no rows below a header")
    return tables


def describes_documents(path: Path) -> bool:
    """Whether it is a table without texts. Why one can't be read is told when the build comes to it."""
    try:
        tables = read_tables(path, path.name) if suffix_of(path.name) in TABLES else []
    except UnreadableError, OSError:
        return False
    return bool(tables) and not any(isinstance(table, Table) and table.holds_texts for table in tables)
