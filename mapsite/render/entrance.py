"""The entrance, and each collection's map."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from mapsite.catalogue.entry import file_name
from mapsite.render.addresses import directory_url
from mapsite.render.drawing import draw_map
from mapsite.render.frame import Frame
from mapsite.render.lenses import lenses
from mapsite.render.subjects import subjects
from mapsite.render.templating import render, translations, write_page
from mapsite.render.wing import Wing
from mapsite.topics.atlas import Atlas

_MOST_CELLS = 600
_CELLS_FOR_A_HEADING = 30  # what a collection weighs before its first shelf


def shares_entrance(atlases: Sequence[Atlas]) -> bool:
    """Whether all the maps fit on one light page. If not, each has its own."""
    return sum(a.grid.cells + _CELLS_FOR_A_HEADING for a in atlases) <= _MOST_CELLS


def _map(wing: Wing, url: str, is_alone: bool) -> Markup:
    """Rendered apart, to speak its own language."""
    _ = translations(wing.frame.language).gettext
    drawing = draw_map(wing.atlas, wing.hues, _("Other documents"))
    directories = {kind: directory_url(kind, wing.collection) for kind, own in subjects(wing).items() if own}
    return render(
        url,
        "collection.html",
        wing.frame,
        atlas=wing.atlas,
        anchor=file_name(wing.collection.id),
        drawing=drawing,
        lenses=list(lenses(wing, drawing.shelves)),
        directories=directories,
        is_alone=is_alone,
        is_one_of_several=wing.frame.collection.url != "index.html",
    )


def write_entrance(folder: Path, wings: Sequence[Wing], frame: Frame, introduction: str) -> None:
    maps = []
    is_shared = shares_entrance([wing.atlas for wing in wings])
    for wing in wings:
        wing.write(folder, f"{wing.frame.about}/map.svg", "locator.html", drawing=wing.locator)
        if is_shared:
            maps.append(_map(wing, "index.html", is_alone=len(wings) == 1))
        else:
            url = wing.frame.collection.url
            wing.write(folder, url, "atlas.html", map=_map(wing, url, is_alone=True))
    frames = [wing.frame for wing in wings]
    write_page(
        folder, "index.html", "entrance.html", frame, frames=frames, introduction=introduction, maps=maps
    )
