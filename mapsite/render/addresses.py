"""Where pages lie, from the site's root. A document's own address is `Collection.url_of`."""

from mapsite.catalogue.entry import Collection, file_name
from mapsite.text.language import family
from mapsite.topics.atlas import Section, Shelf


def folder_of(url: str) -> str:
    return url[: url.rfind("/") + 1]


def seen_from(url: str, folder: str) -> str:
    """The link to `url` from a page in `folder`."""
    return url[len(folder) :] if url.startswith(folder) else "../" * folder.count("/") + url


def shelf_url(shelf: Shelf) -> str:
    return f"shelves/{shelf.id}.html"


def section_url(section: Section) -> str:
    return f"sections/{section.id}.html"


def _folder(kind: str, collection: Collection) -> str:
    # Always with the language, so that the address holds when the source gains another.
    return f"{kind}/{file_name(collection.name)}-{family(collection.language)}"


def about_folder(collection: Collection) -> str:
    """Holds its statistics, its methods and its small map."""
    return _folder("about", collection)


def describing_url(about: str) -> str:
    return f"{about}/describe.html"


def _subject_url(kind: str, collection: Collection, name: str) -> str:
    return f"{_folder(kind, collection)}/{file_name(name)}.html"


def charge_url(collection: Collection, name: str) -> str:
    return _subject_url("charges", collection, name)


def article_url(collection: Collection, law: str, number: str) -> str:
    return _subject_url("articles", collection, f"{law} {number}")


def authority_url(collection: Collection, key: str) -> str:
    return _subject_url("authorities", collection, key)


def directory_url(kind: str, collection: Collection) -> str:
    return f"{_folder(kind, collection)}/index.html"
