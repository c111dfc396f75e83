"""A long file of JSON Lines gives what a short one would."""

import json

import pytest
from libraries import exported, records

import mapsite
from mapsite.catalogue import intake
from mapsite.sources import stretches


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(intake, "CRATE_BYTES", 9000)
    monkeypatch.setattr(stretches, "_STRETCH_BYTES", 5000)


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def built(folder, data):
    (folder / "cases.jsonl").write_bytes(data)
    report = mapsite.build(folder / "cases.jsonl", folder / "site", workers=1)
    return exported(folder / "site"), report.notices


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_every_line_is_read_and_keeps_its_number(tmp_path, encoding):
    documents, notices = built(tmp_path, (lines(records(30)) + "{broken\n").encode(encoding))
    assert documents.keys() == {row["id"] for row in records(30)}
    assert [notice.place for notice in notices] == ["cases: cases.jsonl, line 31"]


def test_a_long_file_of_blank_lines_is_reported(tmp_path):
    with pytest.raises(mapsite.MapsiteError, match="holds no text"):
        built(tmp_path, b" \n" * 20_000)


def test_the_last_date_settles_the_first(tmp_path):
    rows = records(30)
    rows[0]["date"], rows[-1]["date"] = "01/02/2024", "25/03/2024"
    assert built(tmp_path, lines(rows).encode())[0]["case-0"]["date"] == "2024-02-01"


def test_the_last_line_settles_the_encoding_of_the_first(tmp_path):
    rows = records(30)
    rows[0]["title"] = "Re 遺產"
    rows[-1]["text"] = "被告於夜間侵入住宅，竊取機車一輛，經警查獲後坦承犯行，並已賠償被害人之損失。" * 20
    assert built(tmp_path, lines(rows).encode("cp950"))[0]["case-0"]["title"] == "Re 遺產"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_stray_byte_outside_the_sample_costs_only_its_line(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(stretches, "_SAMPLE_BYTES", 1)
    rows = [row | {"title": "Café"} for row in records(30)]
    rows[15]["title"] = "stray"
    text = ("\ufeff\n\u3000\n" + lines(rows)).replace("\n", ending)
    documents, (notice,) = built(tmp_path, text.encode().replace(b"stray", b"Caf\xe9"))
    assert notice.place == "cases: cases.jsonl, line 18"
    assert "not valid utf-8" in notice.reason
    assert documents.keys() == {row["id"] for row in rows} - {rows[15]["id"]}


def test_a_stray_byte_in_the_sample_costs_the_lines_that_its_notice_names(tmp_path):
    rows = [row | {"title": "Café"} for row in records(30)]
    rows[15]["title"] = "stray"
    documents, notices = built(tmp_path, lines(rows).encode().replace(b"stray", b"Caf\xe9"))
    (notice,) = notices
    first, last = map(int, notice.place.split()[-3::2])
    assert "line 16;" in notice.reason
    assert documents.keys() == {row["id"] for row in rows[: first - 1] + rows[last:]}
    assert {row["title"] for row in documents.values()} == {"Café"}


@pytest.mark.parametrize("encodings", [("cp1252", "utf-8"), ("utf-8", "cp1252")])
def test_a_first_line_in_another_encoding_does_not_garble_later_stretches(tmp_path, monkeypatch, encodings):
    monkeypatch.setattr(stretches, "_SAMPLE_BYTES", 1)
    rows = [row | {"title": "Café"} for row in records(60)]
    data = lines(rows[:1]).encode(encodings[0]) + lines(rows[1:]).encode(encodings[1])
    documents, _ = built(tmp_path, data)
    later = {documents[row["id"]]["title"] for row in rows[30:]}
    assert later == {"Café"}
