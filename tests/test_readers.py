import datetime
import json

import pytest
from files import take
from hypothesis import given
from hypothesis import strategies as st

from mapsite.document import Document, Kind, Notice, Severity
from mapsite.sources.file import SourceFile, read_text
from mapsite.sources.formats import BINARY, SUFFIXES, read_file
from mapsite.sources.tables import TABLES


def read(name, text):
    return list(read_file(SourceFile(name, text)))


def only(name, text):
    (document,) = read(name, text)
    return document


def texts(document):
    return [block.text for block in document.blocks]


def test_plain_text_takes_its_title_and_date_from_its_first_line():
    document = only("a/b.txt", "Ash v Elm (3 May 2020)\n\n1. The fence fell.\n\n2. Nobody mended it.\n")
    assert (document.card.id, document.card.title) == ("a/b", "Ash v Elm (3 May 2020)")
    assert document.card.date == datetime.date(2020, 5, 3)
    assert [(block.number, block.text) for block in document.blocks] == [
        ("1.", "The fence fell."),
        ("2.", "Nobody mended it."),
    ]


def test_a_first_sentence_is_no_title():
    document = only("note.txt", "The fence fell in the night.\nNobody mended it.")
    assert (document.card.title, len(document.blocks)) == ("note", 2)


def test_wrapped_lines_are_joined():
    text = (
        "The tenant paid her rent on the first day of every month for\n"
        "six years, and in all that time the landlord never once came\n"
        "to the flat.\n"
        "When at last he did come, it was to tell her that the house had\n"
        "been sold."
    )
    assert [text[:10] for text in texts(only("a.txt", text))] == ["The tenant", "When at la"]


def test_a_quoted_list_does_not_take_over_the_paragraph_numbers():
    document = only("a.txt", "1 The orders were:\n2. Pay.\n3. Leave.\n2 He did neither.\n3 So he loses.")
    assert [block.number for block in document.blocks] == ["1", "", "", "2", "3"]


def test_markdown_keeps_its_own_numbers_and_footnote_marks():
    document = only(
        "act.md",
        "---\nTitle: Fences Act\nid: 007\ndate: 3.5.2020\nrank: act\n---\n# Fences Act\n\n## Art. 1\n\n"
        "1. See Article 6[^2].\n3. Two was repealed.\n\n"
        "| Wall | Height |\n|---|---|\n| stone\nor brick | 2 |\n\n[^2]: A note.\n",
    )
    assert (document.card.id, document.card.title) == ("007", "Fences Act")
    assert (document.card.date, document.card.metadata) == (datetime.date(2020, 5, 3), {"rank": "act"})
    assert [(block.kind, block.number, block.text) for block in document.blocks] == [
        (Kind.HEADING, "", "Art. 1"),
        (Kind.PARAGRAPH, "1.", "See Article 6²."),
        (Kind.PARAGRAPH, "3.", "Two was repealed."),
        (Kind.ROW, "", "Wall\tHeight"),
        (Kind.ROW, "", "stone or brick\t2"),
        (Kind.FORMALITY, "", "² A note."),
    ]


def test_a_web_page_loses_its_furniture_and_keeps_its_list_numbers():
    document = only(
        "page.html",
        "<title>Court site</title><nav>Home</nav><header><a href=/>Log in</a></header><script>x()</script>"
        "<h1>Ash v Elm</h1>"
        "<ol start=7><li>The fence <b>fell</b> down.<li value=9>Nobody has mended it since.</ol>"
        "<footer>Cookies</footer>",
    )
    assert document.card.title == "Ash v Elm"
    assert [(block.number, block.text) for block in document.blocks] == [
        ("7.", "The fence fell down."),
        ("9.", "Nobody has mended it since."),
    ]


def test_deeply_nested_markup_is_read():
    assert texts(only("a.html", "<div>" * 3000 + "Still here.")) == ["Still here."]


def test_an_official_journal_page_gives_the_title_of_the_act():
    document = only(
        "32031R0009.html",
        '<title>L_2031001EN.xml</title><table><tr><td><p class="oj-hd-date">9.1.2031</p><td>L 1/1</table>'
        '<div><p class="oj-doc-ti">REGULATION (EU) 2031/9</p><p class="oj-doc-ti">of 2 January 2031</p>'
        '<p class="oj-doc-ti">on kites</p></div><p class="oj-ti-art">Article 1</p>'
        "<table><tr><td><p>(a)</p><td><p>kites need string;</p></table>",
    )
    assert document.card.title == "REGULATION (EU) 2031/9 of 2 January 2031 on kites"
    assert document.card.date == datetime.date(2031, 1, 2)
    assert [(block.number, block.text) for block in document.blocks] == [
        ("", "Article 1"),
        ("(a)", "kites need string;"),
    ]


def test_an_old_eurlex_page_gives_the_title_of_the_act():
    document = only(
        "a.html",
        '<meta name="DC.description" content="Directive du 1er juin 1971 sur les cerfs-volants">'
        "<title>EUR-Lex</title>"
        '<div id="banner">Avis juridique</div><div id="TexteOnly"><p>LE CONSEIL,</p></div>',
    )
    assert (document.card.title[:9], document.card.date) == ("Directive", datetime.date(1971, 6, 1))
    assert texts(document) == ["LE CONSEIL,"]


def test_a_court_of_justice_decision_keeps_its_keywords_out_of_its_text():
    document = only(
        "x.xml",
        '<body><p class="sum-title-1"><a id="j" />JUDGMENT</p><p class="sum-title-1">2 May 2031</p>'
        '<p class="index">(Kites — String)</p><p>In Case C‑9/30,</p></body>',
    )
    assert (document.card.title, document.card.keywords) == ("Case C‑9/30: JUDGMENT", ("Kites", "String"))
    assert "Kites" not in document.text


def test_a_uci_case_is_put_back_into_paragraphs():
    document = only(
        "31_1.xml",
        "<case>\n<name>Ash &amp; Co v Elm [2031] XYZ 1 (5 January 2031)</name><AustLII>http://example.org/1</AustLII>"
        '<catchphrase "id=c0">fences</catchphrase><sentences>'
        '<sentence id="s0">\n Background \n1 The caf&eacute; burnt.</sentence>\n'
        '<sentence id="s1">It was insured.</sentence><sentence id="s2">2 Nobody paid.</sentence>'
        '<sentence id="s3">I certify that the preceding is true. \n'
        " AustLII: Copyright Policy | Feedback</sentence></sentences>",
    )
    assert (document.card.title[:8], document.card.date) == ("Ash & Co", datetime.date(2031, 1, 5))
    assert document.card.keywords == ("fences",)
    assert [(block.kind, block.number, block.text) for block in document.blocks] == [
        (Kind.HEADING, "", "Background"),
        (Kind.PARAGRAPH, "1", "The café burnt. It was insured."),
        (Kind.PARAGRAPH, "2", "Nobody paid."),
        (Kind.FORMALITY, "", "I certify that the preceding is true."),
    ]


WRAPPED = (
    "臺灣雲岬地方法院刑事判決\r\n被　　　告　王小明\r\n上列被告因竊盜案件，本院判決如下：\r\n　　主　　文\r\n"
    "王小明犯竊盜罪，處拘役\ue372拾日，如易科罰金，以新臺幣壹仟元折\r\n算壹日。\r\n　　理　　由\r\n"
    "一、被告於民國112年3月4日下午在雲岬市的一間五金行內，拿走1\r\n    2支螺絲起子。\r\n二、被告坦承犯行。"
)


@pytest.mark.parametrize("text", [{"JFULL": WRAPPED}, {"JFULLX": {"JFULLCONTENT": WRAPPED}}])
def test_a_judicial_yuan_record_is_unwrapped_and_titled_without_its_parties(text):
    fields = {
        "JID": "YJDM,112,易,1,20230504,1",
        "JYEAR": "112",
        "JCASE": "易",
        "JNO": "1",
        "JDATE": "20230504",
    }
    document = only("a.json", json.dumps(fields | text | {"JTITLE": "竊盜"}))
    assert (document.card.id, document.card.title) == (fields["JID"], "臺灣雲岬地方法院 112年度易字第1號")
    assert (document.card.date, document.card.names) == (datetime.date(2023, 5, 4), ("王小明",))
    assert texts(document)[3:] == [
        "主文",
        "王小明犯竊盜罪，處拘役叁拾日，如易科罰金，以新臺幣壹仟元折算壹日。",
        "理由",
        "一、被告於民國112年3月4日下午在雲岬市的一間五金行內，拿走12支螺絲起子。",
        "二、被告坦承犯行。",
    ]


def test_a_record_needs_only_text_and_keeps_its_other_fields():
    document = only("a.jsonl", '{"TEXT": "The fence fell.", "Id": 12.0, "shelfmark": [1, NaN]}')
    assert (document.card.id, document.card.metadata) == ("12", {"shelfmark": [1, None]})


def test_a_record_without_an_id_keeps_its_address_when_lines_are_added_above():
    alone = only("a.jsonl", '{"text": "Second."}')
    assert (
        read("a.jsonl", '{"text": "First."}\n\n{"text": "Second.", "date": "2020-01-01"}')[1].card.id
        == alone.card.id
    )


@pytest.mark.parametrize(
    "text", ['{"text": "One."}\n{"text": "Two."}', '[{"text": "One."},\n{"text": "Two."}]']
)
def test_a_json_file_may_hold_lines_or_a_list(text):
    assert [document.text for document in read("a.json", text)] == ["One.", "Two."]


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".xml", ".json", ".jsonl"])
def test_an_empty_file_is_reported(suffix):
    assert only(f"a{suffix}", "").severity is Severity.SKIPPED


def test_a_bad_line_is_named_and_the_rest_is_read():
    items = read("a.jsonl", '{"text": "One."}\n{"text": \n{"body": "x"}\n{"text": " "}\n{"text": "Two."}')
    assert [item.place for item in items if isinstance(item, Notice)] == [
        f"a.jsonl, line {n}" for n in (2, 3, 4)
    ]
    assert sum(isinstance(item, Document) for item in items) == 2


def test_an_ambiguous_date_and_a_script_link_stay_off_the_card():
    *notices, document = read("a.jsonl", '{"text": "x", "date": "01/02/2024", "url": "javascript:x()"}')
    assert (document.card.date, document.card.original_url) == (None, "")
    assert [notice.severity for notice in notices] == [Severity.NOTE] * 2
    assert "ambiguous" in notices[0].reason


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ("Le café a brûlé, et personne n’a payé la réparation.\n", e)
            for e in ("utf-8-sig", "utf-16", "cp1252")
        ),
        ("被告於夜間侵入住宅竊取財物，經告訴人發覺後報警處理，始悉上情。\n", "cp950"),
        ("被告人于夜间进入住宅盗窃财物，经被害人发现后报警，案发后赃物已发还。\n", "gb18030"),
        ("Sąd oddalił skargę, ponieważ powód nie wykazał żadnej szkody ani związku z umową.\n", "cp1250"),
        ("Суд отказал в иске, потому что истец не доказал ни ущерба, ни вины.\n", "cp1251"),
    ],
)
def test_files_read_alike_in_every_usual_encoding(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_a_stray_byte_in_utf8_is_never_silent():
    files = {
        "a.txt": "Le café a brûlé, et personne ne paie les travaux.\nIl est fermé".encode()
        + b" \xe0 jamais.",
        "b.txt": "Fine.",
    }
    assert "mixes UTF-8 with another encoding, first in line 2" in take(files).reasons()["a.txt"]
    assert "not valid utf-8 in line 2" in take(files, encoding="utf-8").reasons()["a.txt"]


LEGACY_LINES = {
    "cp1252": "Le tribunal a JUGÉ\xa0: le café a brûlé, et l'été dernier déjà. „Er ließ“ es.\n",
    "cp950": "被告於夜間侵入住宅，竊取機車一輛，經警查獲後坦承犯行。\n",
    "gb18030": "毛某\n谢谢\n被告人于夜间侵入住宅，窃取摩托车一辆，经警方查获后如实供述。\n",
}


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("cp1252", "Café"), ("cp1252", "it’s"), ("cp950", "損害賠償"), ("gb18030", "损害赔偿")],
)
def test_a_word_of_utf8_in_a_legacy_file_is_never_garbled(encoding, word):
    clean = (LEGACY_LINES[encoding] * 20).encode(encoding)
    intake = take({"clean.txt": clean, "mixed.txt": clean + f"{word}\n".encode() + clean})
    assert list(intake.reasons()) == ["mixed.txt"]
    assert f"first in line {clean.count(b'\n') + 1};" in intake.reasons()["mixed.txt"]


def test_a_garbled_title_is_noted():
    (notice,) = take({"a.json": '{"title": "CafÃ© Ltd", "text": "Words."}'}).notices
    assert "garbled" in notice.reason


def test_a_doubtful_encoding_is_not_guessed():
    files = {"a.csv": "id,text\n1,The court heard Muñoz today.\n".encode("cp1252"), "b.txt": "Fine."}
    found = take(files)
    assert "`encoding`" in found.reasons().get("a.csv", "") or "Muñoz" in found.documents["1"].text
    assert "Muñoz" in take(files, encoding="cp1252").documents["1"].text


def test_no_script_or_script_link_survives_from_a_page():
    link = "<a href='javascript:x()' onclick='x()'>Words.</a><script>x()</script>"
    files = {
        "a.html": f"<link rel=canonical href='javascript:x()'>{link}",
        "b.md": f"[Words.](javascript:x()) {link}",
    }
    documents = take(files).documents
    assert [document.text for document in documents.values()] == ["Words.", "Words. Words."]
    assert "x()" not in repr(documents)


FRAGMENTS = [
    "<table><tr><td>",
    "<ol><li>",
    "<pre>",
    "\x00",
    "\n",
    "---\n",
    "1. ",
    "| a ",
    "[^1]",
    "法院",
    "　",
    "，",
    "{",
    "}",
]
FRAGMENTS += [
    '{"text": "',
    '"}',
    "<case><name>",
    "<sentences><sentence >",
    '<p class="doc-ti">',
    "\\ud800",
    "word ",
]


@given(
    st.sampled_from(sorted(SUFFIXES - {*BINARY, *TABLES})),
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=30),
)
def test_any_text_gives_documents_of_single_lines_or_a_notice(suffix, fragments):
    for item in read(f"a{suffix}", "".join(fragments)):
        if isinstance(item, Document):
            assert item.text.count("\n") == len(item.blocks) - 1
            assert "\x00" not in item.text + item.card.title


@pytest.mark.parametrize(
    "text", ["The <title> of the land is hers.", "<name redacted> won.", "A***n owes B***y 2*3*4."]
)
def test_markdown_keeps_text_that_only_looks_like_markup(text):
    assert texts(only("a.md", f"{text}\n\nThe *order* follows.")) == [text, "The order follows."]


def test_a_web_page_keeps_a_dissent_an_order_in_its_footer_and_its_strikings_out():
    page = "<article>He is <s>not</s> liable for any of the damage.</article><article>I dissent.</article>"
    assert texts(only("a.html", page + "<footer>So ordered.</footer>")) == [
        "He is n\u0336o\u0336t\u0336 liable for any of the damage.",
        "I dissent.",
        "So ordered.",
    ]


def test_the_date_of_the_decision_under_appeal_is_not_the_documents():
    assert only("a.txt", "Appeal from the decision of 3 March 1999\n\nIt fails.").card.date is None


@pytest.mark.parametrize(
    ("heading", "date", "title"),
    [
        (
            "臺灣雲岬地方法院刑事判決\n112年度易字第1號",
            "中　華　民　國　112 年　5 月　4 日",
            "臺灣雲岬地方法院 112年度易字第1號",
        ),
        (
            "云岬市人民法院\n刑事判决书\n（2023）云01刑初1号",
            "二〇二三年五月四日",
            "云岬市人民法院 （2023）云01刑初1号",
        ),
    ],
)
def test_a_chinese_judgment_as_plain_text_is_titled_by_court_and_number(heading, date, title):
    card = only("a.txt", f"{heading}\n被告於2001年1月1日取走物品。\n{date}").card
    assert (card.title, card.date) == (title, datetime.date(2023, 5, 4))


def test_half_a_surrogate_pair_does_not_reach_a_page():
    assert only("a.jsonl", '{"text": "x", "charge": "a\\ud83d"}').card.metadata == {"charge": "a?"}
