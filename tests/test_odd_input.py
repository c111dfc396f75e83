"""Whatever a file holds, it is read or reported, and what is found in it points into its text."""

import datetime
import json
import unicodedata
from html import escape

import pytest
from files import docx, lines, pdf, read_ruling, take, tarred, xlsx, zipped
from hypothesis import given
from hypothesis import strategies as st
from test_formats import GOOD, akoma_ntoso, paragraph

from mapsite.annotations import Span
from mapsite.document import Block, Card, Document, Kind, Notice
from mapsite.law.caption import read_caption
from mapsite.law.kinds import kinds_of
from mapsite.law.masking import masked, masked_text
from mapsite.law.numerals import to_number
from mapsite.law.people import with_names_masked, with_people
from mapsite.sources import discovery
from mapsite.sources.file import BinaryFile, SourceFile, visible
from mapsite.sources.formats import read_file
from mapsite.sources.markup import DEEPEST_MARKUP
from mapsite.sources.plain import text_document
from mapsite.text.dates import find_date


def made_of(pieces, most=25):
    return st.lists(st.sampled_from(pieces.split("¦")) | st.text(max_size=2), max_size=most).map("".join)


def read(name, content):
    is_binary = isinstance(content, bytes)
    return list(read_file(BinaryFile(name, content) if is_binary else SourceFile(name, content)))


HTML = "<p>¦</p>¦<table>¦<tr>¦<td>¦<ol start=9>¦<li>¦<pre>¦<h1>¦<s>¦<sup>¦<br>¦<header>¦1.¦word ¦&#10;¦\n"
RTF = r"{¦}¦\par ¦\cell ¦\row ¦\page ¦\strike ¦\v ¦\v0 ¦{\footnote ¦\chftn¦\'e9¦\u-9?¦\tab ¦1.¦word ¦com-"
PRINTED = "1¦2. ¦(a) ¦Word¦word ¦-¦.¦      ¦\n¦\n\n¦\f¦————¦Page 2¦ v. "
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    "text",
                    "id",
                    "date",
                    "JFULL",
                    "JFULLX",
                    "casebody",
                    "data",
                    "opinions",
                    "cluster",
                    "plain_text",
                ]
            ),
            inner,
        )
    ),
    max_leaves=8,
)
FILES = {
    "a.html": made_of(HTML),
    "act.html": made_of(f'{HTML}¦<p class="doc-ti">¦Article 1').map('<p class="doc-ti">'.__add__),
    "case.html": made_of(f'{HTML}¦<p class="index">¦Case C-1/30').map('<p class="sum-title-1">'.__add__),
    "a.md": made_of(f"{HTML}¦---\n¦title: ¦# ¦* ¦|¦[^1]¦: ¦```"),
    "a.rtf": made_of(RTF).map(lambda body: rf"{{\rtf1 {body}}}".encode()),
    "uci.xml": made_of('<sentence id="s">¦</sentence>¦1 The ¦"¦\n¦I certify that the').map(
        "<case><name>A</name><sentences>".__add__
    ),
    "a.json": JSON_VALUES.map(json.dumps),
    "opinion.json": made_of(PRINTED, 60).map(
        lambda text: json.dumps({"cluster_id": 1, "opinions": [{"plain_text": text}]})
    ),
    "a.pdf": st.lists(
        st.lists(
            st.tuples(st.integers(0, 600), st.integers(0, 790), st.sampled_from(PRINTED.split("¦"))),
            max_size=8,
        ),
        min_size=1,
        max_size=3,
    ).map(lambda pages: pdf(*pages)),
}


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_a_reader_gives_blocks_of_one_line_or_a_notice(name, data):
    items = read(name, data.draw(FILES[name]))
    assert items
    for item in items:
        if not isinstance(item, Notice):
            assert all(block.text.strip() and "\n" not in block.text for block in item.blocks)
            assert "\n" not in item.card.title + item.card.id


WORDS = st.text("abcé<>&\\{}'\"*_#", min_size=1, max_size=5).map("x{}x".format)
PARAGRAPHS = st.lists(st.lists(WORDS, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4)


def rtf_escaped(text):
    return "".join(f"\\{letter}" if letter in "\\{}" else letter for letter in text)


WRITERS = {
    "a.html": lambda texts: "".join(f"<p>{escape(text)}</p>" for text in texts),
    "a.xml": lambda texts: akoma_ntoso("".join(f"<p>{escape(text)}</p>" for text in texts)),
    "a.docx": lambda texts: docx("".join(paragraph(escape(text)) for text in texts)),
    "a.rtf": lambda texts: ("{\\rtf1 " + "\\par ".join(map(rtf_escaped, texts)) + "}").encode("cp1252"),
    "a.json": lambda texts: json.dumps({"title": "A", "text": "\n".join(texts)}),
}


@pytest.mark.parametrize("name", WRITERS)
@given(PARAGRAPHS)
def test_paragraphs_come_back_as_they_were_written(name, texts):
    (document,) = read(name, WRITERS[name](texts))
    assert lines(document) == texts


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
@given(st.dictionaries(st.text("ab", min_size=1, max_size=3), WORDS, min_size=1, max_size=4))
def test_each_file_of_an_archive_keeps_its_own_text(name, pack, texts):
    files = {f"{stem}.xlsx": xlsx(A=[["id", "text"], [stem, text]]) for stem, text in texts.items()}
    documents = take({name: pack(files)}).documents
    assert {stem: document.text for stem, document in documents.items()} == texts


@given(st.dates(datetime.date(1912, 1, 1), datetime.date(2099, 1, 1)))
def test_a_date_is_the_same_in_every_spelling(date):
    roc = date.year - 1911
    spellings = [
        f"{date:{form}}" for form in ("%F", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%F 09:30")
    ]
    spellings += [
        f"{roc:03}{date:%m%d}",
        f"{roc:03}/{date:%m/%d}",
        f"民國{roc:02}年{date.month}月{date.day}日",
    ]
    assert {find_date(spelling) for spelling in spellings} == {date}
    assert find_date(f"{date:%d/%m/%Y}") == (date if date.day > 12 or date.day == date.month else None)


@given(st.integers(1, 9999), st.sampled_from(["零一二三四五六七八九十百千", "零壹貳參肆伍陸柒捌玖拾佰仟"]))
def test_a_chinese_numeral_is_read_as_its_number(number, signs):
    units = [signs[12], signs[11], signs[10], ""]
    places = zip(map(int, f"{number:04}"), units, strict=True)
    spelled = "".join(signs[digit] + unit if digit else "零" for digit, unit in places)
    assert to_number(spelled.strip("零").replace("零零", "零")) == number


HEADING = "臺灣雲岬地方法院刑事判決\n112年度易字第1號\n被　告　王小明\n上列被告因案件，判決如下：\n主文\n"
JUDGMENTS = {
    "zh-Hant": made_of(
        "王小明¦林大同¦犯竊盜罪，¦處有期徒刑參月¦，緩刑貳年¦處拘役拾日¦罰金新臺幣伍仟元¦無罪¦上訴駁回"
        "¦原判決撤銷¦應執行¦。¦；"
        "¦\n¦\n理由\n¦依刑法第320條¦、第185條之3¦如附表所示¦\n附表\n¦│¦證人陳美麗¦電話0912345678"
    ).map(HEADING.__add__),
    "zh-Hans": made_of(
        "被告人张大伟¦犯盗窃罪，¦判处有期徒刑一年¦，缓刑二年¦，并处罚金人民币一千元¦无罪¦；¦。¦\n"
        "¦《中华人民共和国刑法》第二百六十四条¦判决如下："
    ).map("云岬市人民法院\n判决如下：".__add__),
    "en": made_of(
        "I sentence you to ¦The offender is sentenced to ¦2 years¦ six months¦ imprisonment¦, suspended"
        "¦ fined $500¦ acquitted¦ pleaded guilty¦. ¦\n¦ phone 0400 123 456"
    ),
}


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif isinstance(value, tuple) or hasattr(value, "__dataclass_fields__"):
        parts = value if isinstance(value, tuple) else map(value.__getattribute__, value.__dataclass_fields__)
        yield from (span for part in parts for span in spans_in(part))


@pytest.mark.parametrize("language", JUDGMENTS)
@given(data=st.data())
def test_what_the_rules_find_lies_in_the_text_even_with_its_names_masked(language, data):
    source = text_document(Card("a", "A", language=language), data.draw(JUDGMENTS[language]), "A")
    document = masked(with_people(source))
    ruling, hidden = read_ruling(document), with_names_masked(document)
    assert len(source.text) == len(document.text) == len(hidden.text)
    assert all(0 <= start <= end <= len(hidden.text) for start, end in spans_in(ruling))
    assert all(sentence.defendant >= 1 and (sentence.months or 0) >= 0 for sentence in ruling.sentences)
    assert not any(name in hidden.text for name in document.card.names)
    assert (kinds_of(hidden), read_caption(hidden.blocks)) == (kinds_of(source), read_caption(source.blocks))


@given(JSON_VALUES, JSON_VALUES, JSON_VALUES)
def test_any_labels_give_a_ruling_of_sane_terms(charge, articles, months):
    card = Card("a", "A", metadata={"charge": charge, "articles": articles, "months": months})
    ruling = read_ruling(Document(card, (Block(Kind.PARAGRAPH, "Words."),)))
    assert all(0 < sentence.months <= 1200 for sentence in ruling.sentences)


@given(
    st.from_regex(r"09[0-9]{8}", fullmatch=True), st.sampled_from(["門號", "持用", "編號1 ", "（", "：\n"])
)
def test_a_mobile_number_is_masked_and_a_letters_number_is_not(number, before):
    assert (
        masked_text(f"被告{before}{number}號，府字第{number}號")
        == f"被告{before}{'*' * 10}號，府字第{number}號"
    )


def test_a_long_run_of_accents_is_parted_before_it_is_sorted():
    runs = visible("a" + "\u0301\u0323" * 500).split("\u034f")
    assert max(sum(map(bool, map(unicodedata.combining, run))) for run in runs) <= 30


@pytest.mark.parametrize(("name", "opening"), [("a.html", "<div>"), ("a.md", "> ")])
def test_markup_nested_past_the_limit_is_refused(name, opening):
    assert "tags open at once" in take(GOOD | {name: opening * (DEEPEST_MARKUP + 1) + "x"}).reasons()[name]


def test_many_tags_that_close_or_need_no_closing_are_no_nesting():
    (document,) = read("a.html", "<div><span>a</span></div><p>b<br><a name=x><path/>" * DEEPEST_MARKUP)
    assert len(document.blocks) == 2 * DEEPEST_MARKUP


def test_a_file_past_the_limit_is_refused_even_in_an_archive(monkeypatch):
    monkeypatch.setattr(discovery, "LARGEST_FILE", 2**20)
    large = {"a.txt": "x" * (2**20 + 1)}
    reasons = take(GOOD | large | {"b.zip": zipped(large)}).reasons()
    assert reasons == dict.fromkeys(["a.txt", "b.zip/a.txt"], "larger than 1 MB; split it")
