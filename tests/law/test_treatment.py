import pytest

from mapsite.annotations import Origin, Treatment
from mapsite.document import Block, Card, Document, Kind
from mapsite.law.citations import find_citations, voice, wording

ORRIN = "Orrin v Pell [2031] HCA 12 at [4]"
QUILL = "Quill v Rudd [2030] HCA 7"


def document(text: str, kind: Kind = Kind.PARAGRAPH) -> Document:
    return Document(Card("one", "Untitled"), tuple(Block(kind, line) for line in text.split("\n")))


def treatments(text: str, kind: Kind = Kind.PARAGRAPH) -> list[str | None]:
    return [citation.treatment for citation in find_citations(document(text, kind))]


@pytest.mark.parametrize("rule", wording.RULES, ids=lambda rule: rule.example)
def test_each_rule_reads_its_example(rule: wording.Rule) -> None:
    assert rule.pattern.search(rule.example.format(wording.CASE))
    assert treatments(rule.example.format(ORRIN)) == [rule.treatment]


@pytest.mark.parametrize(
    "doubt", voice.DOUBTS_BEFORE + voice.DOUBTS_AFTER + voice.DOUBTS_NEXT, ids=lambda doubt: doubt.example
)
def test_each_doubt_stops_a_rule_that_would_match(doubt: voice.Doubt) -> None:
    assert any(rule.pattern.search(doubt.example.format(wording.CASE)) for rule in wording.RULES)
    assert treatments(doubt.example.format(ORRIN)) == [None]


@pytest.mark.parametrize(
    "text",
    [
        "{} is not distinguishable.",
        "{} cannot be distinguished.",
        "I am not bound by {}.",
        "I need not follow {}.",
        "The magistrate followed {}.",
        "Applying {}, the Tribunal found for the tenant.",
        "{} was overruled last year.",
        "The tenant makes two submissions. {} is distinguishable.",
        "The magistrate wrote, 'I follow {} and dismiss the claim'.",
        "The magistrate wrote:\nI follow {}.",
        "'The claim is late.\nI follow {}.\nIt is dismissed.'",
        "I follow {0} on costs. On notice, {0} is distinguishable.",
        "The rule is in {}.\nI follow it.",
    ],
)
def test_nothing_is_read_from_other_voices_or_from_negations(text: str) -> None:
    assert treatments(text.format(ORRIN)) == [None]


def test_nothing_is_read_from_a_quotation() -> None:
    assert treatments(f"I follow {ORRIN}.", Kind.QUOTATION) == [None]


def test_only_the_case_that_is_meant_is_treated() -> None:
    assert treatments(f"Despite {QUILL}, I follow {ORRIN}.") == [None, Treatment.FOLLOWED]
    assert treatments(f"I follow {QUILL} and {ORRIN}.") == [Treatment.FOLLOWED] * 2
    assert treatments(f"She cites {QUILL} and {ORRIN}. I distinguish that case.") == [None, None]


def test_the_passage_is_the_sentence_that_gives_the_treatment() -> None:
    text = f"She relies on {ORRIN}.\nThe lease was oral. Orrin is distinguishable. The claim fails."
    (citation,) = find_citations(document(text))
    assert citation.treatment_origin is Origin.TEXT
    assert text[slice(*citation.passage)] == "Orrin is distinguishable."


def test_a_passage_that_points_back_shows_the_case() -> None:
    text = f"The lease was oral. She relies on {ORRIN}. I distinguish it."
    assert text[slice(*find_citations(document(text))[0].passage)] == text.removeprefix(
        "The lease was oral. "
    )


def test_a_long_sentence_is_cut_around_the_mention() -> None:
    text = f"{'and so on ' * 200}in {ORRIN} {'and so on ' * 200}"
    passage = text[slice(*find_citations(document(text))[0].passage)]
    assert ORRIN in passage
    assert len(passage) <= 500
