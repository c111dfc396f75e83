"""What stands beside a document's text: its outcome, articles, citations and shelves."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from mapsite.annotations import Mention, Origin, Outcome, PartKind, Ruling, Sentence, Span
from mapsite.catalogue.authorities import Authority
from mapsite.render.addresses import authority_url, charge_url, section_url, shelf_url
from mapsite.render.estimates import Panel, Panels
from mapsite.render.frame import Item, Link, Listing, newest_first
from mapsite.render.wing import Wing

_CITING_SHOWN = 6


class Blocks(NamedTuple):
    start: int
    stop: int


class Standing(NamedTuple):
    """One of the shelves that a document stands on."""

    shelf_id: str
    shelf: Link
    section: Link
    hue: int
    labels: tuple[str, ...]
    blocks: Blocks


class Fact(NamedTuple):
    """Read from the text at `span`, or given by the source if there is none."""

    link: Link
    span: Span | None
    remarks: tuple[str, ...] = ()
    sentence: Sentence | None = None


class Defendant(NamedTuple):
    number: int | None  # None for what holds for the whole case
    verdicts: list[Fact]
    charges: list[Fact]
    sentences: list[Fact]


class Margin(NamedTuple):
    standings: list[Standing]  # the main one first
    appeals: list[tuple[str, Listing]]
    appealed_from: list[Item]
    defendants: list[Defendant]
    articles: list[Fact]
    cites: list[Fact]
    links: list[tuple[Span, str]]  # in the text, in order
    cited_by: list[Item]
    citing_count: int
    citing_url: str
    similar: list[Item]
    estimates: list[Panel]

    @property
    def states_outcome(self) -> bool:
        return any(defendant.verdicts or defendant.sentences for defendant in self.defendants)


def _standings(wing: Wing) -> dict[int, list[Standing]]:
    standings: dict[int, list[Standing]] = defaultdict(list)
    for section in wing.atlas.sections:
        for shelf in (shelf for top in section.shelves for shelf in top.walk() if not shelf.inner):
            links = Link(shelf.name, shelf_url(shelf)), Link(section.name, section_url(section))
            for document, blocks in shelf.placements:
                standings[document].append(
                    Standing(
                        shelf.id,
                        *links,
                        wing.hues[section.id],
                        shelf.labels,
                        Blocks(blocks.start, blocks.stop),
                    )
                )
    for document, own in standings.items():
        main = wing.atlas.main_shelves[document]
        own.sort(key=lambda standing: (standing.shelf_id != main, standing.blocks.start))
    return standings


def _defendants(wing: Wing, ruling: Ruling) -> list[Defendant]:
    wording = wing.wording
    found: dict[int | None, Defendant] = {}

    def defendant(number: int | None) -> Defendant:
        return found.setdefault(number, Defendant(number, [], [], []))

    for number, outcome, span in ruling.verdicts:
        defendant(number).verdicts.append(Fact(Link(wording.verdict(outcome, ruling), ""), span))
    if ruling.outcome is Outcome.CONVICTED and not ruling.verdicts:
        # Either the source's labels say so, or the order convicts without making clear whom.
        is_labelled = Origin.SOURCE in [c.origin for c in ruling.charges] + [
            s.origin for s in ruling.sentences
        ]
        order = None if is_labelled else dict(reversed(ruling.parts)).get(PartKind.ORDER)
        defendant(None).verdicts.append(Fact(Link(wording.outcomes[ruling.outcome], ""), order))
    for charge in ruling.charges:
        link = Link(charge.name, charge_url(wing.collection, charge.name))
        defendant(charge.defendant).charges.append(Fact(link, charge.span))
    for sentence in ruling.sentences:
        number = sentence.defendant if sentence.origin is Origin.TEXT else None
        defendant(number).sentences.append(
            Fact(Link(wording.sentence(sentence), ""), sentence.span, (), sentence)
        )
    return sorted(found.values(), key=lambda defendant: defendant.number or 0)


def _page_of(wing: Wing, authority: Authority | None) -> str:
    return (
        authority_url(wing.collection, authority.key)
        if authority and authority.key in wing.register.much_cited
        else ""
    )


def _target(wing: Wing, authority: Authority | None, mention: Mention | None = None) -> str:
    if not authority or authority.document is None:
        return _page_of(wing, authority)
    block = wing.collection.entries[authority.document].paragraphs.get(mention.pinpoint if mention else "")
    return wing.listings[authority.document].url + ("" if block is None else f"#b{block}")


def margins(wing: Wing) -> Callable[[int], Margin]:
    """Makes each document's margin when it is needed, so that they are never all in memory."""
    register, listings, standings = wing.register, wing.listings, _standings(wing)
    items, panels, below = list(map(Item, listings)), Panels(wing), defaultdict(list)
    for document, appeals in register.appeals.items():
        for appeal in appeals:
            below[appeal.document].append(items[document])

    def margin(document: int) -> Margin:
        entry = wing.collection.entries[document]
        cited = list(zip(entry.citations, register.cited[document], strict=True))
        itself = register.as_authority.get(document)
        citing = newest_first(list(wing.citing(itself, quotes=False))) if itself else []
        return Margin(
            standings[document],
            [
                (wing.wording.appeal(appeal), listings[appeal.document])
                for appeal in register.appeals.get(document, ())
            ],
            below.get(document, []),
            _defendants(wing, entry.ruling),
            [Fact(wing.article_link(law, number), span) for law, number, _, span in entry.ruling.articles],
            [
                Fact(
                    Link(citation.text, _target(wing, authority)), citation.passage, wing.remarks_on(citation)
                )
                for citation, authority in cited
            ],
            sorted(
                (mention.span, url)
                for citation, authority in cited
                for mention in citation.mentions
                if (url := _target(wing, authority, mention))
            ),
            citing[:_CITING_SHOWN] if _page_of(wing, itself) else citing,
            len(citing),
            _page_of(wing, itself),
            [items[other] for other in wing.atlas.similar[document]],
            list(panels.of(document)),
        )

    return margin
