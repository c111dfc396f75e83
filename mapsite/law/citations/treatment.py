"""How the deciding court says that it treats a case. Where there is any doubt, it is taken to say nothing."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mapsite.annotations import Span, Treatment
from mapsite.document import Block, block_at, block_starts
from mapsite.law.citations.authorities import Authority, Sighting
from mapsite.law.citations.sentences import LONGEST, sentence_around, shortened
from mapsite.law.citations.voice import is_quoted, is_unqualified
from mapsite.law.citations.wording import CASE, CUES, RULES

_SENTENCES_BACK = 2  # how far "that case" may point
_QUOTATION_REACH = 2000
_LISTED_NEXT = re.compile(rf" ?(?:,|,? and(?: in)?) {CASE}(?= ?(?:[.,]|and |$))")
# Another case, which no rule found, or the present one: "that case" might mean it.
_UNKNOWN_CASE = re.compile(r" v\.? [A-Z]|\bRe [A-Z]|\b[Ii]n [A-Z]\w+ ?,")
_NAMES_A_HOLDING = re.compile(r"(?:that|this) (?:case|decision|authority|judgment)|its facts", re.IGNORECASE)
_ACCEPTING = {Treatment.FOLLOWED, Treatment.APPLIED}


class Finding(NamedTuple):
    treatment: Treatment
    passage: Span


class Sentence(NamedTuple):
    span: Span
    words: str  # with `CASE` for each mention
    sightings: Sequence[Sighting]

    def sighting_at(self, position: int) -> Sighting:
        return self.sightings[self.words.count(CASE, 0, position)]


class Page(NamedTuple):
    """A text with its mentions, to be read a sentence at a time."""

    text: str
    sightings: Sequence[Sighting]
    starts: list[int]

    def sentence_at(self, position: int) -> Sentence:
        start, end = sentence_around(self.text, position, position)
        first, last = bisect_left(self.starts, start), bisect_left(self.starts, end)
        # A stop inside a mention ended no sentence.
        if first and self.sightings[first - 1].reach > start:
            start = sentence_around(self.text, self.starts[first - 1], start).start
        if last and self.sightings[last - 1].reach > end:
            end = sentence_around(self.text, start, self.sightings[last - 1].reach).end
        sightings = self.sightings[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        edges = [start, *(edge for found in sightings for edge in (found.start, found.reach)), end]
        pieces = (self.text[a:b].replace(CASE, " ") for a, b in zip(edges[::2], edges[1::2], strict=True))
        return Sentence(Span(start, end), CASE.join(pieces), sightings)

    def sentences_before(self, sentence: Sentence) -> Iterator[Sentence]:
        """Within its paragraph, nearest first."""
        for _ in range(_SENTENCES_BACK):
            start = sentence.span.start
            if start < 3 or "\n" in self.text[start - 3 : start]:
                return
            sentence = self.sentence_at(start - 3)
            yield sentence


def _antecedent(page: Page, sentence: Sentence, found: re.Match[str]) -> Sighting | None:
    """The case that "it" or "that decision" means, if only one can be meant."""
    words = sentence.words[: found.start("last")]
    candidates = list(sentence.sightings[: words.count(CASE)])
    for distance, earlier in enumerate(page.sentences_before(sentence)):
        if candidates or (distance and not _NAMES_A_HOLDING.match(found["last"])):
            break
        words += earlier.words
        candidates = list(earlier.sightings)
    if len({candidate.authority for candidate in candidates}) != 1 or _UNKNOWN_CASE.search(words):
        return None
    return candidates[-1]


def _treated(page: Page, sentence: Sentence, found: re.Match[str]) -> Iterator[Sighting]:
    if not found["case"]:
        if antecedent := _antecedent(page, sentence, found):
            yield antecedent
        return
    yield sentence.sighting_at(found.start("case"))
    end = found.end("case")
    while listed := _LISTED_NEXT.match(sentence.words, end):
        end = listed.end()
        yield sentence.sighting_at(end - 1)


def _passage(text: str, sentence: Sentence, sighting: Sighting) -> Span:
    if sighting.start >= sentence.span.start:
        return shortened(text, sentence.span, sighting.start, sighting.end)
    # The reader needs to see which case "that case" is.
    start = sentence_around(text, sighting.start, sighting.end).start
    start = next(
        (at for at in (start, sighting.start) if sentence.span.end - at <= LONGEST), sentence.span.start
    )
    return shortened(text, Span(start, sentence.span.end), start, start)


def _without_false_cues(words: str) -> str:
    """At the same length. An applicant or an application applies nothing."""
    return words.replace("pplican", "-------").replace("pplicat", "-------")


def _statements(page: Page, sentence: Sentence) -> Iterator[tuple[Authority, Finding, str]]:
    """Each with the sentence's words as far as the rule's."""
    cues = _without_false_cues(sentence.words)
    for rule in RULES:
        for found in rule.pattern.finditer(sentence.words) if rule.cue in cues else ():
            previous = next(page.sentences_before(sentence), None)
            if is_unqualified(sentence.words, *found.span(), previous.words if previous else ""):
                for sighting in _treated(page, sentence, found):
                    if sighting.authority.is_case:
                        finding = Finding(rule.treatment, _passage(page.text, sentence, sighting))
                        yield sighting.authority, finding, sentence.words[: found.start() + 1]


def _cued_sentences(page: Page, start: int, end: int) -> Iterator[Sentence]:
    line = _without_false_cues(page.text[start:end])
    reached = start
    for position in sorted(
        start + cue.start() for word in CUES if word in line for cue in re.finditer(word, line)
    ):
        if position >= reached:
            sentence = page.sentence_at(position)
            reached = sentence.span.end
            yield sentence


def _agreed(findings: list[Finding]) -> Finding | None:
    treatments = {finding.treatment for finding in findings}
    if len(treatments) == 1 or treatments == _ACCEPTING:
        return findings[0]
    if treatments == {Treatment.OVERRULED, Treatment.NOT_FOLLOWED}:
        return next(finding for finding in findings if finding.treatment is Treatment.OVERRULED)
    return None


def read_treatments(
    text: str, blocks: Sequence[Block], sightings: Sequence[Sighting]
) -> dict[Authority, Finding]:
    """The first statement on each authority. One that is followed here and distinguished there gets none."""
    page = Page(text, sightings, [sighting.start for sighting in sightings])
    line_starts = [*block_starts(blocks), len(text) + 1]
    lines = {block_at(line_starts, found.start) for found in sightings if found.authority.is_case}
    findings: dict[Authority, list[Finding]] = {}
    for line in sorted(lines):
        for sentence in _cued_sentences(page, line_starts[line], line_starts[line + 1] - 1):
            for authority, finding, opening in _statements(page, sentence):
                start = sentence.span.start
                before = text[max(line_starts[line], start - _QUOTATION_REACH) : start]
                if not is_quoted(blocks, line, before + opening):
                    findings.setdefault(authority, []).append(finding)
    return {authority: agreed for authority, found in findings.items() if (agreed := _agreed(found))}
