"""The page on which readers describe what happened, and all that it loads before they do."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mapsite.annotations import Task
from mapsite.classifiers.cases import offence_articles
from mapsite.document import without_names
from mapsite.law.facts import LONGEST_FACTS
from mapsite.render.addresses import describing_url, folder_of, section_url, shelf_url
from mapsite.render.charge_model import charge_model
from mapsite.render.distributions import distributions
from mapsite.render.estimates import article_link, charge_link, track_record
from mapsite.render.frame import Link
from mapsite.render.likeness import likeness
from mapsite.render.parcels import Parcel
from mapsite.render.templating import render
from mapsite.render.wing import Wing
from mapsite.settings import Settings

_MOST_DOCUMENTS = 25_000
_KEYWORD_CHARACTERS = 800_000  # for all documents together
_LONGEST_KEYWORDS, _SHORTEST_KEYWORDS = 170, 60
_MOST_CHARGES = 400
_FEWEST_CASES = 3
_ARTICLES = 3
_USUAL = 0.3  # the share of a charge's cases that apply an article
_MARKED = 10  # times the share of other cases; rules on fines or forfeiture apply whatever the charge


def _documents(wing: Wing) -> list[int]:
    """Each text once, none that was set aside, and of a very large collection an even sample."""
    standing = list(wing.register.countable(range(len(wing.listings))))
    count = min(len(standing), _MOST_DOCUMENTS)
    return [standing[place * len(standing) // count] for place in range(count)]


def _details(wing: Wing, document: int, room: int) -> str:
    card = wing.collection.entries[document].card
    keywords = " · ".join(card.keywords) if len(card.keywords) > 1 and room >= _SHORTEST_KEYWORDS else ""
    keywords = without_names(keywords, card)
    cut = keywords if len(keywords) <= room else keywords[:room].rsplit(" ", 1)[0] + "…"
    return " · ".join(filter(None, [*wing.listings[document].details, cut]))


def _received(wing: Wing, url: str) -> dict[str, str]:
    """For each charge, as HTML: the articles that mark its cases, and their sentences."""
    register, entries = wing.register, wing.collection.entries
    cases = {name: list(register.countable(own)) for name, own in register.charges.items()}
    applied = {
        document: offence_articles(entries[document].ruling) for own in cases.values() for document in own
    }
    overall = Counter(label for labels in applied.values() for label in labels)

    def articles(documents: Sequence[int]) -> list[tuple[Link, int]]:
        counts = Counter(label for document in documents for label in applied[document])
        others = max(1, len(applied) - len(documents))
        here = {own: n / len(documents) for own, n in counts.items() if n >= _USUAL * len(documents)}
        elsewhere = {own: (overall[own] - counts[own]) / others for own in here}
        ranked = sorted(here, key=lambda own: elsewhere[own] - here[own])
        marked = [own for own in ranked if here[own] >= _MARKED * elsewhere[own]] or ranked[:1]
        return [(article_link(wing, label), counts[label]) for label in marked[:_ARTICLES]]

    return {
        name: render(
            url,
            "received.html",
            wing.frame,
            link=charge_link(wing, name),
            cases=len(documents),
            articles=articles(documents),
            spreads=distributions(wing, documents, name),
        )
        for name, documents in list(cases.items())[:_MOST_CHARGES]
        if len(documents) >= _FEWEST_CASES
    }


def _catalogue(wing: Wing, documents: Sequence[int], url: str) -> Parcel:
    room = min(_LONGEST_KEYWORDS, _KEYWORD_CHARACTERS // max(1, len(documents)))
    listings = [wing.listings[document] for document in documents]
    sections = {section.id: place for place, section in enumerate(wing.atlas.sections)}
    return Parcel(
        {
            "titles": [listing.title for listing in listings],
            "urls": [listing.url for listing in listings],
            "languages": [listing.language for listing in listings],
            "details": [_details(wing, document, room) for document in documents],
            "charges": [wing.collection.entries[document].ruling.charge_names for document in documents],
            "shelvesOf": [wing.ground_shelves[document] for document in documents],
            "shelves": [
                {"name": s.name, "url": shelf_url(s), "x": s.x, "y": s.y, "section": sections[s.section]}
                for s in wing.ground_floor
            ],
            "sections": [
                {"name": section.name, "url": section_url(section), "hue": wing.hues[section.id]}
                for section in wing.atlas.sections
            ],
            "cell": (wing.locator.cell_width, wing.locator.cell_height),
            "received": _received(wing, url),
        }
    )


def write_describing(folder: Path, wing: Wing, settings: Settings) -> None:
    url, documents = describing_url(wing.frame.about), _documents(wing)
    parcels = {
        "catalogue": _catalogue(wing, documents, url),
        "likeness": likeness(wing.atlas.profiles, documents, wing.frame.language, settings.words.everyday),
    }
    if model := wing.estimates.charges:
        parcels["charges"] = charge_model(model, wing.estimates.verifications[Task.CHARGE].trial)
    wing.write(
        folder,
        url,
        "describe.html",
        parcels={name: own.write(folder / folder_of(url) / f"{name}.js") for name, own in parcels.items()},
        record=track_record(wing, Task.CHARGE) if model else "",
        longest=LONGEST_FACTS,
        locator=wing.locator,
    )
