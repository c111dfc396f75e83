"""Cases in the JSON of CourtListener and of the Caselaw Access Project."""

import re
from collections.abc import Iterator, Mapping

from mapsite.document import Block, Card, Document, Kind
from mapsite.errors import UnreadableError
from mapsite.sources.fields import as_text
from mapsite.sources.file import tidy, web_address
from mapsite.sources.markup import read_fragment
from mapsite.sources.printed import body_of, paragraphs_of, typewritten_pages
from mapsite.text.dates import find_date

Record = Mapping[str, object]

_MARKED_UP = ("html", "html_lawbox", "html_columbia", "html_anon_2020", "xml_harvard")
_OPINION_TEXTS = ("plain_text", "html_with_citations", *_MARKED_UP)
_STAR_PAGE = re.compile(r'<(page-number|span class="star-pagination")[^<>]{0,200}>[^<>]{0,20}</[\w-]+>')


def _part(record: Record, *names: str) -> Record:
    return next((part for part in map(record.get, names) if isinstance(part, dict)), {})


def _parts(record: Record, *names: str) -> list[Record]:
    lists = (listed for listed in map(record.get, names) if isinstance(listed, list))
    return [part for listed in lists for part in listed if isinstance(part, dict)]


def _field(records: list[Record], *names: str) -> str:
    return next(filter(None, (as_text(record.get(name)) for record in records for name in names)), "")


def _lines(text: object, kind: Kind = Kind.PARAGRAPH) -> Iterator[Block]:
    lines = text.split("\n") if isinstance(text, str) else []
    return (Block(kind, line) for line in map(tidy, lines) if line)


def _title(name: str, citation: str, date: str) -> str:
    return f"{name}, {citation}" + (f" ({date[:4]})" if date else "") if citation else name


def is_caselaw_access(record: Record) -> bool:
    return "casebody" in record


def read_caselaw_access(record: Record, default_id: str) -> Document:
    casebody = _part(record, "casebody")
    body = _part(casebody, "data") or casebody  # the old API nests it once more
    marked_up = casebody.get("data")
    blocks = read_fragment(marked_up) if isinstance(marked_up, str) else []
    blocks += _lines(body.get("head_matter"), Kind.FORMALITY)
    for opinion in _parts(body, "opinions"):
        # A dissent must not read as the court's own words.
        if (kind := as_text(opinion.get("type"))) not in ("", "majority", "unanimous"):
            blocks.append(Block(Kind.HEADING, kind.replace("-", " ").capitalize()))
        blocks += _lines(opinion.get("text"))
    own_id, date = as_text(record.get("id")), as_text(record.get("decision_date"))
    name = _field([record], "name_abbreviation", "name") or own_id or default_id
    card = Card(
        own_id or default_id,
        _title(name, _field(_parts(record, "citations"), "cite"), date),
        find_date(date),  # none if it gives only a month
        original_url=web_address(as_text(record.get("frontend_url"))),
        court=as_text(_part(record, "court").get("name")),
        metadata={key: record[key] for key in ("docket_number", "decision_date") if record.get(key)},
        revisable=bool(own_id),
    )
    return Document(card, tuple(blocks))


def is_courtlistener(record: Record) -> bool:
    names = ("sub_opinions", "cluster_id", "cluster", "html_with_citations")
    return any(name in record for name in names) and any(
        name in record for name in ("absolute_url", "resource_uri", "opinions")
    )


def _opinion(opinion: Record) -> list[Block]:
    plain = opinion.get("plain_text")
    # `html_with_citations` only wraps the plain text, where there is one.
    for name in _MARKED_UP if plain else (*_MARKED_UP, "html_with_citations"):
        if isinstance(html := opinion.get(name), str) and html.strip():
            return read_fragment(_STAR_PAGE.sub("", html))
    return paragraphs_of(body_of(typewritten_pages(plain))) if isinstance(plain, str) else []


def read_courtlistener(record: Record, default_id: str) -> Document:
    """An opinion, a cluster with its opinions written out, or an object that holds both."""
    is_opinion = any(name in record for name in _OPINION_TEXTS)
    opinions = [record] if is_opinion else _parts(record, "opinions", "sub_opinions")
    blocks: list[Block] = []
    for opinion in opinions:
        kind = as_text(opinion.get("type")).lstrip("0123456789")
        if (own := _opinion(opinion)) and kind.startswith(("dissent", "concur")):
            blocks.append(Block(Kind.HEADING, "Dissent" if kind.startswith("dissent") else "Concurrence"))
        blocks += own
    if not blocks:
        raise UnreadableError("a CourtListener search result or cluster without the opinion's text")
    cluster = _part(record, "cluster") or record
    sources = [cluster, _part(record, "search_result", "search"), _part(record, "docket"), record]
    own_id = as_text(record.get("id")) if is_opinion else _field(sources, "id", "cluster_id")
    address, date = _field(sources, "absolute_url"), _field(sources, "date_filed", "dateFiled")
    slug = address.strip("/").rpartition("/")[2].replace("-", " ").title().replace(" V ", " v. ")
    reports = _parts(cluster, "citations")[:1]
    citation = " ".join(_field(reports, name) for name in ("volume", "reporter", "page")).strip()
    docket = _field(sources, "docket_number", "docketNumber")
    searched_court = _field(sources[1:2], "court")  # elsewhere `court` is a link
    card = Card(
        own_id or default_id,
        _title(_field(sources, "case_name", "caseName") or slug or default_id, citation, date),
        find_date(date),
        original_url=web_address(
            f"https://www.courtlistener.com{address}" if address[:1] == "/" else address
        ),
        court=as_text(_part(record, "court").get("full_name")) or searched_court,
        metadata={"docket_number": docket} if docket else {},
        revisable=bool(own_id) and not is_opinion,  # opinions and clusters are numbered apart
    )
    return Document(card, tuple(blocks))
