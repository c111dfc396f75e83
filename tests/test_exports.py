import csv
import re
from pathlib import Path

import pytest
from libraries import build_records, exported, records

import mapsite
from mapsite.render import schema
from mapsite.render.spreadsheet import as_text
from mapsite.render.tables import PARTS, TABLES


def table(site, name):
    with (site / f"data/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", " =A1", "+x", "-x", "@SUM(A1)", "＝1", "#N/A", "'quoted", "TRUE"),
        *("38-1", "185-3", "1/2", "2024-03", "Mar-1", "SEPT2", "3 May 2020", "2024年3月", "1:30 PM"),
        *("007", "1.10", "12345e6789", "123456789012", "(1)", "5%", "１２", "2024-03-25T10:00:00"),
    ],
)
def test_text_that_a_spreadsheet_would_change_is_marked(text):
    assert as_text(text) == "'" + text


@pytest.mark.parametrize(
    "text",
    ["", "0", "320", "06_1", "c11ac26a40", "May", "[2015] VCA 12", "43 NSWLR 290", "32016R0679", "竊盜"],
)
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_no_formula_starts_inside_a_cell_and_none_is_too_long():
    assert as_text('a;=1\r\n=2;"=3') == 'a; =1 =2; "=3'
    assert len(as_text("𠀀" * 20_000).encode("utf-16-le")) <= 2 * 32_767


def test_the_tables_hold_what_the_json_holds(sample_site):
    documents = exported(sample_site)
    assert (sample_site / "data/documents.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert [(row["id"], row["title"], row["date"] or None) for row in table(sample_site, "documents")] == [
        (row["id"], row["title"], row["date"]) for row in documents.values()
    ]
    for name in PARTS.keys() - {"estimates"}:  # the sample is too small for any
        owners = [row["id"] for row in documents.values() for _ in row[name]]
        assert [row["document"] for row in table(sample_site, name)] == owners != []
    shelves = {row["id"] for row in table(sample_site, "shelves")}
    assert {row["shelf"] for row in table(sample_site, "documents")} <= shelves
    assert {row["target"] for row in table(sample_site, "citations")} - {""} <= set(documents)
    assert "'185-3" in {row["article"] for row in table(sample_site, "articles")}


def test_a_sentence_that_was_set_aside_says_so_in_its_own_row(sample_site):
    marked = {
        row["document"]: row["set_aside"] for row in table(sample_site, "sentences") if row["set_aside"]
    }
    assert marked == {"YJDM,112,易,216,20230518,1": "wholly"}


def test_a_users_text_stays_text_in_the_table_and_exact_in_the_json(tmp_path):
    rows = records(6)
    rows[0] |= {"id": "10-1", "title": '=HYPERLINK("x"), "quoted"'}
    build_records(tmp_path, rows)
    first = table(tmp_path / "site", "documents")[0]
    assert (first["id"], first["title"]) == ("'10-1", "'" + rows[0]["title"])
    assert mapsite.read_library(tmp_path / "site").documents[0].title == rows[0]["title"]


def test_every_exported_field_is_typed_and_described(sample_site, estimated_site):
    documents = [*exported(sample_site).values(), *exported(estimated_site).values()]
    written = {
        schema.DocumentRecord: documents,
        schema.ShelfRecord: exported(sample_site, "shelves").values(),
    }
    written |= {record: [part for row in documents for part in row[name]] for name, record in PARTS.items()}
    fields = {column for columns in TABLES.values() for column in columns}
    for record, rows in written.items():
        assert {field for row in rows for field in row} == set(record.model_fields)
        fields |= set(record.model_fields)
    readme = (sample_site / "data/README.txt").read_text("utf-8")
    assert fields <= set(re.findall(r"^  (\w+) +\w", readme, re.MULTILINE))
    manual = (Path(__file__).parent.parent / "docs/exports.md").read_text("utf-8")
    assert fields <= set(re.findall(r"(?:^\||,) `(\w+)`", manual, re.MULTILINE))


def test_reading_what_is_no_library_is_a_clear_mistake(tmp_path):
    with pytest.raises(mapsite.MapsiteError, match="No site in"):
        mapsite.read_library(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/documents.jsonl").write_text('{"id": "cut sh')
    with pytest.raises(mapsite.MapsiteError, match="is damaged"):
        mapsite.read_library(tmp_path)
