"""One collection's part of the site: all that its pages are made from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from mapsite.annotations import Citation, Origin
from mapsite.catalogue.authorities import Authority
from mapsite.catalogue.entry import Collection
from mapsite.catalogue.register import Register
from mapsite.classifiers.records import Estimates
from mapsite.law.statutes import Statute
from mapsite.render.addresses import article_url
from mapsite.render.colours import hues
from mapsite.render.drawing import Drawing, draw_locator
from mapsite.render.frame import Frame, Item, Link, Listing
from mapsite.render.templating import translations, write_page
from mapsite.render.textless import without_text
from mapsite.render.wording import Wording
from mapsite.search.index import Index
from mapsite.topics.atlas import Atlas, Shelf


@dataclass(frozen=True)
class Holdings:
    """What the stages before rendering found out."""

    atlas: Atlas
    register: Register
    index: Index
    statutes: Mapping[str, Statute]
    estimates: Estimates
    listings: list[Listing]


@dataclass(frozen=True)
class Wing(Holdings):
    frame: Frame

    @cached_property
    def collection(self) -> Collection:
        return self.atlas.collection if self.frame.holds_text else without_text(self.atlas.collection)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.frame.language)

    @cached_property
    def hues(self) -> dict[str, int]:
        return hues(self.atlas.sections)

    @cached_property
    def locator(self) -> Drawing:
        return draw_locator(self.atlas, self.hues)

    @cached_property
    def article_link(self) -> Callable[[str, str], Link]:
        """From the law and the number. A trained model may know an article that has no page here."""

        @cache
        def link(law: str, number: str) -> Link:
            url = article_url(self.collection, law, number) if (law, number) in self.register.articles else ""
            return Link(self.wording.article(law, number), url)

        return link

    @cached_property
    def ground_floor(self) -> list[Shelf]:
        """The shelves of the outermost map."""
        return [shelf for section in self.atlas.sections for shelf in section.shelves]

    @cached_property
    def ground_shelves(self) -> dict[int, list[int]]:
        """For each document, its places in `ground_floor`."""
        places = defaultdict(list)
        for place, shelf in enumerate(self.ground_floor):
            for placement in shelf.placements:
                places[placement.document].append(place)
        return places

    def write(self, folder: Path, url: str, template: str, **context: object) -> None:
        write_page(folder, url, template, self.frame, **context)

    def times_cited(self, document: int) -> int:
        authority = self.register.as_authority.get(document)
        return len(authority.cited_by) if authority else 0

    @cached_property
    def item(self) -> Callable[[int], Item]:
        """A document is in the list of each article that it applies."""
        return cache(lambda document: Item(self.listings[document], cited=self.times_cited(document)))

    def remarks_on(self, citation: Citation) -> tuple[str, ...]:
        """How a document treats an authority, who says so, and how often it comes back to it."""
        _, ngettext = translations(self.frame.language).gettext, translations(self.frame.language).ngettext
        remarks = []
        if citation.treatment:
            word = self.wording.treatments.get(citation.treatment, citation.treatment)
            is_listed = citation.treatment_origin is Origin.SOURCE
            remarks.append((_("%s (per the source)") if is_listed else _("%s (in the text’s words)")) % word)
        if (count := len(citation.mentions)) > 1:
            remarks.append(ngettext("%s mention", "%s mentions", count) % count)
        return tuple(remarks)

    def citing(self, authority: Authority, quotes: bool = True) -> Iterable[Item]:
        """The documents that cite it, each opening at its passage."""
        for document, place in authority.cited_by.items():
            entry = self.collection.entries[document]
            citation = entry.citations[place]
            has_passage = citation.passage and self.frame.holds_text
            anchor = f"#b{entry.passages[place].block}" if has_passage else ""
            is_quoted = has_passage and (quotes or citation.treatment_origin is Origin.TEXT)
            passage = entry.passages[place].text if is_quoted else ""
            cited = self.times_cited(document) if quotes else 0
            yield Item(self.listings[document], anchor, passage, self.remarks_on(citation), cited)
