import datetime
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapsite.document import Block, Card, Document, Kind
from mapsite.text import chinese
from mapsite.text.compounds import halves
from mapsite.text.dates import find_date
from mapsite.text.language import detect, language_tag
from mapsite.text.lexicon import NO_TERM, Lexicon
from mapsite.text.shapes import Shapes
from mapsite.text.words import _WORD, split_words


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-25",
            "2024/3/25",
            "20240325",
            "2024-03-25T10:00:00",
            "25.03.2024",
            "25/03/2024",
            "3/25/2024",
        ),
        *("25 March 2024", "March 25, 2024", "25-Mar-2024", "25. März 2024", "25 mars 2024"),
        *("民國113年3月25日", "113/03/25", "1130325", "２０２４年３月２５日"),
    ],
)
def test_dates_are_read_however_they_are_spelled(written):
    assert find_date(written) == datetime.date(2024, 3, 25)


@pytest.mark.parametrize("written", ["01/02/2024", "2024", "31 February 2024", "Regulation 2019/2115", ""])
def test_a_doubtful_date_is_no_date(written):
    assert find_date(written) is None


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The tenant is not liable for the repairs.", "en"),
        ("Der Mieter haftet nicht für die Reparaturen.", "de"),
        ("Le locataire ne répond pas des réparations.", "fr"),
        ("承租人對於修繕費用不負責任。", "zh-Hant"),
        ("承租人对于修缮费用不负责任。", "zh-Hans"),
        ("Il conduttore non risponde delle riparazioni.", "und"),
        ("賃借人は修繕について責任を負わない。", "und"),
    ],
)
def test_languages_are_told_apart(text, language):
    assert detect(text) == language


@pytest.mark.parametrize(
    ("written", "tag"), [("EN-gb", "en"), ("Deutsch", "de"), ("zh_TW", "zh-Hant"), ("?", "")]
)
def test_a_stated_language_becomes_a_tag(written, tag):
    assert language_tag(written) == tag


def words_of(text, language, abridged=None):
    document = Document(Card("a", "", language=language), (Block(Kind.PARAGRAPH, text),))
    stream = split_words([document], abridged=abridged)
    return [stream.spellings[word] for word in stream.words if word]


def test_words_are_split_at_elisions_and_not_at_hyphens():
    assert words_of("l’autorité, well-founded (court's)", "fr") == [
        *("l’", "autorité", ",", "well-founded", "(", "court", "'s", ")")
    ]


def test_traditional_words_stay_whole_and_as_written():
    assert words_of("被告竊盜機車", "zh-Hant") == ["被告", "竊盜", "機車"]


def test_an_abridged_judgment_has_words_at_its_start_and_in_its_facts():
    filler, facts = "被告竊盜。" * 400, "飲用啤酒。"
    text = f"{filler}{facts}{filler}機車AB，120元Müller"
    abridged, whole = words_of(text, "zh-Hant", {0: [len(filler)]}), words_of(text, "zh-Hant")
    assert "".join(abridged) == "".join(whole) == text
    assert abridged[:600] == ["被告", "竊盜", "。"] * 200
    assert "啤酒" in abridged
    assert "啤酒" not in words_of(text, "zh-Hant", {0: []})
    assert abridged[-9:] == ["機", "車", "AB", "，", "120", "元", "M", "ü", "ller"]
    assert whole[-8:] == ["機車", *abridged[-7:]]


@given(st.lists(st.integers(0, 5999), max_size=3))
def test_abridging_loses_no_character(starts):
    text = "被告竊盜。" * 1200
    assert "".join(words_of(text, "zh-Hant", {0: starts})) == text


@given(st.text(st.sampled_from("竊盜覆藉畫乾后 a１，𠀀\x00")))
def test_segmenting_loses_and_changes_nothing(text):
    assert "".join(chinese.segment(text)) == text


PHRASES = [
    "被告",
    "竊盜",
    "機車",
    "T恤",
    "C++",
    "第3條",
    "AB",
    "１２",
    "，",
    "○",
    " ",
    "\r",
    "\n",
    "𠀀",
    "\x00",
]


@given(st.lists(st.sampled_from(PHRASES), min_size=1).map("".join))
def test_cutting_each_phrase_once_gives_the_words_of_the_whole(text):
    spellings, words = chinese.segment_all(text)
    assert [spellings[word] for word in words] == chinese.segment(text)


def test_a_librarians_word_may_hold_digits():
    spellings, words = chinese.segment_all("他在7號碼頭等候", ("7號碼頭",))
    assert "7號碼頭" in [spellings[word] for word in words]


@given(st.text(st.sampled_from("als'’-‑_é1².,( \t\xa0")))
def test_splitting_each_chunk_once_gives_the_words_of_the_whole(text):
    assert words_of(text, "en") == _WORD.findall(text)


def test_chinese_with_a_space_after_every_character_is_still_chinese():
    assert {detect(" " * shift + "竊 盜 " * count) for shift in (0, 1) for count in (200, 400, 900)} == {
        "zh-Hant"
    }


@pytest.mark.parametrize(("text", "shapes"), [("a12 B", b".00.A"), ("𠀀１2é B", b".00..A")])
def test_a_shape_stands_where_its_character_does(text, shapes):
    assert Shapes({"0": "12１", "A": "B"}).of(text) == shapes


@pytest.mark.parametrize(
    ("language", "forms", "stop_word"),
    [
        ("en", ["Tenants", "tenant"], "the"),
        ("de", ["Verträge", "Vertrag"], "für"),
        ("fr", ["marchés", "marché"], "l’"),
        ("zh", ["竊盜", "窃盗"], "因為"),
    ],
)
def test_forms_of_a_word_are_one_term_and_stop_words_are_none(language, forms, stop_word):
    lexicon = Lexicon.of(dict.fromkeys([*forms, stop_word, "1984"], 1), language)
    assert len(lexicon.terms) == 1
    assert {
        word for word, term in zip(lexicon.spellings, lexicon.term_of, strict=True) if term != NO_TERM
    } == set(forms)


def test_a_german_compound_counts_towards_its_halves():
    parts = halves(["arbeit", "arbeitsvertrag", "vertrag"], np.array([9, 1, 9]), ("", "s"))
    assert parts.toarray().tolist() == [[1, 0, 0], [1, 1, 1], [0, 0, 1]]


@given(st.text("竊盜，\0𠀀üaZ7ａ７", min_size=1))
def test_characters_stand_alone_and_numbers_and_latin_words_whole(text):
    spellings, words = chinese.characters(text)
    assert [spellings[word] for word in words] == re.findall("[aZ7ａ７]+|.", text)
    assert len(set(spellings)) == len(spellings)
