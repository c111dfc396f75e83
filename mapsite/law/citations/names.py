"""The name of a case, read backwards from its reference."""

import re
from typing import NamedTuple


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LONGEST_NAME = 260
_LONGEST_BRACKET = 12  # words
_VERSUS = word_set("v v. vs vs. V -v- versus")
_PARTICLES = word_set("de van von der den la le du da di del des bin")
_SMALL_WORDS = _PARTICLES | word_set(
    """of and & for the und y - t/as t/a d/b/a ex parte rel. et al al.
    plc ors anor others another ltd pty limited case deceased"""
)
_SMALL_WORDS_AFTER_VERSUS = word_set("on as formerly etc")
# Capitalised only because they open a sentence.
_OPENERS = word_set(
    """In See Cf Compare Also And But As Although Applying Following Since Because While Whilst When Where If
    However Thus Further Furthermore Moreover Similarly Accordingly Nevertheless Therefore Indeed Finally
    Secondly Thirdly Both Unlike Like Under From After Before On At By To For With That This These Then Yet So
    Neither Nor Per Eg Accord Citing Contrast Whether Until Again Here Now Given Hence Recently Applied Of
    Followed Approved Affirmed Unless Notwithstanding Despite Consequently Likewise Though Even Once"""
)
_JUDGES = word_set("JJ CJ JA JJA LJ LJJ FM ACJ AJA Honour")
_BEFORE_SHORT_NAME = word_set("in see also cf ( applying following")
_ABBREVIATION = re.compile(
    r"(?:[A-Z]\.)+|(?:Co|Pty|Ltd|Inc|Corp|Bros|No|Nos|St|Mt|Dr|Mr|Mrs|Assn|Ass'n|Dept|Ins|Mfg|Bd|Educ|Ry|Cnty"
    r"|Univ|Hosp|Servs?|Sys|Am|Gen|Mut|Auto|Fed|Sav|Elec|Indus|Ex|rel|al)\."
)
_AFTER_INNER_COMMA = re.compile(r"(?:Inc|Ltd|LLC|L\.L\.C|N\.A|Jr|Co|Re|X{4,})\b|\w+ & ")
# Bodies whose names hold commas.
_LISTING_BODY = re.compile(
    r"(?:Minister|Secretary|Department|Director)(?:,| for| of| to)(?: (?:[A-Z]\S*|of|for|and|&|the))*$"
)
_TRADE_UNION = re.compile(r"\S+(?: (?:[A-Z]\S*|and|&))* Union\b")
_PROCEEDING = re.compile(r"(?:Re|In re|Ex [Pp](?:arte)?|In the [Mm]a\w+ of)\b|The ['\"‘“]")
_EX_PARTE = re.compile(r"\b[Ee]x [Pp](?:arte)?\b")
# Runs of words that belong to a name, though each alone would end it. They are read as one capitalised word.
_PHRASE = re.compile(
    r" (?:[Ii]n the (?:[Mm]atter|Marriage|Estate|Application) of|in (?:Bankruptcy|[Ll]iquidation)"
    r"|on behalf of"
    r"|trading as|as (?:[Tt]rustee|[Aa]dministrator|[Ll]iquidator)s? (?:for|of)|[Ee]x [Pp](?:arte:?)?|In re"
    r"|\[No\.? ?\d{1,2}\]|\( (?:[Ii]n [Ll]iq\w{0,8}|No\.? \d{1,2}) ?\))(?!\w)"
)
_SHORT_NAME = re.compile(
    r"(?!.*\b(?:Court|Tribunal|Act|Lords|Council|Reports?|Rules|Citation|Appeal|J)\b)[A-Z]"
)
_EUROPEAN_NAME = re.compile(
    r"(?:\d{4}|Advocate General [^,;()]{1,30} in|in Case|[Jj]udgments? in|[Aa]rrêt),? "
    r"(?P<name>(?:(?:de|van|von) )?[^\W\d_a-z](?:[^,;()\n]|\([^,;()\n]{1,60}\)){0,140}?)(?: ?,| \() ?\Z"
)


class Name(NamedTuple):
    start: int
    text: str
    is_full: bool  # "Orrin v Pell" or "Re Orrin", which nothing but a case is called


def _is_name_word(word: str) -> bool:
    letter = word.lstrip("'\"‘“")[:1]
    return letter.isupper() or letter.isdigit() or word in _SMALL_WORDS or word[1:3].istitle()


def _bracket_opening(words: list[str], closing: int) -> int | None:
    """Only of a bracket within a name, as in "Orrin (No 2)", and not of one that closes the clause before."""
    following = words[closing + 1 : closing + 3]
    if following[:1] == ["and"] and following[-1].lower() not in _SMALL_WORDS:
        return None
    for index in range(closing, max(0, closing - _LONGEST_BRACKET), -1):
        if words[index] in _VERSUS:
            break
        if words[index].startswith("("):
            return index if words[index - 1][-1:] == ")" or _is_name_word(words[index - 1]) else None
    return None


def _is_judge(words: list[str], index: int) -> bool:
    """A "J" after a surname is a title; anywhere else it is an initial."""
    if words[index].rstrip(",") != "J":
        return words[index].rstrip(",") in _JUDGES
    surname = words[index - 1] if index else ""
    return surname[:1].isupper() and surname[-1:].islower() and surname not in _OPENERS


def _is_inner_comma(words: list[str], index: int, end: int) -> bool:
    following = " ".join(words[index + 1 : end])
    return bool(
        _AFTER_INNER_COMMA.match(following)
        or _TRADE_UNION.match(following)
        or _LISTING_BODY.search(" ".join(words[max(0, index - 10) : index + 1]))
    )


def _party_start(words: list[str], end: int, is_last_party: bool) -> int:
    """Where the words that could be one party's name begin. The last party's are bounded by "v" or "Re"."""
    index = end
    while index:
        word = words[index - 1]
        bare = word.rstrip(",")
        if bare.endswith(")"):
            opening = _bracket_opening(words, index - 1) if is_last_party or word == bare else None
            if opening is None:
                break
            index = opening
            continue
        if word in _VERSUS or word[-1] in ":;(]" or word[0] == "[" or _is_judge(words, index - 1):
            break
        if word[0] == "(":
            return index - (_is_name_word(word[1:]) and word[1:] not in _OPENERS)
        if bare.rstrip("'\"’”")[-1:] in ".?" and index < end and not _ABBREVIATION.fullmatch(bare):
            break
        if not (_is_name_word(bare) or (is_last_party and bare in _SMALL_WORDS_AFTER_VERSUS)):
            break
        if not is_last_party and index < end:
            is_foreign_comma = word != bare and not _is_inner_comma(words, index - 1, end)
            if bare in _OPENERS or is_foreign_comma or (word in ("Act", "Rules") and words[index] == "and"):
                break
        index -= 1
    return index


def _is_stray(word: str, following: str) -> bool:
    """Small words and page numbers in front of a name belong to the sentence."""
    if word[0].isdigit():
        return following in ("and", "the")
    return word in _SMALL_WORDS and word not in _PARTICLES


def _name_start(words: list[str]) -> tuple[int, bool]:
    """The index of the name's first word, and whether it has two parties."""
    end = len(words)
    start = _party_start(words, end, is_last_party=True)
    has_parties = 1 < start < end and words[start - 1] in _VERSUS
    if not has_parties and "Re" in words[start:-1]:
        return words.index("Re", start), False
    end = start - 1 if has_parties else end
    start = _party_start(words, end, is_last_party=False)
    if start and words[start - 1] in _VERSUS:
        # "Orrin v Pell and Quill v Rudd": this name starts after the other's.
        start = next((index for index in range(end - 1, start, -1) if words[index] == "and"), end)
    while start < end - 1 and _is_stray(words[start], words[start + 1]):
        start += 1
    return (start if start < end else len(words)), has_parties


def _is_introduced(words: list[str], start: int) -> bool:
    """Whether the words before show that a name without "v" starts here, as "Church in Orrin" does not."""
    if start == 0 or words[start - 1][-1] in ":;":
        return True
    if words[start - 1] == "in" and start > 1 and words[start - 2].istitle():
        return words[start - 2] in ("Court", "As", "Thus", "But") or _is_judge(words, start - 2)
    return words[start - 1].lower() in _BEFORE_SHORT_NAME


def _simple_name(text: str, end: int, floor: int) -> Name | None:
    first = max(floor, end - _LONGEST_NAME)
    if (tab := text.rfind("\t", first, end)) >= 0:
        first = floor = tab + 1
    window = text[first:end].rstrip(" ,:(")
    end = first + len(window)
    masked = _PHRASE.sub(
        lambda phrase: " ".ljust(len(phrase[0]), "X"), " " + window.rpartition("  ")[2].lstrip(" ")
    )
    words = masked[1:].split(" ")
    start, has_parties = _name_start(words) if words[0] else (1, False)
    if start >= len(words) or (start == 0 and first > floor):
        return None
    name = text[end - len(" ".join(words[start:])) : end]
    if name[0] == "(" or (name[0] in "'\"‘“" and not re.search("['\"’”]", name[1:])):
        name = name[1:]
    is_full = has_parties or bool(_PROCEEDING.match(name) or _EX_PARTE.match(name))
    if is_full or (_is_introduced(words, start) and _SHORT_NAME.match(name) and name not in _OPENERS):
        return Name(end - len(name), name, is_full)
    return None


def name_before(text: str, end: int, floor: int) -> Name | None:
    """`floor` is where the previous reference, or the line, ends."""
    name = _simple_name(text, end, floor)
    if not name or not name.is_full or not text.endswith(("; ", ": "), floor, name.start):
        return name
    # "Re Orrin; Ex parte Pell" is one name, in either order.
    if _EX_PARTE.match(name.text) or _PROCEEDING.match(name.text):
        first = _simple_name(text, name.start - 2, floor)
        if first and first.is_full and bool(_EX_PARTE.match(first.text)) != bool(_EX_PARTE.match(name.text)):
            return Name(first.start, text[first.start : name.start] + name.text, is_full=True)
    return name


def european_name_before(text: str, end: int, floor: int) -> Name | None:
    """The Court of Justice writes "judgment of 1 May 2031, Orrin, C‑912/30"."""
    found = _EUROPEAN_NAME.search(text, max(floor, end - _LONGEST_NAME), end)
    return Name(found.start("name"), found["name"].strip(), is_full=True) if found else None
