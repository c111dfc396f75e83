"""A page for each charge, article and much-cited authority, and the directories that list them."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from mapsite.catalogue.authorities import Authority
from mapsite.document import digest
from mapsite.render.addresses import authority_url, charge_url, directory_url
from mapsite.render.distributions import distributions
from mapsite.render.frame import Item, Link, newest_first
from mapsite.render.templating import render
from mapsite.render.wing import Wing
from mapsite.search.shards import write_shard
from mapsite.topics.atlas import Shelf

_PAGE = 200
_IN_A_DIRECTORY = 2000


class Subject(NamedTuple):
    link: Link
    documents: Collection[int]
    heading: Callable[[], Mapping[str, object]]  # for its template, worked out only for its own page
    authority: Authority | None = None


class Light(NamedTuple):
    shelf: Shelf
    documents: int
    brightness: float  # from 0 to 1


def _charge(wing: Wing, name: str) -> Subject:
    link = Link(name, charge_url(wing.collection, name))
    documents = wing.register.charges[name]
    return Subject(link, documents, lambda: {"distributions": distributions(wing, documents, name)})


def _article(wing: Wing, law: str, number: str) -> Subject:
    statute = wing.statutes.get(law)
    heading = {"statute": statute, "provision": statute and statute.articles.get(number)}
    return Subject(wing.article_link(law, number), wing.register.articles[law, number], lambda: heading)


def _authority(wing: Wing, authority: Authority) -> Subject:
    link = Link(authority.name, authority_url(wing.collection, authority.key))
    itself = None if authority.document is None else wing.listings[authority.document]
    return Subject(link, authority.cited_by, lambda: {"itself": itself}, authority)


def subjects(wing: Wing) -> dict[str, list[Subject]]:
    """By kind, the one with most documents first."""
    return {
        "charges": [_charge(wing, name) for name in wing.register.charges],
        "articles": [_article(wing, *article) for article in wing.register.articles],
        "authorities": [_authority(wing, authority) for authority in wing.register.much_cited.values()],
    }


def _lights(wing: Wing, documents: Collection[int]) -> list[Light]:
    counts = Counter(place for document in documents for place in wing.ground_shelves[document]).most_common()
    return [
        Light(wing.ground_floor[place], count, math.sqrt(count / counts[0][1])) for place, count in counts
    ]


def _items(wing: Wing, subject: Subject) -> list[Item]:
    listed = map(wing.item, subject.documents)
    return newest_first(list(wing.citing(subject.authority) if subject.authority else listed))


def _write_subject(folder: Path, wing: Wing, kind: str, subject: Subject) -> None:
    items, lights = _items(wing, subject), _lights(wing, subject.documents)
    stem = subject.link.url.removesuffix("html")
    urls = [subject.link.url, *(f"{stem}{page + 2}.html" for page in range((len(items) - 1) // _PAGE))]
    shared = {"kind": kind, "subject": subject, "urls": urls, "locator": wing.locator, **subject.heading()}
    pages = [
        render(url, "items.html", wing.frame, items=items[page * _PAGE : (page + 1) * _PAGE])
        for page, url in enumerate(urls)
    ]
    whole = ""
    if len(pages) > 1:  # to be sorted, a list must be had whole
        write_shard(folder / f"{stem}js", (html := "".join(pages)).encode())
        whole = f"{stem}js?{digest(html, 8)}"
    for page, url in enumerate(urls):
        wing.write(
            folder, url, f"{kind}.html", items=pages[page], page=page, whole=whole, lights=lights, **shared
        )
    for key in subject.authority.parallels - wing.register.much_cited.keys() if subject.authority else ():
        wing.write(folder, authority_url(wing.collection, key), "forward.html", link=subject.link)


def write_subjects(folder: Path, wing: Wing) -> None:
    for kind, own in subjects(wing).items():
        if own:
            url = directory_url(kind, wing.collection)
            (folder / url).parent.mkdir(parents=True)
            counted = [(subject.link, len(subject.documents)) for subject in own[:_IN_A_DIRECTORY]]
            wing.write(folder, url, "directory.html", kind=kind, subjects=counted, total=len(own))
        for subject in own:
            _write_subject(folder, wing, kind, subject)
