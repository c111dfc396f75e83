"""PDF, Word, RTF, Akoma Ntoso and the American JSON. Every case here is fiction."""

import datetime
import json
import textwrap

import pytest
from files import PICTURE, docx, lines, pdf, take, xlsx, zipped
from hypothesis import given
from hypothesis import strategies as st

from mapsite.document import Kind, Severity
from mapsite.errors import SourceError
from mapsite.sources.printed import Line, Page, body_of, indented_text

FRONT = ["Neutral Citation: [2031] VCA 7", "Date: 05/03/2031", "ASH", "- v -", "ELM LIMITED"]
REASONS = [
    "The tenant paid her rent on the first day of every month for six years, and in all that time the "
    "landlord never once came to see the café below or the flat above it.",
    "When at last he did come, it was to tell her that the house had been sold to a man who meant to pull "
    "it down, and that she must be gone by the end of the following week.",
    "The appeal is allowed.",
]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%2)"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)
GOOD = {"good.txt": "The fence fell."}


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, level=None, listed=1, style=""):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{listed}"/></w:numPr>' * (level is not None)
    content = text if text.startswith("<") else run(text)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{number}</w:pPr>{content}</w:p>'


def printed(paragraphs, lines_to_a_page=4):
    rows = [row for text in paragraphs for row in textwrap.wrap(text, 60)]
    pages = [rows[start : start + lines_to_a_page] for start in range(0, len(rows), lines_to_a_page)]
    header = (72, 40, "Judgment approved by the court")
    bodies = ([(72, 100 + 12 * n, row) for n, row in enumerate(page)] for page in pages)
    return pdf(*([header, *body, (300, 760, f"- {number} -")] for number, body in enumerate(bodies, 1)))


def akoma_ntoso(body, meta="", kind="judgment", doctype=""):
    namespace = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
    return f'{doctype}<akomaNtoso xmlns="{namespace}"><{kind}><meta>{meta}</meta>{body}</{kind}></akomaNtoso>'


NUMBERED = [f"{number}. {text}" for number, text in enumerate(REASONS, 1)]
JUDGMENT = {
    "a.PDF": printed(FRONT + NUMBERED),
    "a.docx": docx(
        "".join([*map(paragraph, FRONT), *(paragraph(text, 0) for text in REASONS)]), numbering=NUMBERING
    ),
    "a.rtf": (
        r"{\rtf1\ansi{\header Page 1}"
        + "".join(rf"{line}\par " for line in FRONT)
        + "".join(rf"{{\listtext {n}.\tab}}{text}\par " for n, text in enumerate(REASONS, 1))
        + "}"
    ).encode("cp1252"),
    "a.xml": akoma_ntoso(
        f"<header>{''.join(f'<p>{line}</p>' for line in FRONT)}</header>"
        + "".join(
            f"<paragraph><num>{n}.</num><content><p>{text}</p></content></paragraph>"
            for n, text in enumerate(REASONS, 1)
        )
    ).encode(),
}


def only(name, content):
    (document,) = take({name: content}).documents.values()
    return document


@pytest.mark.parametrize("name", JUDGMENT)
def test_a_judgment_reads_the_same_in_every_format(name):
    document = only(name, JUDGMENT[name])
    assert lines(document) == FRONT + NUMBERED
    assert [block.number for block in document.blocks[-3:]] == ["1.", "2.", "3."]
    card = document.card
    assert (card.id, card.title, card.date) == (
        "a",
        "ASH v ELM LIMITED [2031] VCA 7",
        datetime.date(2031, 3, 5),
    )


def test_a_pdf_mends_broken_words_and_puts_footnotes_after_the_sentence_that_they_cut():
    first = [
        (72, 100, "The reservoir was built by a well-known firm, and the reser-"),
        (72, 112, "voir has leaked ever since the day when that very same well-"),
        (72, 124, "known firm went home without so much as a word to any of the"),
        (72, 700, "1 See the plans.", 7),
    ]
    assert lines(only("a.pdf", pdf(first, [(72, 100, "people who live below it.")]))) == [
        "The reservoir was built by a well-known firm, and the reservoir has leaked ever since the day when "
        "that very same well-known firm went home without so much as a word to any of the people who live "
        "below it.",
        "1 See the plans.",
    ]


def test_text_that_merely_opens_every_page_is_no_running_header():
    pages = (
        [(72, 100, f"Article {n}"), (72, 112, text)] for n, text in enumerate(["Pay.", "Go.", "Stay."], 1)
    )
    assert "Article 2" in only("a.pdf", pdf(*pages)).text


def test_a_chinese_page_loses_its_line_numbers_and_keeps_its_indents():
    rows = [("01 主文", 36), ("02 甲○○無罪。", 12), ("03 理由", 36)]
    page = Page([Line(text, left, 99, 100 + 20 * n, 12) for n, (text, left) in enumerate(rows)], 792)
    assert indented_text(body_of([page])) == "　　主文\n甲○○無罪。\n　　理由"


def test_a_scanned_page_among_others_is_noted():
    intake = take({"a.pdf": pdf([(72, 100, "The fence fell.")], [PICTURE])})
    assert (list(intake.documents), list(intake.reasons(Severity.NOTE))) == (["a"], ["a.pdf, page 2"])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", pdf([PICTURE], [PICTURE]), "a scan without text"),
        ("a.pdf", pdf([PICTURE, (72, 40, "Filed 1 May 2031")]), "a scan without text"),
        ("a.pdf", pdf([(72, 100, "Secret.")], is_locked=True), "locked with a password"),
        ("a.pdf", pdf([(72, 100, "!#$ %&* +!# $%&")]), "its fonts don't say"),
        ("a.pdf", b"<html>Not found</html>", "damaged, or not a PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "locked with a password"),
        ("a.docx", zipped({"a.txt": "x"}), "damaged, or not a .docx"),
        ("a.docx", docx(" " * 70_000_000), "unpacks to over"),
        ("a.xlsx", b"id,text", "damaged, or not a .xlsx"),
        ("a.xlsx", xlsx(A='<row r="999999"><c r="XFD999999"><v>1</v></c></row>'), "clear any stray ones"),
        ("a.rtf", b"Plain words.", "not an RTF file"),
        ("a.xml", akoma_ntoso("<p>"), "not well-formed XML, at line 1"),
        ("a.doc", b"x", "save it as .docx"),
        ("a.RAR", b"Rar!", "unpack it first"),
        ("a.json", '{"cluster_id": 1, "opinions": [{"snippet": "The"}]}', "without the opinion's text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_an_unreadable_file_is_skipped_with_its_reason(name, content, reason):
    intake = take(GOOD | {name: content})
    assert list(intake.documents) == ["good"]
    assert reason in intake.reasons()[name]


def test_a_source_with_nothing_readable_is_an_error():
    with pytest.raises(SourceError, match=r"Nothing to read .*a scan"):
        take({"a.pdf": pdf([PICTURE])})


def test_word_counts_through_levels_styles_and_restarts():
    styles = (
        '<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Reason"><w:basedOn w:val="Base"/></w:style>'
    )
    body = [paragraph("A", 0), paragraph("B", 1), paragraph("C", 1), paragraph("D", style="Reason")]
    body += [paragraph("E", 1), paragraph("F", 0, listed=0), paragraph("G", 0, listed=2)]
    document = only("a.docx", docx("".join(body), numbering=NUMBERING, styles=styles))
    assert lines(document) == ["1. A", "(i) B", "(ii) C", "2. D", "(i) E", "F", "7. G"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.docx",
            docx(
                paragraph(
                    f"{run('Witness ')}<w:del>{run('Jo Bloggs')}</w:del>{run('her address', '<w:vanish/>')}"
                    f'<w:ins>{run("X")}</w:ins><w:r><w:footnoteReference w:id="5"/></w:r>'
                ),
                footnotes=f'<w:footnote w:id="5">{paragraph("A note.")}</w:footnote>',
            ),
        ),
        (
            "a.rtf",
            r"{\rtf1 Witness {\b\deleted Jo Bloggs}{\v her address}\v her street\v0 X"
            r"{\chftn}{\footnote {\chftn} A note.}\par}",
        ),
    ],
    ids=["docx", "rtf"],
)
def test_deleted_and_hidden_text_stays_out_and_footnotes_stay_in(name, content):
    text, note = only(name, content).blocks
    assert (text.text, note.text[-7:], note.kind) == ("Witness X¹", "A note.", Kind.FORMALITY)


def test_an_rtf_table_gives_rows_and_its_code_page_holds():
    rtf = rb"{\rtf1\ansi\ansicpg1251 Case Name:\cell Ash v \'c8\'e2\par Ltd\cell\row The end.\par}"
    document = only("a.rtf", rtf)
    assert (lines(document), document.card.title) == (
        ["Case Name:\tAsh v Ив Ltd", "The end."],
        "Ash v Ив Ltd",
    )


def test_a_chinese_judgment_in_word_has_its_order_read():
    text = [
        "臺灣雲岬地方法院刑事判決",
        "112年度易字第1號",
        "被　告　王小明",
        "上列被告因竊盜案件，本院判決如下：",
    ]
    text += ["主　文", "王小明犯竊盜罪，處有期徒刑參月。", "理　由", "被告王小明坦承犯行。"]
    entry = take({"王小明.docx": docx("".join(map(paragraph, text)))}).entries["王小明"]
    assert (entry.card.title, entry.ruling.sentences[0].months) == ("臺灣雲岬地方法院 112年度易字第1號", 3)
    assert entry.card.names == ("王小明",)


def test_an_act_in_akoma_ntoso_has_its_title_date_headings_and_notes():
    document = only(
        "a.xml",
        akoma_ntoso(
            "<preface><p><docTitle>Fences Act</docTitle></p></preface><body><section><num>1</num>"
            '<heading>Height</heading><content><p>Two metres.<authorialNote marker="*"><p>Or so.</p>'
            "</authorialNote></p></content></section></body>",
            '<identification><FRBRWork><FRBRdate date="2031-01-02"/></FRBRWork></identification>',
            "act",
        ),
    )
    card = document.card
    assert (card.title, card.date, card.is_legislation) == ("Fences Act", datetime.date(2031, 1, 2), True)
    assert lines(document)[1:] == ["1 Height", "Two metres.*", "* Or so."]


def test_xml_loads_no_external_entity(tmp_path):
    (tmp_path / "private.txt").write_text("shibboleth")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    files = {
        "a.xml": akoma_ntoso("<p>A &e;</p>", doctype=doctype),
        "b.docx": docx(paragraph("B &e;"), doctype),
    }
    intake = take(GOOD | files)
    assert "shibboleth" not in repr(intake)
    assert "entity" in intake.reasons()["a.xml"]


def test_a_case_of_the_caselaw_access_project_is_citable_and_marks_its_dissent():
    opinions = [{"type": "majority", "text": "We affirm."}, {"type": "dissent", "text": "I would not."}]
    case = {
        "id": 7,
        "name_abbreviation": "Ash v. Elm",
        "decision_date": "1900-07",
        "court": {"name": "A Court"},
    }
    case |= {"citations": [{"cite": "999 U.S. 1"}], "casebody": {"head_matter": "ASH", "opinions": opinions}}
    intake = take({"a.json": json.dumps(case)})
    card = intake.documents["7"].card
    assert (card.title, card.date, card.court) == ("Ash v. Elm, 999 U.S. 1 (1900)", None, "A Court")
    assert lines(intake.documents["7"]) == ["ASH", "We affirm.", "Dissent", "I would not."]
    assert intake.entries["7"].keys


def test_a_courtlistener_case_loses_its_page_numbers_and_line_breaks():
    first, second = (textwrap.fill(text, 60) for text in REASONS[:2])
    case = {
        "cluster": {
            "id": 7,
            "case_name": "Ash v. Elm",
            "date_filed": "2031-03-05",
            "absolute_url": "/opinion/7/",
        },
        "opinions": [
            {"plain_text": f"{first}\n\n      1\n\f{second}\n\n      2\n"},
            {"type": "040dissent", "html_lawbox": '<p>I <span class="star-pagination">*9</span>differ.</p>'},
        ],
    }
    document = only("a.json", json.dumps({"next": None, "results": [case]}))
    assert lines(document) == [*REASONS[:2], "Dissent", "I differ."]
    assert (document.card.id, document.card.original_url) == ("7", "https://www.courtlistener.com/opinion/7/")


def test_a_consolidated_act_keeps_its_subject_and_its_items_numbers():
    document = only(
        "a.html",
        '<div><p class="title-doc-first">DIRECTIVE 2031/9/EU</p>'
        '<p class="title-doc-last"><a>on kites</a></p></div>'
        '<div class="grid-container grid-list"><div>— </div><div>string;</div></div>',
    )
    assert (document.card.title, lines(document)) == ("DIRECTIVE 2031/9/EU on kites", ["— string;"])


def test_a_german_courts_page_gives_its_date_and_margin_numbers():
    reasons = "".join(f"<div>{n}</div><p>Grund.</p>" for n in (1, 2, 3))
    document = only("a.html", f"<h1>Entscheidungen</h1><h2>Urteil v. 05.03.2031, I R 1/30</h2>{reasons}")
    assert (document.card.title[:6], document.card.date) == ("Urteil", datetime.date(2031, 3, 5))
    assert lines(document)[1:] == ["1 Grund.", "2 Grund.", "3 Grund."]


SAMPLES = JUDGMENT | {"a.xlsx": xlsx(A=[["text"], ["Words."]]), "a.zip": zipped({"a.txt": "Words. " * 9})}


@pytest.mark.parametrize("name", SAMPLES)
@given(st.floats(0, 1), st.integers(0, 20), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_reported(name, where, lost, inserted):
    start = int(where * len(SAMPLES[name]))
    inserted = inserted.ljust(lost) if lost % 2 else inserted  # damage that moves nothing gets further
    intake = take(GOOD | {name: SAMPLES[name][:start] + inserted + SAMPLES[name][start + lost :]})
    assert len(intake.documents) == 2 or intake.reasons()
