import csv
import datetime
import io
import json

import pytest
from files import take, write, xlsx
from hypothesis import given
from hypothesis import strategies as st
from libraries import exported

import mapsite
from mapsite.catalogue import intake
from mapsite.document import Severity

HEADER = ["id", "title", "date", "text"]
ROWS = [
    ["1", "Café; a case", "2024-03-25", 'She said "no", twice.\nThe café burnt.'],
    ["2", "Fence", "2024-04-01", "The fence fell."],
]
CLEAN = take(
    {"a.jsonl": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS)}
).documents


def separated(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def dated(*dates):
    return separated([HEADER, *([*row[:2], date, row[3]] for row, date in zip(ROWS, dates, strict=True))])


AS_SAVED = {
    "plain.csv": separated([HEADER, *ROWS]),
    "windows.CSV": separated([HEADER, *ROWS], ";").encode("cp1252"),
    "bom.csv": separated([HEADER, *ROWS]).encode("utf-8-sig"),
    "unicode.tsv": separated([HEADER, *ROWS], "\t").encode("utf-16"),
    "hint.csv": "sep=|\r\n" + separated([HEADER, *ROWS], "|"),
    "titled.csv": separated(
        [["Cases, 2024"], ["Made by", "me"], [], HEADER, ["", "", "", ""], *ROWS, []], ";"
    ),
    "capitals.csv": separated(
        [[" ID", "Title ", "DATE", "Text"], ROWS[0], [" ID", "Title ", "DATE", "Text"], ROWS[1]]
    ),
    "day-first.csv": dated("25/03/2024", "01/04/2024"),
    "month-first.csv": dated("3/25/2024", "4/1/2024 0:00"),
    "spelled.csv": dated("25. März 2024", "1ST APRIL 2024"),
    "roc.csv": dated("民國113/3/25", "一一三年四月一日"),
    "book.xlsx": xlsx(
        One=[["Cases"], [], HEADER, [1.0, ROWS[0][1], datetime.date(2024, 3, 25), ROWS[0][3]]],
        Empty=[],
        Two=[HEADER, ROWS[1]],
    ),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_table_as_people_save_it_reads_like_clean_records(name):
    found = take({name: AS_SAVED[name]})
    assert (found.documents, found.notices) == (CLEAN, [])


CELLS = st.text(st.sampled_from(list('ab ,;\t|"\n王é')), max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(CELLS, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_cells_come_back_as_they_were_written(cells, separator):
    rows = [["id", "text", "note"], *([str(number), "Words.", cell] for number, cell in enumerate(cells))]
    documents = take({"a.csv": separated(rows, separator)}).documents
    assert [document.card.metadata["note"] for document in documents.values()] == cells


def test_an_ambiguous_date_names_the_setting_that_settles_it():
    files = {"a.csv": dated("01/02/2024", "03/04/2024")}
    assert all("`date_order`" in reason for reason in take(files).reasons(Severity.NOTE).values())
    dates = [
        take(files, date_order=order).entries["1"].card.date
        for order in ("unknown", "day-first", "month-first")
    ]
    assert dates == [None, datetime.date(2024, 2, 1), datetime.date(2024, 1, 2)]


def test_a_bad_row_is_named_and_the_rest_is_read():
    found = take({"a.csv": 'id,text\n1,"One\nline."\n2,Two, unquoted.\n3,\n4,"A "stray" mark."\n5,Five.\n'})
    assert list(found.documents) == ["1", "5"]
    assert list(found.reasons()) == [f"a.csv, line {number}" for number in (4, 5, 6)]


def test_a_tsv_without_quoting_keeps_its_quotation_marks():
    assert take({"a.tsv": 'id\ttext\n1\t"No," she said.\n'}).documents["1"].text == '"No," she said.'


def test_a_hidden_sheet_is_not_published_and_a_full_cell_is_noted():
    found = take({"a.xlsx": xlsx(["B"], A=[["id", "text"], [1, "x" * 32_767]], B=[["text"], ["Private."]])})
    assert list(found.documents) == ["1"]
    assert [notice.reason[:14] for notice in found.notices] == ["a cell ends at", "a hidden sheet"]


def test_a_long_table_is_shared_among_crates(monkeypatch):
    monkeypatch.setattr(intake, "CRATE_BYTES", 40)
    found = take({"a.csv": AS_SAVED["plain.csv"]})
    assert found.documents == CLEAN
    assert len({entry.crate for entry in found.entries.values()}) == 2


@pytest.mark.parametrize("key", ["file\ncases\\a.txt", "file\na.txt", "celex\na", "id\ncases/a"])
def test_a_table_without_texts_describes_the_files_beside_it(key):
    column, value = key.split("\n")
    table = f"{column},Title,date,charge,shelfmark\n{value},Ash,3.5.2020,theft,K9\nnobody,Elm,,,\n"
    found = take({"cases/a.txt": "The fence fell.", "labels.csv": table})
    ((name, entry),) = found.entries.items()
    assert (name, entry.card.title, entry.card.date) == ("cases/a", "Ash", datetime.date(2020, 5, 3))
    assert (entry.card.metadata["shelfmark"], entry.ruling.charge_names) == ("K9", ["theft"])
    assert found.reasons(Severity.NOTE) == {"labels.csv, line 3": "names no document here"}


def test_a_row_describes_a_record_and_translations_but_not_namesakes():
    files = {f"{folder}.txt": f"In {folder}." for folder in ("en/a", "fr/a", "2019/b", "2020/b")}
    found = take(files | {"r.json": '{"id": "c", "text": "x"}', "t.csv": "id,title\na,A\nb,B\nc,C"})
    assert [entry.card.title for _, entry in sorted(found.entries.items())] == ["b", "b", "C", "A", "A"]
    assert "fits several files" in found.reasons(Severity.NOTE)["t.csv, line 3"]


def test_a_table_whose_texts_are_under_another_name_says_so():
    assert "no `text` column" in take({"a.txt": "Words.", "b.csv": "id,body\n1,Words."}).reasons()["b.csv"]


def test_a_table_named_beside_a_folder_is_no_collection_of_its_own(tmp_path):
    write(tmp_path, {"cases/a.txt": "The fence fell.", "labels.csv": "file,title\ncases/a.txt,Ash"})
    mapsite.build([tmp_path / "cases", tmp_path / "labels.csv"], tmp_path / "site")
    assert [(row["title"], row["url"]) for row in exported(tmp_path / "site").values()] == [
        ("Ash", "documents/cases/a.html")
    ]
