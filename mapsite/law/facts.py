"""What happened, as a document tells it, apart from all that names the charge or the sentence."""

import re
from collections.abc import Iterator

from mapsite.annotations import Origin, PartKind, Ruling

LONGEST_FACTS = 4000  # a case of many counts repeats itself from here on
_FEWEST_CHARACTERS = 40

_ITEM_NUMERALS = "一二三四五六七八九十壹貳參叁肆"
_ITEM = f"(?:[{_ITEM_NUMERALS}]、)"
_OPENING = rf"{_ITEM}?[一二]?(?:本[件案])?(?:犯罪)?事實(?:部分|要旨|概要|如下)?[：:\n]\s*"
_HEADING = re.compile(rf"\A(?:{_ITEM}?[^\n：:，]{{0,16}}\n)?(?:{_OPENING})?")
_INDICTED_FACTS = re.compile(r"(?:如下[：:]?|\n)\s*犯\s?罪\s?事\s?實(?![及欄、])[：:]?")
_OPENS_AN_ARGUMENT = (
    "(?:[上前右][開揭述]|本[件案])?(?:之?犯罪)?"
    "(?:事實[，業有]|證據|認定|處罰條文|應適用|[按查核]|程序|被告於[警本偵])"
)
# Where the story ends, and the evidence or the law begins. Plain first characters let the search skip ahead.
_ARGUMENT = re.compile(
    r"證據[並及與]所犯法條|被告所[為辯]|核被告|係犯|爰審酌|本院審酌|據上論|論罪|如主文|量處|\n理\s?由"
    r"|業據被告|訊據被告|業經被告|附卷|在卷|不諱|堪[予以]?認定|證據能力|上述事实|本院认为|公诉机关认为"
    rf"|\n{_OPENS_AN_ARGUMENT}" + "".join(f"|{numeral}、{_OPENS_AN_ARGUMENT}" for numeral in _ITEM_NUMERALS)
)
# The prosecutor's referral closes the facts. How the court then chose to proceed foretells the sentence.
_REFERRAL = re.compile(r"案經[^。]{0,200}?(?:起訴|公訴|處刑|偵辦|。)")
_BY_REFERENCE = re.compile(
    r"引用|如附件|援用|[如同][^，。]{0,16}(?:起訴書|處刑書)|\A.{0,4}本[件案院][^。]{0,40}(?:除|更正|補充)|\A.{0,8}事實欄"
)
_RECORD_SHEET = re.compile(
    "[，（(][^，。（(]{0,30}[紀記]錄表[^，。）)]{0,20}[）)]?"
)  # proof of a record, and no argument yet
_ALLEGED = re.compile("[公起上]訴意旨|聲請意旨|原審|原判決")
_TELLS_A_DATE = re.compile(r"年[\w ]{1,4}月|附表")
_CLAUSE = re.compile(r"[^，。；\n]+[，。；]?\n?")
_ARTICLE = r"列?第[\w ]{1,9}?[條条]"
_LAW = re.compile(f"法{_ARTICLE}|條例{_ARTICLE}|細則{_ARTICLE}|罪嫌|累犯")
_DECIDED = re.compile(
    r"主\s*文|[判裁][決决定]如|[無无]罪|不受理|免[訴诉]|[駁驳]回|不起[訴诉](?:處分書|决定书)|原告|本院[認认][為为]"
    r"|(?i:\b(?:acquit|not guilty|dismiss|plaintiff|claimant|appellant|respondent"
    r"|the court (?:finds|orders|holds))"
    r"|freigesprochen|freispruch|kläger|relax[ée]|demandeur)"
)


def _story(text: str) -> str:
    text = _HEADING.sub("", text[: 2 * LONGEST_FACTS], 1)
    if "錄表" in text:
        text = _RECORD_SHEET.sub("", text)
    if end := _ARGUMENT.search(text):
        text = text[: max(text.rfind("。", 0, end.start()) + 1, text.rfind("\n", 0, end.start() + 1))]
    if referral := _REFERRAL.search(text, _FEWEST_CHARACTERS):
        text = text[: referral.end()]
    return "".join(clause for clause in _CLAUSE.findall(text) if not _LAW.search(clause)).strip()


def _indicted(text: str) -> str:
    opening = _INDICTED_FACTS.search(text, 0, 3 * LONGEST_FACTS)
    return _story("\n" + text[opening.end() :].lstrip()) if opening else ""


def _tellings(text: str, ruling: Ruling) -> Iterator[str]:
    """The court's own facts, then the indictment's, then those that open a summary judgment's reasons."""
    spans = dict(reversed(ruling.parts))
    for kind in (PartKind.FACTS, PartKind.INDICTMENT, PartKind.REASONS):
        if kind in spans:
            part = text[slice(*spans[kind])]
            story = _indicted(part) if kind is PartKind.INDICTMENT else _story(part)
            if kind is PartKind.REASONS and (
                _ALLEGED.search(story, 0, 400) or not _TELLS_A_DATE.search(story)
            ):
                continue
            if not _BY_REFERENCE.search(story, 0, 120):
                yield story


def story_starts(ruling: Ruling) -> list[int]:
    """Where a judgment may start to tell what happened."""
    starts = {kind: span.start for kind, span in reversed(ruling.parts)}
    own = PartKind.FACTS if PartKind.FACTS in starts else PartKind.REASONS
    return [starts[kind] for kind in (own, PartKind.INDICTMENT) if kind in starts]


def facts_of(text: str, ruling: Ruling) -> str:
    """A text that is no judgment is all facts. A judgment whose facts can't be told apart has none."""
    if ruling.parts:
        stories = (story for story in _tellings(text, ruling) if len(story) >= _FEWEST_CHARACTERS)
        return next(stories, "")[:LONGEST_FACTS]
    if Origin.TEXT in [c.origin for c in ruling.charges] + [s.origin for s in ruling.sentences]:
        return ""
    return (_indicted(text) or text)[:LONGEST_FACTS]


def is_undecided(text: str, ruling: Ruling) -> bool:
    """Whether it is an account or an indictment, with no sign of a decision or of a civil suit."""
    return not (
        ruling.parts or ruling.outcome or ruling.sentences or ruling.case_keys or _DECIDED.search(text)
    )
