"""Files as people and their programs really save them. Everybody here is fictional."""

import datetime
import json

import pytest
from files import docx, lines, pdf, take, xlsx
from test_formats import only, paragraph, run

from mapsite.document import Kind, Severity
from mapsite.errors import SettingsError
from mapsite.project import open_project

RECORDS = [
    {"id": "a", "date": "2024-03-25", "text": "The café burnt."},
    {"id": "b", "date": "2024-04-01", "text": "The fence fell."},
]
LINES = [json.dumps(record) for record in RECORDS]
JUDGMENT = [
    "臺灣雲岬地方法院刑事判決",
    "112年度易字第1號",
    "被　　告　王小明",
    "上列被告因竊盜案件，本院判決如下：",
    "主　文",
    "王小明犯竊盜罪，處有期徒刑參月。",
    "理　由",
    "被告於下午3～4時竊取機車，業據證人約翰‧史密斯證述。",
    "中華民國112年5月4日",
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps(RECORDS)),
        ("a.jsonl", json.dumps(RECORDS, indent=2)),
        ("a.jsonl", ",\r\n".join(LINES)),
        ("a.jsonl", "\n".join(LINES).replace("2024-03-25", "25/03/2024").replace("2024-04-01", "01/04/2024")),
        ("a.json", json.dumps(RECORDS).replace("2024-03-25", "3/25/2024").replace("2024-04-01", "4/1/2024")),
    ],
)
def test_records_as_saved_read_like_clean_lines(name, content):
    intake = take({name: content})
    assert (intake.documents, intake.notices) == (take({"a.jsonl": "\n".join(LINES)}).documents, [])


def test_one_date_settles_the_order_throughout_a_file_that_is_read_in_pieces(monkeypatch):
    monkeypatch.setattr("mapsite.catalogue.intake.CRATE_BYTES", 10)
    text = "\n".join(LINES).replace("2024-03-25", "25/03/2024").replace("2024-04-01", "01/04/2024")
    assert take({"a.jsonl": text}).entries["b"].card.date == datetime.date(2024, 4, 1)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_broken_first_line_spoils_no_other(name):
    intake = take({name: "\n".join(['{"text": "Cut sh', *LINES])})
    assert (list(intake.documents), list(intake.reasons())) == (["a", "b"], [f"{name}, line 1"])


def test_a_sheet_of_notes_is_no_lost_document():
    intake = take({"a.xlsx": xlsx(Notes=[["About"], ["Made in May."]], Cases=[["text"], ["Words."]])})
    assert (list(intake.reasons(Severity.SET_ASIDE)), intake.reasons()) == (["a.xlsx, sheet Notes"], {})


def test_a_date_saved_as_a_count_of_days_is_explained():
    assert "format its column as dates" in take({"a.csv": "date,text\n45376,Words."}).notices[0].reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950", "gb18030"])
@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_a_chinese_judgment_reads_the_same_as_text_and_as_a_saved_page(name, encoding):
    page = "<title>王小明 - 裁判書系統</title><p>裁判字號：臺灣雲岬地方法院 112 年度易字第 1 號刑事判決</p>"
    text = "\r\n".join(JUDGMENT) if name == "a.txt" else page + "<br>".join(JUDGMENT)
    entry = take({name: text.encode(encoding)}).entries["a"]
    assert (entry.card.title, entry.card.date) == (
        "臺灣雲岬地方法院 112年度易字第1號",
        datetime.date(2023, 5, 4),
    )
    assert entry.ruling.sentences[0].months == 3
    assert JUDGMENT[-2] in only(name, text.encode(encoding)).text


def test_a_stray_byte_does_not_turn_chinese_into_other_letters():
    intake = take({"a.txt": "被告竊取機車".encode() + b" it\x92s", "b.txt": "Fine."})
    assert "mixes UTF-8" in intake.reasons()["a.txt"]


def test_a_minified_page_gets_back_the_spaces_beside_its_links():
    assert lines(only("a.html", "<p>Under<a href=x>s 1</a>of the<i>Kite Act</i>(NSW).</p>" * 5)) == 5 * [
        "Under s 1 of the Kite Act (NSW)."
    ]
    assert lines(only("a.html", "<p><b>T</b>he <i>kite</i> fell.</p>" * 20))[0] == "The kite fell."


def test_rtf_converted_from_print_loses_its_running_headers():
    rtf = (
        r"{\rtf1 The claim was com-\page ASH v ELM\par menced late, and\sect ASH v ELM\par it failed.\page "
        r"ASH v ELM\par Costs follow.\page Schedule\par Nothing.}"
    )
    assert lines(only("a.rtf", rtf)) == [
        "The claim was commenced late, and it failed.",
        "Costs follow.",
        "Schedule",
        "Nothing.",
    ]


def test_what_rtf_strikes_out_does_not_read_as_it_did():
    rtf = r"{\rtf1 He is {\strike\b no}t \strike so\strike0  liable{\strike\v secret}.}"
    assert lines(only("a.rtf", rtf)) == ["He is n\u0336o\u0336t s\u0336o\u0336 liable."]


def test_words_styles_hide_text_and_make_headings_in_any_language():
    styles = (
        '<w:style w:styleId="Geheim"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    )
    body = paragraph("Gründe", style="berschrift1") + paragraph("Jo Bloggs", style="Geheim")
    body += paragraph(run("Zeuge") + run(" Jo Bloggs", '<w:rStyle w:val="Geheim"/>'))
    document = only("a.docx", docx(body, styles=styles))
    assert (lines(document), document.blocks[0].kind) == (["Gründe", "Zeuge"], Kind.HEADING)


@pytest.mark.parametrize(
    ("front", "title", "court"),
    [
        (
            ["FIRST-TIER TRIBUNAL", "ASH", "-and-", "THE BOARD FOR", "KITES"],
            "ASH v THE BOARD FOR KITES",
            "FIRST-TIER TRIBUNAL",
        ),
        (["IN THE UPPER TRIBUNAL Appeal No. 9", "Appellant: Ash Ltd"], "Ash Ltd", "UPPER TRIBUNAL"),
        (
            ["JO ASH, ) No. 9", ")", "Appellant, )", "vs. )", ")", "STATE OF ELM, ) Judge Oak"],
            "JO ASH v STATE OF ELM",
            "",
        ),
        (["On appeal from the Crown Court", "Decision of the Tribunal"], "a", ""),
    ],
)
def test_a_front_page_gives_the_parties_and_the_court(front, title, court):
    card = only("a.docx", docx("".join(map(paragraph, front)))).card
    assert (card.title, card.court) == (title, court)


def test_the_rows_of_a_pdfs_cover_sheet_stay_apart():
    page = [(200, 100, "Kites and Other Flying Things Act 2031 (NSW)"), (72, 112, "Cases Cited: None")]
    assert len(only("a.pdf", pdf(page)).blocks) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_read_alike_however_they_were_saved(tmp_path, encoding):
    text = 'title = "Le café’s décisions"\r\n\r\n[[collections]]\r\nsources = ["cases"]\r\n'
    (tmp_path / "mapsite.toml").write_bytes(text.encode(encoding))
    assert open_project([tmp_path]).settings.title == "Le café’s décisions"


def test_a_misspelt_language_is_not_passed_over(tmp_path):
    (tmp_path / "mapsite.toml").write_text('[[collections]]\nsources = ["cases"]\nlanguage = "en."')
    with pytest.raises(SettingsError, match="`language`"):
        open_project([tmp_path])


@pytest.mark.parametrize("listed", ["2019\\ash.PDF", '"2019/ash"', "./2019/ash.txt"])
def test_a_document_may_be_withheld_by_its_files_name(listed):
    intake = take({"2019/ash.txt": "Secret.", "b.txt": "Fine."}, library={"withhold": [listed]})
    assert (list(intake.documents), intake.reasons(Severity.ADVICE)) == (["b"], {})


def test_a_courts_list_of_withdrawals_may_hold_more_than_ids():
    jid = "YJDM,112,易,1,20230504,1"
    files = {
        "a.json": json.dumps({"JID": jid, "JFULL": "理由"}),
        "b.txt": "Fine.",
        "gone.txt": f"113/1/2 {jid}",
    }
    assert list(take(files, library={"withhold": "gone.txt"}).documents) == ["b"]


def test_a_backslash_in_rtf_is_text_even_as_half_of_a_big5_letter():
    assert only("a.rtf", rb"{\rtf1\ansicpg950 \'b3\\ C:\\cell\\'x \{\}}").text == "許 C:\\cell\\'x {}"
