"""The exports as flat tables, and the README that describes them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

from msgspec import json

from mapsite.render import schema
from mapsite.render.spreadsheet import LIST_SEPARATOR, csv_file
from mapsite.workers import Workers

Row = Mapping[str, Any]

# The lists of objects in a document. Each is a table of its own.
PARTS: dict[str, type[schema.Record]] = {
    "verdicts": schema.VerdictRecord,
    "appeals": schema.AppealRecord,
    "articles": schema.ArticleRecord,
    "sentences": schema.SentenceRecord,
    "citations": schema.CitationRecord,
    "estimates": schema.EstimateRecord,
}


class Column(NamedTuple):
    description: str
    value: Callable[[Row], object] | None = None  # by default, the field of the same name


def _set_aside(document: Row) -> str | None:
    partial = [appeal["partial"] for appeal in document["appeals"] if appeal["outcome"] == "quashed"]
    return None if not partial else "in part" if all(partial) else "wholly"


_SET_ASIDE = Column(
    "wholly or in part, if an appeal in the collection set the judgment aside. "
    "In part also stands for an appeal that may be from another judgment in the case",
    _set_aside,
)
_OWNER = {"collection": Column("The document's collection"), "document": Column("The document's id")}


def _columns(record: type[schema.Record], without: Iterable[str] = ()) -> dict[str, Column]:
    return {name: Column(text) for name, text in schema.descriptions(record).items() if name not in without}


# Catchphrases and the names of cited cases would more than double the tables, so only the JSON has them all.
TABLES: dict[str, dict[str, Column]] = {
    "documents": _columns(schema.DocumentRecord, without={*PARTS, "keywords"})
    | {
        "first_keyword": Column("The first of its keywords", lambda row: row["keywords"][:1]),
        "set_aside": _SET_ASIDE,
    },
    "shelves": _columns(schema.ShelfRecord),
    **{name: _OWNER | _columns(record) for name, record in PARTS.items()},
}
TABLES["sentences"]["set_aside"] = TABLES["verdicts"]["set_aside"] = _SET_ASIDE
TABLES["citations"]["text"] = Column(
    "The name and the references, here only where there is no authority",
    lambda row: None if row["authority"] else row["text"],
)
del TABLES["estimates"]["probabilities"]
TABLES["estimates"]["probability"] = Column(
    "Of the first label; for articles, the mean of all", lambda row: next(iter(row["probabilities"]), None)
)

_LONGEST = {"articles", "citations"}  # about half of the work

_CONVENTIONS = (
    "Every file is in UTF-8. A .jsonl file has one JSON object to a line, and holds every value exactly. "
    "A .csv file is for spreadsheets. An empty value means that nothing was read, not that there is none.",
    "In the .csv files, a text that a spreadsheet would take for a formula, a number or a date starts with "
    "an apostrophe, as in '185-3. It does so in every file, so ids still match; remove one leading "
    f"apostrophe to get the text back. A bar ({LIST_SEPARATOR.strip()}) separates the items of a list. "
    "Line breaks become spaces, and a cell is cut at 32,767 characters.",
    "If Excel shows everything in one column, open the file with Data > From Text/CSV.",
    "Outcomes, charges, sentences and citations were read by rule, and some may be wrong or missing. "
    "A judgment may have been appealed outside the collection. Check the document before relying on them.",
)


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as lines:
        yield from map(json.decode, lines)


def _write_some(folder: Path, names: Collection[str]) -> None:
    """From the folder's JSON Lines, in one pass, so that the rows are never all in memory."""
    derived = {
        name: [(field, column.value) for field, column in own.items() if column.value]
        for name, own in TABLES.items()
    }
    with ExitStack() as files:
        writers = {
            name: files.enter_context(csv_file(folder / f"{name}.csv", TABLES[name])) for name in names
        }

        def write(name: str, row: dict[str, object]) -> None:
            for field, value in derived[name]:
                row[field] = value(row)
            writers[name](map(row.get, TABLES[name]))

        parts = [name for name in PARTS if name in names]
        for document in _rows(folder / "documents.jsonl"):
            if "documents" in names:
                day = document["date"] and date.fromisoformat(document["date"])
                write("documents", document | {"date": day})
            owner = {key: document[key] for key in ("collection", "appeals")} | {"document": document["id"]}
            for name in parts:
                for part in document[name]:
                    write(name, owner | part)
        for shelf in _rows(folder / "shelves.jsonl") if "shelves" in names else ():
            write("shelves", shelf)


def write_tables(folder: Path, workers: Workers) -> None:
    list(workers.run(_write_some, [(folder, _LONGEST), (folder, TABLES.keys() - _LONGEST)]))


def _field_list(heading: str, fields: Mapping[str, str]) -> str:
    lines = (
        fill(f"{text}.", 100, initial_indent=f"  {name:<15}", subsequent_indent=" " * 17)
        for name, text in fields.items()
    )
    return "\n".join([heading, *lines])


def write_readme(folder: Path, preamble: Iterable[str]) -> None:
    lists = {"documents.jsonl": schema.descriptions(schema.DocumentRecord)}
    for name, record in PARTS.items():
        lists[f"documents.jsonl, each of the {name}"] = schema.descriptions(record)
    lists["shelves.jsonl"] = schema.descriptions(schema.ShelfRecord)
    for name, columns in TABLES.items():
        lists[f"{name}.csv"] = {field: column.description for field, column in columns.items()}
    paragraphs = [
        *filter(None, preamble),
        *(fill(text, 100) for text in _CONVENTIONS),
        *(_field_list(heading, fields) for heading, fields in lists.items()),
    ]
    # Served as plain text with no charset, it needs the byte order mark too.
    (folder / "README.txt").write_text("\n\n".join(paragraphs) + "\n", "utf-8-sig", newline="\n")
