"""Neighbouring shelves grouped into connected sections."""

import numpy as np

from mapsite.text.weighting import Dense
from mapsite.topics.grid import Grid
from mapsite.topics.neighbours import Indices

_MOST_SECTIONS = 15
_AREA_POWER = 0.7


def group_sections(centres: Dense, sizes: Indices, grid: Grid) -> Indices:
    """Each cell's section, by Ward's method between groups that share a side."""
    filled = int(np.count_nonzero(sizes))
    wanted = min(_MOST_SECTIONS, max(1, round(1.7 * filled**0.5)), max(1, (filled + 1) // 2))
    sections = np.arange(grid.cells)
    means = centres.copy()
    # Less than by size, or one crowded subject would be cut into several sections.
    weights = np.maximum(np.sqrt(sizes), 1e-9)
    borders = np.argwhere(np.triu(grid.squared_distances() == 1))
    for _ in range(grid.cells - wanted):
        one, other = sections[borders].T
        one, other = one[one != other], other[one != other]
        costs = np.square(means[one] - means[other]).sum(1) + 1e-3
        costs *= weights[one] * weights[other] / (weights[one] + weights[other])
        # Left alone, Ward's method sweeps all small subjects into one section that no name fits.
        areas = np.bincount(sections, minlength=grid.cells)
        cheapest = np.argmin(costs * (areas[one] + areas[other]) ** _AREA_POWER)
        pair = [one[cheapest], other[cheapest]]
        means[pair[0]] = np.average(means[pair], 0, weights[pair])
        weights[pair[0]] += weights[pair[1]]
        sections[sections == pair[1]] = pair[0]
    return np.unique(sections, return_inverse=True)[1]
