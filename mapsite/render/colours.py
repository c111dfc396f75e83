"""The sections' colours, and the librarian's own made fit to read."""

import colorsys
from collections import Counter
from collections.abc import Sequence

from mapsite.topics.atlas import Section

# OKLCH hues, each plainly unlike the others.
_HUES = (88, 140, 35, 262, 195, 325)
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_CONTRAST = 4.6  # WCAG's 4.5, and some for rounding


def hues(sections: Sequence[Section]) -> dict[str, int]:
    """No two that share a border alike. By position, so that colours stay put as the collection grows."""
    in_order = sorted(sections, key=lambda section: min(section.cells))
    owners = {cell: section.id for section in in_order for cell in section.cells}

    def touching(section: Section, steps: Sequence[tuple[int, int]]) -> set[str]:
        cells = ((x + dx, y + dy) for x, y in section.cells for dx, dy in steps)
        return {owners[cell] for cell in cells if cell in owners} - {section.id}

    sides = {section.id: touching(section, _SIDES) for section in in_order}
    corners = {section.id: touching(section, _CORNERS) for section in in_order}
    # Some country always has five neighbours or fewer. Coloured last, it finds one of six hues free.
    waiting, order = dict(sides), []
    while waiting:
        order.append(min(waiting, key=lambda name: len(waiting[name] & waiting.keys())))
        del waiting[order[-1]]
    chosen: dict[str, int] = {}
    for name in reversed(order):
        beside, near = ({chosen.get(other) for other in others[name]} for others in (sides, corners))
        uses = Counter(chosen.values())
        chosen[name] = min((hue in beside, hue in near, uses[hue], hue) for hue in _HUES)[-1]
    return chosen


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: str, ground: str) -> str:
    """The colour itself, or its nearest shade or tint that can be read on `ground`."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = 0.01 if contrast(ground, "#ffffff") > contrast(ground, "#000000") else -0.01
    while contrast(colour, ground) < _CONTRAST and 0 <= lightness + step <= 1:
        lightness += step
        colour = "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    return colour
