"""The name of a case, read backwards from its reference."""

import re
from typing import NamedTuple

_LONGEST_NAME = 260
_VERSUS = frozenset({"v", "v.", "vs", "vs.", "V", "-v-", "versus"})
_JOINING = frozenset(
    {
        "of",
        "and",
        "&",
        "for",
        "the",
        "de",
        "van",
        "von",
        "der",
        "den",
        "la",
        "le",
        "du",
        "da",
        "di",
        "del",
        "des",
    }
    | {"t/as", "t/a", "ex", "parte", "rel.", "et", "al", "al.", "y", "bin", "-", "re", "d/b/a"}
)
_ENDINGS = frozenset({"plc", "ors", "anor", "others", "another", "ltd", "pty", "limited", "case", "deceased"})
# Capitalised only because they open a sentence.
_OPENERS = frozenset(
    """In See Cf Compare Also And But As Although Applying Following Since Because While Whilst When Where If
    However Thus Further Furthermore Moreover Similarly Accordingly Nevertheless Therefore Indeed Finally First
    Secondly Thirdly Both Unlike Like Under From After Before On At By To For With That This These Then Yet So
    Neither Nor Per Eg Accord Citing Contrast Whether Until Again Here Now Given Hence Recently Applied Followed
    Approved Affirmed Unless Notwithstanding Despite Of""".split()  # noqa: SIM905
)
_JUDGES = frozenset({"J", "JJ", "CJ", "JA", "JJA", "LJ", "LJJ", "FM", "ACJ", "MR", "LC", "AJA", "Honour"})
_ABBREVIATION = re.compile(
    r"\(?(?:(?:[A-Z]\.)+|(?:Co|Pty|Ltd|Inc|Corp|Bros|No|Nos|St|Mt|Dr|Mr|Mrs|Assn|Ass'n|Dept|Dep't|Ins|Mfg|Int'l"
    r"|Nat'l|Bd|Educ|Ry|Cnty|Univ|Hosp|Servs?|Sys|Am|Gen|Mut|Auto|Fed|Sav|Elec|Indus|Comm'n|Ex|rel|al)\.),?"
)
_COMPANY = re.compile(r"(?:Inc|Ltd|LLC|L\.L\.C|N\.A|Jr|Co|Re|In)\b")
# Bodies whose names hold commas.
_LISTING_BODY = re.compile(r"\b(?:Union|Minister|Secretary|Department|Director|Commissioner|Association)\b")
_PROCEEDING = re.compile(r"(?:Re|In re|In Re|Ex [Pp]arte|In the [Mm]atter of|In the Marriage of|The ['\"‘“])")
_MATTER_OF = re.compile(r"\b[Ii]n the ([Mm]atter|Marriage|Estate|Application) of\b")
_NOT_A_CASE = re.compile(r"\b(?:Court|Tribunal|Act|Lords|Council|Reports?|Rules|Citation|Appeal|Number)\b")
_BEFORE_SHORT_NAME = frozenset({"in", "see", "also", "cf", "(", "applying", "following"})
_EUROPEAN_NAME = re.compile(
    r"(?:\d{4}|Advocate General [^,;()]{1,30} in|in Case|[Jj]udgments? in|[Aa]rrêt),? "
    r"(?P<name>[^\W\d_a-z](?:[^,;()\n]|\([^,;()\n]{1,60}\)){0,140}?)(?: ?,| \() ?\Z"
)


class Name(NamedTuple):
    start: int
    text: str
    is_full: bool  # "Orrin v Pell" or "Re Orrin", which nothing but a case is called


def _bracket_opening(words: list[str], closing: int) -> int | None:
    for index in range(closing, max(-1, closing - 14), -1):
        if words[index].startswith("(") and len(words[index]) > 1:
            return index
    return None


def _is_name_word(word: str) -> bool:
    letter = word.lstrip("'\"‘“")[:1]
    return letter.isupper() or letter.isdigit() or word in _JOINING or word in _ENDINGS or word[1:3].istitle()


def _run_start(words: list[str], end: int, is_respondent: bool) -> int:
    """Where the words that could be one party's name begin, given where they end."""
    index = end
    while index:
        word, following = words[index - 1], words[index] if index < len(words) else ""
        bare = word.rstrip(",;:")
        if word[-1] == ";" and following.lower() not in ("ex", "re"):
            break
        if bare.endswith(")"):
            opening = _bracket_opening(words, index - 1)
            if opening is None or not _VERSUS.isdisjoint(words[opening:index]):
                break
            index = opening
            continue
        if word in _VERSUS or word[-1] == ":" or bare in _JUDGES or word[0] == "[":
            break
        if word[0] == "(":
            return index - 1 if _is_name_word(word[1:]) and word[1:] not in _OPENERS else index
        if word[-1] in ".?" and index < end and not _ABBREVIATION.fullmatch(word):
            break
        if word[-2:] in (".'", '."', ".’", ".”") or not _is_name_word(bare):
            break
        if bare in _OPENERS and index < end and not (is_respondent or following == "re"):
            break
        is_inner_comma = is_respondent or _COMPANY.match(following) or following.startswith("In_")
        if word[-1] == "," and not (is_inner_comma or _LISTING_BODY.search(" ".join(words[index - 1 : end]))):
            break
        index -= 1
    return index


def _trimmed(words: list[str], start: int, end: int) -> int:
    """Past the small words, dates and page numbers that belong to the sentence."""
    while start < end - 1:
        word, following = words[start], words[start + 1]
        is_stray_number = word[0].isdigit() and (word[-1] == "," or following in ("and", "the"))
        if not (
            word in _JOINING or word in _ENDINGS or word[0] == "(" and word[-1] == ")" or is_stray_number
        ):
            break
        start += 1
    return start


def name_before(text: str, end: int, floor: int) -> Name | None:
    """`floor` is where the previous reference, or the line, ends."""
    first = max(floor, end - _LONGEST_NAME)
    window = text[first:end].rstrip(" ,:")
    if "n the " in window:
        window = _MATTER_OF.sub(r"In_the_\1_of", window)
    words = window.split(" ")
    if "" in words:
        words = words[len(words) - words[::-1].index("") :]
    start = _run_start(words, len(words), is_respondent=True)
    has_parties = 1 < start < len(words) and words[start - 1] in _VERSUS
    last = start - 1 if has_parties else len(words)
    start = _run_start(words, last, is_respondent=False)
    if start and words[start - 1] in _VERSUS:
        # "Orrin v Pell and Quill v Rudd": this name starts after the other's.
        start = next((index for index in range(last - 1, start, -1) if words[index] == "and"), last)
    start = _trimmed(words, start, last)
    if start >= last or (start == 0 and first > floor):
        return None
    length = len(" ".join(words[start:]))
    name = text[first + len(window) - length : first + len(window)]
    if name.count("(") > name.count(")") or (name[0] in "'\"‘“" and not re.search("['\"’”]", name[1:])):
        name = name[1:]
    is_full = has_parties or bool(_PROCEEDING.match(name))
    if not is_full:
        introduction = words[start - 1].lower() if start else "in"
        is_introduced = introduction in _BEFORE_SHORT_NAME or introduction[-1] in ":;"
        if not (is_introduced and name[:1].isupper()) or name in _OPENERS or _NOT_A_CASE.search(name):
            return None
    return Name(first + len(window) - len(name), name, is_full)


def european_name_before(text: str, end: int, floor: int) -> Name | None:
    """The Court of Justice writes "judgment of 1 May 2031, Orrin, C‑912/30"."""
    found = _EUROPEAN_NAME.search(text, max(floor, end - _LONGEST_NAME), end)
    return Name(found.start("name"), found["name"].strip(), is_full=True) if found else None
