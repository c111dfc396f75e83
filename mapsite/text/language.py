"""The languages that mapsite knows, and which one a text is in."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from mapsite.text import chinese

UNDETERMINED = "und"


class Language(NamedTuple):
    names: tuple[str, ...]  # how records spell it, besides its code
    stemmer: str | None = None
    markers: frozenset[str] = frozenset()  # frequent words that neighbouring languages lack
    joiners: frozenset[str] = frozenset()  # stop words that may stand inside a label
    noun_cues: frozenset[str] = frozenset()  # words that tend to come before a noun
    capitals: Literal["names", "nouns"] | None = None  # what a capital letter marks
    compound_links: tuple[str, ...] = ()  # what may stand between the halves of a compound
    fragment: str = ""  # a pattern for phrases that can't stand alone
    endings: tuple[str, ...] = ()  # that search tries on a word that the collection lacks
    comma: str = ", "
    etcetera: str = ", etc."
    modifiers_lead: bool = False  # so a word with another after it is no phrase's head


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LANGUAGES = {
    "en": Language(
        ("eng", "english"),
        "english",
        _words("the of and to that is for by with be which this shall not it from or are his her has at"),
        _words("of for and or to in on the against"),
        _words("the a an of for in on any no his her its their such by from with 's"),
        capitals="names",
        fragment=r"(?<![pbi])(?<!ita)ly$|(?<!e)ed$| (?:shows|means|includes|provides)$",
        endings=("s", "es", "e", "ed", "ing", "y", "ies", "ied"),
        modifiers_lead=True,
    ),
    "de": Language(
        ("deu", "ger", "german", "deutsch"),
        "german",
        _words("der die das und den dem von zu mit ist nicht für auf im eine ein werden wird oder über vom"),
        _words("und"),
        capitals="nouns",
        fragment=r"ische[mnrs]?$|(?:^| )[a-zäöü]\S*$|[a-zäöü]{4}und ",
        endings=("e", "en", "er", "es", "em", "n", "s"),
        etcetera=" u. a.",
        compound_links=("", "s", "n", "e", "-", "en", "es", "er", "ungs"),
    ),
    "fr": Language(
        ("fra", "fre", "french", "français"),
        "french",
        _words("le les du et est une dans pour par sur qui au aux à ne pas ou sont cette être ce"),
        _words("de des du d' l' la le les à au aux en et par pour sur"),
        _words("le la les l' un une des du de d' au aux ces ce cette leur leurs son sa ses en"),
        fragment=r" et (?:d[eu'’]|des |l[ea'’]|les |à |aux? )| d['’]\w+er$",
        endings=("s", "e", "es", "ee", "ees", "er", "ent", "x", "l", "ux"),
        capitals="names",
    ),
    "zh": Language(("zho", "chi", "chinese", "中文"), comma="、", etcetera="等"),
}

_MARKERS = frozenset(word for language in LANGUAGES.values() for word in language.markers)
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z0-9]{2,8}))?(?:[-_][a-z0-9]{2,8})*")
_KANA = re.compile("[\u3041-\u30fa]")
_SAMPLE = 2000
_CHARACTERS = 400
_LEAST_MARKER_SHARE = 0.07


def family(tag: str) -> str:
    """The language without its script: both Chinese scripts share a map."""
    return tag.partition("-")[0]


def language_tag(written: str) -> str:
    """A record's `language` as a tag; nothing if it is none."""
    written = written.strip().lower()
    for code, language in LANGUAGES.items():
        if written in language.names:
            return code
    match = _TAG.fullmatch(written)
    if match and match[1] == "zh" and match[2]:
        return "zh-Hant" if match[2] in ("hant", "tw", "hk", "mo") else "zh-Hans"
    return match[1] if match else ""


def _sample(text: str) -> str:
    """From the start, the middle and the end: a heading or an annex may be in another language."""
    if len(text) <= 3 * _SAMPLE:
        return text
    return " ".join((text[:_SAMPLE], text[len(text) // 2 :][:_SAMPLE], text[-_SAMPLE:]))


def _scattered(text: str) -> str:
    """A few hundred characters, which tell a script as well as all of them do."""
    return text[:: len(text) // _CHARACTERS | 1]  # odd, since a space may follow every character


def is_chinese(text: str) -> bool:
    sample = _scattered(_sample(text))
    return (
        not sample.isascii()
        and chinese.han_share(sample) > 0.25
        and len(_KANA.findall(sample)) < len(sample) / 20
    )


def detect(text: str, stated: str = "") -> str:
    """The text's language tag. A stated one holds, and gains its script if it is plain `zh`."""
    if stated and stated != "zh":
        return stated
    sample = _sample(text)
    if stated or is_chinese(sample):
        return "zh-Hant" if chinese.is_traditional(_scattered(sample)) else "zh-Hans"
    words = sample.lower().split()
    uses = Counter(filter(_MARKERS.__contains__, words))
    votes = {code: sum(uses[word] for word in uses.keys() & own.markers) for code, own in LANGUAGES.items()}
    best = max(votes, key=votes.__getitem__)
    least = votes[best] / _LEAST_MARKER_SHARE
    return best if least > len(words) or least > sum(map(str.isalpha, words)) else UNDETERMINED
