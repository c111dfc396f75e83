"""What the classifiers learn from: documents' facts and citations' passages, with their stated answers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import msgpack

from mapsite.annotations import Origin, Outcome, Penalty, Ruling, Sentence, Task
from mapsite.catalogue.crate import Crate
from mapsite.catalogue.entry import Entry, by_crate
from mapsite.catalogue.register import Register
from mapsite.classifiers.passages import citation_passages
from mapsite.document import digest
from mapsite.law.facts import facts_of, is_undecided
from mapsite.law.labelled import read_labels
from mapsite.workers import Workers

_SEVERITY = list(Penalty)
# Cited in nearly every conviction, whatever happened.
_PROCEDURE = ("訴訟法", "诉讼法", "提高標準條例", "施行法", "折算")
_ANSWERS = dict(zip(Task, ("charge", "articles", "months", "treatment"), strict=True))


class Case(NamedTuple):
    document: int
    text: str
    group: str  # cases of one group are never parted between training and testing
    charge: str | None = None
    articles: tuple[str, ...] = ()
    penalty: str | None = None
    months: float | None = None
    treatment: str | None = None
    citation: int | None = None
    is_undecided: bool = False

    @property
    def key(self) -> tuple[str, int | None]:
        """The same for copies of one text."""
        return self.group, self.citation

    def answer(self, task: Task) -> Any:
        """None if it states none."""
        return getattr(self, _ANSWERS[task]) or None

    def teaches(self, task: Task) -> bool:
        """A fine has no length, but still teaches the kind of a sentence."""
        return bool(self.answer(task) or (task is Task.SENTENCE and self.penalty))

    def fold(self, folds: int) -> int:
        """Unchanged when other cases come and go."""
        return int(self.group[:8], 16) % folds


def article_label(law: str, article: str) -> str:
    return f"{law} {article}".strip()


def has_one_defendant(ruling: Ruling) -> bool:
    return ruling.defendants_in_heading <= 1 and len({own.defendant for own in ruling.sentences}) <= 1


def principal_sentence(ruling: Ruling) -> Sentence | None:
    """The gravest kind, as one term. None where several people or counts leave no single answer."""
    if not ruling.sentences or not has_one_defendant(ruling):
        return None
    kind = min((sentence.kind for sentence in ruling.sentences), key=_SEVERITY.index)
    gravest = [sentence for sentence in ruling.sentences if sentence.kind is kind]
    gravest = [sentence for sentence in gravest if sentence.combined] or gravest
    return gravest[0] if len(gravest) == 1 and gravest[0].counts == 1 else None


def custodial_months(sentence: Sentence) -> float | None:
    if sentence.kind not in (Penalty.IMPRISONMENT, Penalty.DETENTION):
        return None
    return sentence.months or round((sentence.days or 0) / 30, 2) or None


def offence_articles(ruling: Ruling) -> tuple[str, ...]:
    kept = (own for own in ruling.articles if not own.law.endswith(_PROCEDURE))
    return tuple(dict.fromkeys(article_label(own.law, own.article) for own in kept))


def written_labels(task: Task, records: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """From a charge or article as mapsite names it to the way that most records write it."""
    plain, nested = ("charge", "accusation") if task is Task.CHARGE else ("articles", "relevant_articles")
    uses: Counter[tuple[str | int | float, bool]] = Counter()
    for record in records:
        fields = {key.strip().lower(): value for key, value in record.items()}
        meta = fields.get("meta")
        is_nested = isinstance(meta, Mapping) and bool(meta.get(nested))
        value = meta[nested] if isinstance(meta, Mapping) and is_nested else fields.get(plain)
        if isinstance(value, str) and task is Task.ARTICLES:
            value = [item.strip(" []'\"") for item in re.split("[;；,，、|]", value)]
        items = value if isinstance(value, list | tuple) else [value]
        uses.update((item, is_nested) for item in items if isinstance(item, str | int | float))
    written: dict[str, object] = {}
    for (item, is_nested), _ in uses.most_common():
        ruling = read_labels({"meta": {nested: item}} if is_nested else {plain: item})
        if len(labels := [*ruling.charge_names, *offence_articles(ruling)]) == 1:
            written.setdefault(labels[0], item)
    return written


def _with_answers(case: Case, ruling: Ruling) -> Case:
    sentence, charges = principal_sentence(ruling), ruling.charge_names
    is_labelled = any(article.origin is Origin.SOURCE for article in ruling.articles)
    return case._replace(
        charge=charges[0] if len(charges) == 1 else None,
        articles=offence_articles(ruling) if charges or is_labelled else (),
        penalty=sentence and sentence.kind.value,
        months=sentence and custodial_months(sentence),
    )


def _texts(crate: Crate, positions: Iterable[int]) -> Iterator[str]:
    return (body.text for body in crate.bodies(positions))


def _facts_in(crate: Crate, packed: bytes) -> list[Case]:
    cases, wanted = [], msgpack.decode(packed, type=list[tuple[int, int, Ruling, bool]])
    for (document, _, ruling, is_from_court), text in zip(
        wanted, _texts(crate, (own[1] for own in wanted)), strict=True
    ):
        if facts := facts_of(text, ruling):
            case = Case(
                document, facts, digest(facts), is_undecided=not is_from_court and is_undecided(text, ruling)
            )
            cases.append(_with_answers(case, ruling))
    return cases


def _may_tell_a_crime(entry: Entry) -> bool:
    ruling = entry.ruling
    return not entry.card.is_legislation and (ruling.is_criminal or bool(ruling.charges) or not ruling.parts)


def _crates(entries: Sequence[Entry], documents: Sequence[int]) -> Iterator[tuple[Crate, list[int]]]:
    for crate, places in by_crate(entries[document] for document in documents).items():
        yield crate, [documents[place] for place in places]


def fact_cases(register: Register, among: Iterable[int], workers: Workers) -> list[Case]:
    """For charges, articles and sentences. A quashed conviction is no answer to learn."""
    entries = register.collection.entries
    documents = [document for document in among if _may_tell_a_crime(entries[document])]

    def packed(inside: list[int]) -> bytes:
        """Pickling so many small records would take several times as long."""
        pairs = ((document, entries[document]) for document in inside)
        return msgpack.encode([(at, own.position, own.ruling, bool(own.card.court)) for at, own in pairs])

    jobs = ((crate, packed(inside)) for crate, inside in _crates(entries, documents))
    cases = sorted(case for found in workers.run(_facts_in, jobs) for case in found)
    quashed = register.quashed_texts(register.collection.settled)
    return [Case(*case[:3]) if entries[case.document].fingerprint in quashed else case for case in cases]


def _passages_in(crate: Crate, wanted: list[tuple[int, Entry]]) -> list[Case]:
    cases = []
    for (document, entry), text in zip(
        wanted, _texts(crate, (entry.position for _, entry in wanted)), strict=True
    ):
        places = [
            place for place, own in enumerate(entry.citations) if own.mentions and not own.is_legislation
        ]
        for place, passage in zip(places, citation_passages(text, entry.citations, places), strict=True):
            treatment = entry.citations[place].treatment
            cases.append(
                Case(
                    document,
                    passage,
                    entry.fingerprint,
                    treatment=treatment and str(treatment),
                    citation=place,
                )
            )
    return cases


def citation_cases(entries: Sequence[Entry], documents: Sequence[int], workers: Workers) -> list[Case]:
    """For treatments, grouped by the citing judgment."""
    citing = [document for document in documents if entries[document].citations]
    jobs = ((crate, [(own, entries[own]) for own in inside]) for crate, inside in _crates(entries, citing))
    cases = (case for found in workers.run(_passages_in, jobs) for case in found)
    return sorted(cases, key=lambda case: case.document)


def may_have_estimate(task: Task, case: Case, ruling: Ruling) -> bool:
    """A sentence is for one person's standing conviction or an undecided text; a charge for the latter."""
    if task is Task.TREATMENT:
        return True
    if task is Task.SENTENCE:
        stands = ruling.outcome is Outcome.CONVICTED and bool(case.charge or case.articles or case.penalty)
        return has_one_defendant(ruling) and (stands or case.is_undecided)
    return case.is_undecided and not ruling.charges and (task is Task.CHARGE or not ruling.articles)
