"""The order (主文), read clause by clause: who is meant, for what, and to what end.

A clause whose subject is in doubt has none, and what it pronounces is dropped.
"""

import re
from functools import cached_property

from mapsite.annotations import Charge, Origin, Outcome, Penalty, Sentence, Span, Verdict
from mapsite.law.numerals import NUMBER, to_number
from mapsite.law.taiwan.defendants import Defendants
from mapsite.law.taiwan.offences import offence_name
from mapsite.law.taiwan.penalties import PRONOUNCEMENT, kinds_named, penalties_after
from mapsite.law.taiwan.verdicts import is_of_judgment_below, outcome_of, quashes_whole

_ASIDE = re.compile(r"[（(〔【][^（()）〔〕【】\n]{0,300}[）)〕】]")
# A list of what is quashed may hold semicolons.
_STATEMENT = re.compile(r"原審?判決關於[^。\n]{0,600}?撤銷(?=[。\n])|[^。；;\n]+")
_CLAUSE = re.compile(r"(?:[^，,：:、]|,(?=\d{3})|(?<![年月日元])、|、(?![^，。、]{2,12}[處科]))+")
_PREAMBLE = re.compile(
    r"[\0\s]*(?:[一二三四五六七八九十壹貳參叁肆伍陸柒捌玖拾\d]{1,3}[、.．]|[\u2460-\u249b\u3220-\u3229])?[\0\s]*"
    r"(?:[上前][開揭項]\w{0,3}撤銷\w{0,3}部分)?(?P<again>又|另)?(?:被告)?"
)
# How a statement starts that goes on about the same defendant.
_GOES_ON = re.compile(
    "犯|共同|連續|幫助|意圖|[均各]?[處緩減]|[均各]?累犯|應執行|如易|[併并]科|有期徒刑|拘役|罰金|主刑|[不得]{1,2}易科|就|其[餘他]|被訴"
    "|[上前][開揭]|以上|所[處犯]|褫奪|並|定應|附表|如附表|駁回|撤銷|第.項"
    "|施用|持有|轉讓|販賣|行使|偽造|竊盜|攜帶|未經許可|服用|駕駛|因過失|傷害|無故|明知|以[^，]|對於|[損毀]壞|違反"
)
_SIDE_ORDER = re.compile("沒收|銷[燬毀]|追[徵繳]|抵償|發還")
_FORFEITURE = re.compile("(?!.*犯[^罪]).*(?:沒收|扣案)")
_ONLY_CIRCUMSTANCES = re.compile(r"(?:[\0，、均各為係]|累犯|部分|[二三四兩\d]人)*")
_NO_NAME = re.compile("[應定合並分均各共其]|.*(?:罪|未遂|部分)")
_COUNTS = re.compile(rf"(?:共計?|，)({NUMBER})罪")
_BY_TABLE = re.compile(r"(?:處|刑[^，]{0,8})[均各]?詳?如(?:本判決|本院|下列)?「?附[表件]|處附表|處如[該各同]")
_SUSPENSION = re.compile(rf"緩刑(?:期間)?[各均]?{NUMBER}年")
_DECISION = re.compile("徒|拘役|罰金|死刑|緩刑|無罪|不受理|免[訴刑除]|駁回|撤銷|之刑|處如|之罪")
# The reasons have begun under a heading that was not recognised, and may recite old convictions.
_NARRATIVE = re.compile("前因|前曾|前科|曾[於因]|判[處科]|前於(?:民國|\\d)|意旨略|經查|云云")
_CUSTODY = (Penalty.IMPRISONMENT, Penalty.DETENTION)
_LONGEST_COMMUTABLE = 6  # months, for one offence
_LONGEST_STATEMENT = 2000
_MOST_SENTENCES = 2000


def without_asides(text: str) -> str:
    """At the same length, with NUL for whatever stands in brackets."""
    for _ in range(2):
        text = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), text)
    return text


class Order:
    """What an order says. Spans are offsets into the text that it was given."""

    def __init__(self, text: str, defendants: Defendants, subjects: tuple[int, ...] = ()) -> None:
        self.verdicts: list[Verdict] = []
        self.charges: list[Charge] = []
        self.sentences: list[Sentence] = []
        self.by_table: list[tuple[tuple[int, ...], Span]] = []  # who is sentenced in a table, and where said
        self.suspended: dict[int, set[Penalty]] = {}
        self.quashed_in_part = False
        self.convicts = False  # someone, even if it is unclear whom
        self._text = without_asides(text)
        self._defendants = defendants
        self._subjects = subjects
        self._group: tuple[int, ...] = ()  # those last named together with an offence
        self._offence: tuple[str, Span] | None = None  # theirs
        self._batch = self._line = 0  # the first sentence of the latest pronouncement, and of this line
        self._last_named = subjects
        for statement in _STATEMENT.finditer(self._text):
            if _NARRATIVE.search(statement[0]):
                break
            if len(statement[0]) > _LONGEST_STATEMENT or len(self.sentences) > _MOST_SENTENCES:
                self._subjects = ()
            else:
                self._read_statement(*statement.span())

    def _read_statement(self, start: int, end: int) -> None:
        text = self._text
        starts_line = not start or text[start - 1] == "\n"
        if starts_line and "如易" not in text[start : start + 8]:
            self._line = len(self.sentences)
        if outcome_of(text[start:end].partition("，發回")[0]) is Outcome.QUASHED:
            self._quash(start, end)
            return
        if _SIDE_ORDER.search(text, start, end) and not _DECISION.search(text, start, end):
            return
        lead: int | None = None  # where the words begin that describe the offence
        for index, clause in enumerate(_CLAUSE.finditer(text, start, end)):
            preamble = _PREAMBLE.match(text, *clause.span())
            assert preamble  # it may be empty
            named, position = self._defendants.listed_at(text, preamble.end())
            words = text[position : clause.end()]
            pronouncements = list(PRONOUNCEMENT.finditer(text, position, clause.end()))
            is_by_table = bool(_BY_TABLE.search(words))
            if not (pronouncements or is_by_table) and _FORFEITURE.match(words):
                lead = None
                continue
            if named:
                self._name(named, words, is_new=lead is None, rest=text[clause.end() : end])
            elif index == 0 and not (self._subjects and text.endswith("部分：\n", 0, start)):
                self._go_on(words, bool(preamble["again"]), starts_line)
            if named and lead is not None and (pronouncements or _ONLY_CIRCUMSTANCES.fullmatch(words)):
                self._describe(lead, clause.start())
            if lead is None or named or preamble["again"]:
                lead = position
            if outcome := outcome_of(words):
                self._decide(outcome, start, lead, clause.end())
            elif pronouncements:
                for pronouncement in pronouncements:
                    if self._is_of_another(text[position : pronouncement.start()]):
                        self._subjects = self._last_named = ()
                    self._pronounce(pronouncement, min(lead, pronouncement.start()), clause.end())
            elif is_by_table:
                self._convict(Span(lead, clause.end()), self._describe(lead, position))
                self.by_table.append((self._subjects, Span(start, end)))
            if "易科罰金" in words and not re.search("得易科", words):
                self._commute(together=bool(re.search("[均各]", text[position : clause.end() + 3])))
            if _SUSPENSION.search(words):
                self._suspend(
                    words, kinds_named(text[start : clause.end()]), not named, starts_line and not index
                )
            if outcome or pronouncements or is_by_table or "折算" in words or "緩刑" in words:
                lead = None
        if lead is not None and self._subjects and self._subjects == self._group:
            self._describe(lead, end)

    def _name(self, named: tuple[int, ...], words: str, is_new: bool, rest: str) -> None:
        if words.startswith(("、", "○")):  # the list goes on with someone unknown
            named = ()
        is_aside = not is_new and _ONLY_CIRCUMSTANCES.fullmatch(words) and rest.startswith(("，各", "，均"))
        if is_aside and len(named) < len(self._subjects):
            # 甲、乙共同竊盜，乙累犯，各處…: of both, if only one was singled out.
            self._subjects = self._subjects if len(named) == 1 else ()
            return
        self._subjects = self._last_named = named
        if not set(named) <= set(self._group) or (is_new and not self._is_bare(words)):
            self._group, self._offence = named, None

    def _is_of_another(self, words: str) -> bool:
        """Whether what stands just before a penalty names, or may name, someone other than the subjects."""
        if not self._subjects or not set(self._defendants.named_in(words[-12:])) <= set(self._subjects):
            return True
        is_name_like = 2 <= len(words) <= 4 and not _NO_NAME.match(words)
        return is_name_like and not (_ONLY_CIRCUMSTANCES.fullmatch(words) or offence_name(words))

    @staticmethod
    def _is_bare(words: str) -> bool:
        return bool(_ONLY_CIRCUMSTANCES.fullmatch(re.split("[處科]", words)[0]))

    def _go_on(self, words: str, again: bool, starts_line: bool) -> None:
        """Settle the subject of a statement that names no defendant."""
        is_sole = self._defendants.count == 1
        if is_sole and not self.convicts and self._names_nobody:
            self._subjects = (1,)
        elif not (again or _GOES_ON.match(words)):
            self._subjects = ()
        elif is_sole:
            self._subjects = (1,)
        elif not starts_line:
            self._subjects = self._subjects or self._last_named  # after a list of things forfeited
        elif starts_line and words.startswith(("犯", "共同", "連續")) and len(self._subjects) > 1:
            self._subjects = ()

    @cached_property
    def _names_nobody(self) -> bool:
        return not self._defendants.named_in(self._text)

    def _describe(self, start: int, end: int) -> tuple[str, Span] | None:
        """The offence in these words, or the one already given if they add nothing."""
        words = self._text[start:end].rstrip("，,各均")
        if not _ONLY_CIRCUMSTANCES.fullmatch(words):
            name = offence_name(words)
            is_clean = name and not self._defendants.named_in(name)
            self._offence = (name, Span(start, start + len(words))) if name and is_clean else None
        return self._offence

    def _convict(self, span: Span, offence: tuple[str, Span] | None) -> None:
        self.convicts = True
        for defendant in self._subjects:
            self.verdicts.append(Verdict(defendant, Outcome.CONVICTED, span))
            if offence:
                self.charges.append(Charge(offence[0], defendant, Origin.TEXT, offence[1]))

    def _quash(self, start: int, end: int) -> None:
        statement = self._text[start:end]
        if is_of_judgment_below(statement):
            self.quashed_in_part |= not quashes_whole(statement)
            named = () if "除" in statement else self._defendants.named_in(statement)
            self.verdicts += [
                Verdict(number, Outcome.QUASHED, Span(start, end)) for number in named or [None]
            ]
            self._subjects = named if len(named) == 1 else ()

    def _decide(self, outcome: Outcome, start: int, lead: int, end: int) -> None:
        if outcome is Outcome.QUASHED:
            self._quash(start, end)
        elif outcome is Outcome.CONVICTED:
            self._convict(Span(lead, end), self._describe(lead, max(lead, self._text.rfind("，", lead, end))))
        else:
            named = self._defendants.named_in(self._text[start:end])
            if outcome is not Outcome.APPEAL_DISMISSED and len(self._subjects) == 1:
                named = named or self._subjects
            self.verdicts += [Verdict(number, outcome, Span(start, end)) for number in named or [None]]

    def _pronounce(self, pronouncement: re.Match[str], lead: int, end: int) -> None:
        found = list(penalties_after(pronouncement, end))
        previous = self.sentences[self._batch :]
        if pronouncement["reduced"]:
            self._reduce(found)
            return
        is_combined, counts, charge = bool(pronouncement["combined"]), 1, None
        if pronouncement["added"] and previous and previous[-1].defendant in self._subjects:
            is_combined, counts, charge = previous[-1].combined, previous[-1].counts, previous[-1].charge
            is_combined |= "應執行" in self._text[lead : pronouncement.start()]
        elif pronouncement["added"]:
            return
        else:
            self._batch = len(self.sentences)
            if not is_combined:
                offence = self._describe(lead, pronouncement.start())
                self._convict(Span(lead, end), offence)
                times = _COUNTS.search(self._text, lead, end)
                charge = offence[0] if offence else None
                counts = (to_number(times[1]) or 1) if times and len(found) == 1 else 1
        if len(self._subjects) > 1 and len({sentence.kind for sentence in found}) < len(found):
            return  # several terms for several people, and no telling whose is whose
        self.sentences += [
            sentence._replace(defendant=defendant, combined=is_combined, charge=charge, counts=counts)
            for defendant in self._subjects
            for sentence in found
        ]

    def _reduce(self, found: list[Sentence]) -> None:
        """An amnesty (減刑) puts a new sentence in place of the one just given."""
        earlier = self.sentences[self._batch :]
        if len(found) > 1:  # 各減為…、…: no telling which replaces which
            self._batch = min(self._line, self._batch)
        del self.sentences[self._batch :]
        firsts = {old.defendant: old for old in reversed(earlier)}
        if len(found) == 1 and len(earlier) <= 2 * len(firsts):
            self.sentences += [
                found[0]._replace(
                    defendant=number, charge=old.charge, counts=old.counts, combined=old.combined
                )
                for number, old in sorted(firsts.items())
            ]

    def _commute(self, together: bool) -> None:
        for index in range(min(self._line, self._batch) if together else self._batch, len(self.sentences)):
            sentence = self.sentences[index]
            is_short = sentence.combined or (sentence.months or 0) <= _LONGEST_COMMUTABLE
            if sentence.kind in _CUSTODY and is_short:
                self.sentences[index] = sentence._replace(commutable=True)

    def _suspend(self, words: str, kinds: set[Penalty], is_unnamed: bool, stands_alone: bool) -> None:
        subjects = self._subjects
        if is_unnamed and words.startswith(("均", "各")):
            has_one_sentence = sum(sentence.defendant in subjects for sentence in self.sentences) == 1
            if stands_alone and has_one_sentence:
                subjects = tuple(sentence.defendant for sentence in self.sentences)
            elif subjects and self._last_named == subjects and set(subjects) < set(self._group):
                subjects = self._group
        for defendant in subjects:
            self.suspended.setdefault(defendant, set()).update(kinds or (*_CUSTODY, Penalty.FINE))
