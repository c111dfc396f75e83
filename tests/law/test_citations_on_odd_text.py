from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapsite.document import Block, Card, Document, Kind
from mapsite.law.citations import find_citations, keys_in, own_keys, with_source_treatments

PIECES = [
    *(
        "Orrin v Pell ",
        "Orrin",
        "Re Quill; Ex parte ",
        " v ",
        "In ",
        "('Orrin')",
        " at [4]",
        " at 40",
        " and ",
    ),
    *("[2031] HCA 12", "[2031] HCA 13", "(2031) 912 CLR 34", "912 F.4th 34", "[2031] ", "[1998] 912 FCA"),
    *("C‑912/30", "EU:C:2031:9", "Joined Cases ", "Opinion ", "[1982] ECR 912", "of 1 May 2031, "),
    *("Regulations (EU) No 9/2014", "(EU) 2017/9", "最高法院99年度台上字第912號", "、913號"),
    *("I follow ", "it", " is distinguishable", "that case", "Applying ", "\ufffc", "\u00a0", "\t"),
    *" \n.,;:()[]'\"/",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


def document(text: str, title: str = "Untitled") -> Document:
    return Document(Card("one", title), tuple(Block(Kind.PARAGRAPH, line) for line in text.split("\n")))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts)
def test_spans_are_in_range_and_apart(text: str) -> None:
    citations = find_citations(document(text))
    spans = sorted(mention.span for citation in citations for mention in citation.mentions)
    assert all(0 <= start < end <= len(text) and "\n" not in text[start:end] for start, end in spans)
    assert all(one.end <= following.start for one, following in pairwise(spans))
    keys = [key for citation in citations for key in citation.keys]
    assert len(keys) == len(set(keys))
    firsts = [citation.mentions[0].span for citation in citations]
    assert firsts == sorted(firsts)
    for citation in citations:
        assert citation.passage
        assert (
            0 <= citation.passage.start < citation.passage.end <= min(len(text), citation.passage.start + 500)
        )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(texts)
def test_any_title_or_reference_can_be_read(text: str) -> None:
    own_keys(document("Text.", title=text))
    assert all(each.keys == keys_in(text) for each in with_source_treatments((), [(text, text)]))


@pytest.mark.parametrize(
    "unit",
    [
        "I follow Orrin{0} v Pell [2031] HCA {0} ('Orrin{0}') at [4], ",
        "(2031) {0} CLR 1; ",
        "C‑{0}/30, ",
        "C‑1/30, EU:C:2031:{0} ",
        "Directives 2004/{0}/EC, ",
        "Orrin is distinguishable. ",
        "I follow it ",
        "1 A ",
        "(",
        "1/",
    ],
)
def test_a_citation_is_found_before_a_long_odd_run(unit: str) -> None:
    run = "".join(unit.format(n) for n in range(1, 1200))
    found = find_citations(document(f"Orrin v Pell [2031] HCA 12 ('Orrin') {run}"))
    assert "[2031] HCA 12" in found[0].keys
