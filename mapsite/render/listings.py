"""What every list says of each document."""

from mapsite.catalogue.register import Register
from mapsite.render.frame import Listing
from mapsite.render.textless import without_text
from mapsite.render.wording import Wording


def list_documents(register: Register) -> list[Listing]:
    collection = register.collection if register.collection.holds_text else without_text(register.collection)
    wording, listings = Wording(collection.language), []
    for document, entry in enumerate(collection.entries):
        card = entry.card
        dates = [wording.date(card.date)] if card.date else []
        summary = wording.summary(card.keywords, entry.ruling, register.appeals.get(document, ()))
        title = card.title.removesuffix(f" ({dates[0]})") if dates else card.title  # it stands below
        listings.append(
            Listing(title, collection.url_of(entry), card.language, card.date, (*dates, *summary))
        )
    return listings
