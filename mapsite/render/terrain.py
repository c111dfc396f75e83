"""The grid as land: coasts and borders that wander a little, the same way in every build."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import pairwise

Point = tuple[int, int]
_Place = tuple[float, float]  # in cells

_JITTER = 0.035
_CUT_CORNER = 0.09
_BULGE = 0.3
SEA = 0.5  # room for the coast, in cells


def _noise(*key: object) -> float:
    """From -1 to 1. Squared first, since a CRC of like keys is too regular."""
    return zlib.crc32(repr(key).encode()) ** 2 % 2003 / 1001 - 1


def _loops(cells: Set[Point]) -> Iterator[list[Point]]:
    """Clockwise round the cells, and the other way round any hole."""
    edges: dict[Point, list[Point]] = defaultdict(list)
    for x, y in sorted(cells):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        for side, outside in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if outside not in cells:
                edges[corners[side]].append(corners[(side + 1) % 4])
    for start in list(edges):
        while edges[start]:
            loop = [start]
            while (following := edges[loop[-1]].pop()) != start:
                loop.append(following)
            yield [*loop, start]


class Terrain:
    def __init__(self, owners: Mapping[Point, str]) -> None:
        """`owners` gives each cell's section. Any other cell is water."""
        self.owners = owners
        self._edges: dict[tuple[Point, Point], list[_Place]] = {}

    def _corner(self, corner: Point) -> _Place:
        x, y = corner
        around = {
            (dx, dy): self.owners.get((x + min(dx, 0), y + min(dy, 0))) for dx in (-1, 1) for dy in (-1, 1)
        }
        counts = Counter(around.values())
        push = [_JITTER * _noise(corner, axis) for axis in (0, 1)]
        for step, owner in around.items():
            if sorted(counts.values()) == [1, 3] and counts[owner] == 1:
                share = _CUT_CORNER if None not in counts else 0.0  # a staircase becomes a slope
            else:
                share = _BULGE / 4 * (1.1 + _noise(corner)) if owner is None else 0.0
            push = [pushed + share * along for pushed, along in zip(push, step, strict=True)]
        return x + push[0], y + push[1]

    def _edge(self, start: Point, end: Point) -> list[_Place]:
        """From `start` up to `end`, by displacing midpoints: most along a coast, least within a section."""
        if start > end:
            return self._edge(end, start)[::-1]
        if (start, end) not in self._edges:
            across = (0, 1) if start[1] == end[1] else (1, 0)
            before = self.owners.get((start[0] - across[0], start[1] - across[1]))
            after = self.owners.get(start)
            seaward = (after is None) - (before is None)
            halvings, reach = (4, 0.12) if seaward else (3, 0.045) if before != after else (2, 0.03)
            places = [self._corner(start), self._corner(end)]
            for level in range(halvings):
                finer = places[:1]
                for number, ((x0, y0), (x1, y1)) in enumerate(pairwise(places)):
                    shift = reach * 0.58**level * _noise(start, end, level, number)
                    shift += seaward * reach * (level == 0)
                    finer += [
                        ((x0 + x1) / 2 + shift * across[0], (y0 + y1) / 2 + shift * across[1]),
                        (x1, y1),
                    ]
                places = finer
            self._edges[start, end] = places
        return self._edges[start, end]

    def clearing(self, cell: Point) -> tuple[float, float, float]:
        """The left, right and top of the part of a cell that no line crosses, in cells."""
        x, y = cell
        left, right = (self._edge((side, y), (side, y + 1))[1:-1] for side in (x, x + 1))
        top = self._edge((x, y), (x + 1, y))[1:-1]
        return (
            max(x - 0.05, *(p[0] for p in left)),
            min(x + 1.05, *(p[0] for p in right)),
            max(p[1] for p in top),
        )

    def outline(self, cells: Set[Point], cell_width: int, cell_height: int, stride: int = 1) -> str:
        """An SVG path. A small drawing needs only every `stride`th point."""
        path = ""
        for loop in _loops(cells):
            places = (place for edge in pairwise(loop) for place in self._edge(*edge)[:-1:stride])
            points = [(round(x * cell_width), round(y * cell_height)) for x, y in places]
            steps = " ".join(f"{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise(points))
            path += f"M{points[0][0]} {points[0][1]}l{steps.replace(' -', '-')}z"
        return path
