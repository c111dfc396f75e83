"""The statistics page. Each chart is a table here, and `charts.js` draws what the table says."""

import datetime
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mapsite.annotations import Origin, Penalty
from mapsite.render.addresses import authority_url, charge_url, section_url
from mapsite.render.distributions import passed, size_of
from mapsite.render.frame import Link
from mapsite.render.templating import translations
from mapsite.render.wing import Wing

_ROWS = 12
_MOST_PERIODS = 20
_FEWEST_FOR_A_RANGE = 5
_PERIODS = (1, 3, 12, 24, 60, 120, 240, 600, 1200, 6000)  # in months


class Row(NamedTuple):
    link: Link
    cells: Sequence[tuple[float, str]]  # each value, and how it is written
    hue: int | None = None


class Table(NamedTuple):
    columns: Sequence[str]
    rows: list[Row]


def _counts(wing: Wing, counts: Sequence[int]) -> list[tuple[float, str]]:
    return [(count, wing.wording.number(count)) for count in counts]


def _month(date: datetime.date) -> int:
    return 12 * date.year + date.month - 1


def _period_name(first: int, months: int) -> str:
    year, month = divmod(first, 12)
    if months < 12:
        return f"{year}-{month + 1:02}" if months == 1 else f"{year} Q{month // months + 1}"
    return str(year) + f"–{year + months // 12 - 1}" * (months > 12)


def _sections(wing: Wing) -> Table:
    """Over time, if the documents have dates."""
    _ = translations(wing.frame.language).gettext
    dated = {number: _month(own.date) for number, own in enumerate(wing.listings) if own.date}
    first, last = min(dated.values(), default=0), max(dated.values(), default=0)
    length = next((n for n in _PERIODS if last // n - first // n < _MOST_PERIODS), _PERIODS[-1])
    periods = range(first // length, last // length + 1)
    rows = []
    for section in wing.atlas.sections:
        documents = {placement.document for shelf in section.shelves for placement in shelf.placements}
        found = Counter(dated[document] // length for document in documents if document in dated)
        counts = [found[period] for period in periods] if len(periods) > 1 else [section.size]
        link = Link(section.name or _("Other documents"), section_url(section))
        rows.append(Row(link, _counts(wing, counts), wing.hues[section.id]))
    names = [_period_name(period * length, length) for period in periods]
    return Table(names if len(periods) > 1 else [_("Documents")], rows)


def _sentences(wing: Wing) -> tuple[Table, Table]:
    """The kinds of penalty for the commonest offences, and the length of their prison terms."""
    _ = translations(wing.frame.language).gettext
    kinds_by_charge: dict[Link, Counter[Penalty]] = {}
    terms = []
    for name, documents in list(wing.register.charges.items())[:_ROWS]:
        link = Link(name, charge_url(wing.collection, name))
        sentences = [pair for group in passed(wing, documents, name) for pair in group]
        if sentences:
            kinds_by_charge[link] = Counter(sentence.kind for _document, sentence in sentences)
        prison = [pair for pair in sentences if pair[1].kind is Penalty.IMPRISONMENT and size_of(pair[1])]
        if (cases := len(dict(prison))) >= _FEWEST_FOR_A_RANGE:
            ranked = sorted((sentence for _document, sentence in prison), key=size_of)
            marks = (ranked[(len(ranked) - 1) * quarter // 4] for quarter in (1, 2, 3))
            cells = [(round(size_of(mark), 1), wing.wording.size(mark)) for mark in marks]
            terms.append(Row(link, [*cells, *_counts(wing, [cases])]))
    kinds = [kind for kind in reversed(Penalty) if any(own[kind] for own in kinds_by_charge.values())]
    rows = [Row(link, _counts(wing, [own[kind] for kind in kinds])) for link, own in kinds_by_charge.items()]
    terms.sort(key=lambda row: -row.cells[1][0])
    return (
        Table([wing.wording.penalties[kind] for kind in kinds], rows),
        Table([_("Lower quartile"), _("Median"), _("Upper quartile"), _("Cases")], terms),
    )


def _treatments(wing: Wing) -> Table:
    _, entries = translations(wing.frame.language).gettext, wing.collection.entries
    counts = Counter(
        (citation.treatment, citation.treatment_origin)
        for entry in entries
        for citation in entry.citations
        if citation.treatment
    )
    names = {Origin.SOURCE: _("As the source lists it"), Origin.TEXT: _("In the text’s words")}
    origins = [origin for origin in names if any(own is origin for _word, own in counts)]
    totals = Counter({word: sum(counts[word, origin] for origin in origins) for word, _origin in counts})
    rows = [
        Row(
            Link(wing.wording.treatments.get(word, word), ""),
            _counts(wing, [counts[word, o] for o in origins]),
        )
        for word, _total in totals.most_common(_ROWS)
    ]
    return Table([names[origin] for origin in origins], rows)


def _authorities(wing: Wing) -> Table:
    _ = translations(wing.frame.language).gettext
    rows = [
        Row(Link(own.name, authority_url(wing.collection, own.key)), _counts(wing, [len(own.cited_by)]))
        for own in list(wing.register.much_cited.values())[:_ROWS]
    ]
    return Table([_("Cited by")], rows)


def write_statistics(folder: Path, wing: Wing) -> None:
    penalties, terms = _sentences(wing)
    wing.write(
        folder,
        f"{wing.frame.about}/statistics.html",
        "statistics.html",
        sections=_sections(wing),
        penalties=penalties,
        terms=terms,
        treatments=_treatments(wing),
        authorities=_authorities(wing),
    )
