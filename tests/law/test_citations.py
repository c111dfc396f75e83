"""Every party, number and passage here is invented."""

import pytest

from mapsite.annotations import Citation, Origin
from mapsite.document import Block, Card, Document, Kind
from mapsite.law.citations import (
    acts,
    european_cases,
    find_citations,
    keys_in,
    own_keys,
    reports,
    short_forms,
    with_source_treatments,
)

ORRIN = "Orrin v Pell [2031] HCA 12"


def document(text: str, title: str = "Untitled", id: str = "one") -> Document:
    return Document(Card(id, title), tuple(Block(Kind.PARAGRAPH, line) for line in text.split("\n")))


def cited(text: str, title: str = "Untitled") -> tuple[Citation, ...]:
    return find_citations(document(text, title))


def keys(text: str) -> list[tuple[str, ...]]:
    return [citation.keys for citation in cited(text)]


def mentioned(text: str, title: str = "Untitled") -> list[str]:
    return [text[slice(*mention.span)] for citation in cited(text, title) for mention in citation.mentions]


@pytest.mark.parametrize(
    ("example", "key"),
    [(rule.example, rule.key) for rule in (*reports.RULES, *acts.KINDS)]
    + [(rule.example, rule.example_key) for rule in european_cases.RULES],
)
def test_each_rule_reads_its_example(example: str, key: str) -> None:
    assert keys_in(example)[0] == key
    assert key in keys(f"See Orrin v Pell {example}.")[0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("(2031) 912 CLR 34", "912 CLR 34"),
        ("[2031] 912 ALR 34", "(2030) 912 A.L.R. 34"),
        ("(2031) FCA 912", "[2031] FCA912"),
        ("[1998] 9120 FCA", "[1998] FCA 9120"),
        ("[2031] EWHC 912 (Ch)", "[2031] EWHC 912"),
        ("(2031) 2 QdR 912", "[2031] 2 Qd R 912"),
        ("(2031) 912 US 34", "912 U. S. 34"),
        ("(1871) LR 9 Eq 912", "(1871) L.R. 9 Eq. 912"),
        ("Regulation (EU) No 9912/2014", "règlement (UE) n° 9912/2014"),
        ("Directive\u00a02031/912/EU", "32031L0912"),
    ],
)
def test_two_ways_of_writing_a_reference_have_one_key(one: str, other: str) -> None:
    assert keys_in(one) == keys_in(other) != ()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("[2031] 1 AC 912", "[2032] 1 AC 912"),
        ("[2031] 1 FCR 912", "(2031) 1 FCR 912"),
        ("[2031] EWCA Civ 912", "[2031] EWCA Crim 912"),
        ("2031 FCA 912", "[2031] FCA 912"),
        ("912 F.2d 34", "912 F.3d 34"),
    ],
)
def test_references_that_only_look_alike_have_different_keys(one: str, other: str) -> None:
    assert keys_in(one) != keys_in(other)


@pytest.mark.parametrize(
    "text",
    [
        "The hearing was on 12 March 2031 at 10 Orrin St 2000.",
        "[2031] In 2030 the tenant left.",
        "See Quill, 'Notices' (2031) 91 LQR 34 and (2031) 9 Orrin University Law Review 34.",
        "The Rents Act (2031) Part 2 applies.",
        "Regulation 12/2003 of the harbour board and Decision No 9/80 of the joint committee.",
        "It sold 12 A 4 pads on 1/12/31 under form C-12/31/2.",
        "UN Regulation No 91 applies.",
        "Orrin v Pell [2031]\nHCA 12",
    ],
)
def test_what_is_not_a_citation_is_left_alone(text: str) -> None:
    assert cited(text) == ()


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("In ", "Orrin v Pell"),
        ("The rule is old. See also ", "Orrin & Sons Pty. Ltd. v. Pell (No 2)"),
        ("As Quill J said in ", "Minister for Tides, Ports and Harbours v Pell"),
        ("However, ", "Orrin (in liq) v J W Pell"),
        ("under the Rents Act 2020 (Cth) and ", "Orrin v Pell"),
        ("the view of the High Court in ", "Re Orrin Tribunal; Ex parte Pell"),
        ("That was decided in Veridia. ", "R (Orrin) v Secretary of State for Tides"),
        ("Compare Quill v Rudd and ", "Orrin v Official Trustee in Bankruptcy"),
        ("It is settled (", "Dock, Wharf and Quay Workers Union v Pell"),
        ("In ", "Re Orrin, Pell & Co"),
        ("as was held in ", "The 'Orrin Star'"),
        ("per Quill JA in ", "Orrin"),
    ],
)
def test_a_name_is_cut_from_its_sentence(before: str, name: str) -> None:
    assert cited(f"{before}{name} [2031] VHC 12.")[0].text == f"{name} [2031] VHC 12"


def test_a_court_is_not_taken_for_a_name() -> None:
    assert cited("It was upheld in the High Court [2031] HCA 12.")[0].text == "[2031] HCA 12"


def test_parallel_citations_are_one_authority_with_the_neutral_key_first() -> None:
    text = "Orrin v Pell (2031) 912 CLR 34 at 40; [2031] HCA 12 at [7].\nAgain, see 912 CLR 34."
    (citation,) = cited(text)
    assert citation.keys == ("[2031] HCA 12", "912 CLR 34")
    assert citation.text == "Orrin v Pell [2031] HCA 12; (2031) 912 CLR 34"
    assert [mention.pinpoint for mention in citation.mentions] == ["7", ""]


def test_american_parallel_citations_are_one_authority() -> None:
    text = (
        "Orrin, Inc. v. Pell, 912 U.S. 34, 40, 212 S. Ct. 56 (2031); Quill v. Rudd, 912 F.4th 7"
        " (9th Cir. 2031)."
    )
    assert keys(text) == [("912 U.S. 34", "212 S. Ct. 56"), ("912 F.4th 7",)]


@pytest.mark.parametrize("other", ["; [2031] HCA 13", "; (2011) 912 CLR 34", "; affirmed (2031) 912 CLR 34"])
def test_neighbouring_decisions_stay_apart(other: str) -> None:
    assert len(cited(ORRIN + other)) == 2


def test_a_misprinted_page_does_not_join_two_decisions() -> None:
    text = f"{ORRIN}; 912 CLR 34 and Quill v Rudd [2031] HCA 13; 912 CLR 34."
    assert keys(text) == [("[2031] HCA 12", "912 CLR 34"), ("[2031] HCA 13",)]


@pytest.mark.parametrize("rule", short_forms.RULES, ids=lambda rule: rule.example)
def test_each_short_form_rule_reads_its_example(rule: short_forms.Rule) -> None:
    assert mentioned(f"{ORRIN}.\n{rule.example}.") == [ORRIN, "Orrin"]


def test_a_defined_short_name_attaches_with_its_pinpoint() -> None:
    (citation,) = cited(
        f"{ORRIN} ('Harbour Dues').\nNothing in Harbour Dues at [9] helps. Harbour Dues is old."
    )
    assert [mention.pinpoint for mention in citation.mentions] == ["", "9", ""]


@pytest.mark.parametrize(
    "later", ["Mr Orrin at 12 was there", "Orrin J at [4]", "Orrin paid", "Orrin at 10.30 am"]
)
def test_a_person_is_not_a_short_form(later: str) -> None:
    assert mentioned(f"{ORRIN}.\n{later}.") == [ORRIN]


def test_a_name_that_two_cases_share_means_neither() -> None:
    assert "Orrin" not in mentioned(f"{ORRIN} and Orrin v Rudd [2031] HCA 13.\nSee Orrin at [4].")


def test_a_party_to_this_case_is_not_a_short_form() -> None:
    assert mentioned(f"{ORRIN}.\nThat is Orrin's case.", title="Orrin v Rudd [2032] FCA 1") == [ORRIN]


def test_a_document_does_not_cite_itself() -> None:
    assert cited(f"{ORRIN}; (2031) 912 CLR 34", title=f"{ORRIN} (1 May 2031)") == ()


def test_joined_european_cases_are_one_authority() -> None:
    (citation,) = cited(
        "(judgment of 1 May 2031, Orrin and Others, C‑911/30 to C‑914/30 , EU:C:2031:9 , paragraph 4)"
    )
    assert citation.text == "Orrin and Others, C‑911/30 to C‑914/30, EU:C:2031:9"
    assert citation.keys == ("ECLI:EU:C:2031:9", "C-911/30", "C-914/30")
    assert citation.mentions[0].pinpoint == "4"


def test_an_opinion_does_not_take_the_key_of_the_judgment() -> None:
    assert keys("the Opinion of Advocate General Quill in Orrin, C‑912/30, EU:C:2031:8") == [
        ("ECLI:EU:C:2031:8",)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Regulations (EU) No 9596/2014 and (EU) 2017/9129", "32014R9596 32017R9129"),
        ("Directives 93/912/EEC (4), 2004/912/EC and (EU) 2019/9120", "31993L0912 32004L0912 32019L9120"),
        ("les règlements (CE) no 9060/2009 et (UE) 2016/9011", "32009R9060 32016R9011"),
        ("Verordnungen (EG) Nr. 2019/2006 und (EU) 2019/2006", "32006R2019 32019R2006"),
        ("Regulation (EU) 2016/97 and Regulation (EC) No 2016/97", "32016R0097 31997R2016"),
        (
            "Directive 2004/912/EC, Regulation No 9408/71 and Directive 85/977",
            "32004L0912 31971R9408 31985L0977",
        ),
        ("directives du Parlement européen et du Conseil 2001/912/CE, 2002/9/CE", "32001L0912 32002L0009"),
        ("Regulations No 917 (6), (EEC) No 9017/68", "31968R9017"),
        ("Council Regulation No 917 of 6 May 1962", "31962R0917"),
    ],
)
def test_acts_get_their_celex_numbers(text: str, expected: str) -> None:
    assert [key for (key,) in keys(text)] == expected.split()
    assert all(citation.is_legislation for citation in cited(text))


def test_an_act_in_a_list_is_named_in_full() -> None:
    texts = [citation.text for citation in cited("Directives 2004/911/EC and 2004/912/EC")]
    assert texts == ["Directive 2004/911/EC", "Directive 2004/912/EC"]


def test_a_taiwanese_case_is_cited() -> None:
    assert mentioned("此有最高法院99年度台上字第99912號判決可參。") == ["最高法院99年度台上字第99912號"]


@pytest.mark.parametrize(
    ("id", "title", "expected"),
    [
        ("a", f"{ORRIN} (1 May 2031)", ("[2031] HCA 12",)),
        ("a", f"{ORRIN} (on appeal from [2030] FCA 9)", ("[2031] HCA 12",)),
        ("a", "Orrin v Pell (in liquid [2031] HCA 12 (1 May 2031)", ("[2031] HCA 12",)),
        ("en/32031R0912", "Anything", ("32031R0912",)),
        ("a", "Commission Delegated Regulation (EU) 2031/912 of 1 May 2031 on tides", ("32031R0912",)),
        ("a", "2002/912/JI: Rahmenbeschluss des Rates vom 1. Mai 2002", ("32002F0912",)),
        ("32031R0912R(01)", "Corrigendum to Regulation (EU) 2031/912", ("32031R0912R(01)",)),
        ("a", "Rectificatif au règlement (UE) 2031/912 du 1 mai 2031", ()),
        ("02031R0912-20320101", "Regulation (EU) 2031/912 of 1 May 2031", ("02031R0912-20320101",)),
        ("a", "A guide to Regulation (EU) 2031/912 of 1 May 2031", ()),
        (
            "ECLI_EU_C_2031_9",
            "Joined Cases C‑911/30 and C‑912/30: Judgment",
            ("ECLI:EU:C:2031:9", "C-911/30", "C-912/30"),
        ),
        ("ECLI_EU_C_2031_8", "Case C‑912/30: OPINION OF ADVOCATE GENERAL QUILL", ("ECLI:EU:C:2031:8",)),
        ("62030CJ0912", "Judgment", ("C-912/30",)),
    ],
)
def test_own_keys(id: str, title: str, expected: tuple[str, ...]) -> None:
    assert own_keys(document("Text.", title, id)) == expected


def test_a_consolidated_text_is_known_by_its_notice() -> None:
    assert own_keys(document("This is a documentation tool.", "Regulation (EU) 2031/912 of 1 May 2031")) == ()


def test_a_judgment_may_state_its_citation_in_its_heading() -> None:
    assert own_keys(document("Neutral Citation Number: [2031] EWCA Civ 912")) == ("[2031] EWCA Civ 912",)


def test_the_source_class_wins_and_its_spelling_is_mended() -> None:
    listed = [("Orrin v Pell (2031) 912 CLR 34", "notfollowed"), (ORRIN, "cited")]
    (citation,) = with_source_treatments(cited(f"I follow {ORRIN}; 912 CLR 34."), listed)
    assert (citation.treatment, citation.treatment_origin) == ("not followed", Origin.SOURCE)
    assert citation.origin is Origin.TEXT


def test_a_listed_reference_that_the_text_lacks_is_added_once() -> None:
    listed = [(ORRIN, "ref to"), ("Quill v Rudd (unreported)", "cited"), (ORRIN, "applied")]
    added = with_source_treatments((), listed)
    assert [(each.keys, each.treatment) for each in added] == [(("[2031] HCA 12",), "applied"), ((), "cited")]
    assert all(each.origin is Origin.SOURCE and not each.mentions for each in added)
