"""The border of a set of cells, as an SVG path with rounded corners."""

from collections import defaultdict
from collections.abc import Iterator, Set

Point = tuple[int, int]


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
            yield loop


def outline(cells: Set[Point], cell_width: int, cell_height: int, radius: int) -> str:
    steps = []
    for loop in _loops(cells):
        command = "M"
        for before, (x, y), after in zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False):
            if before[0] == after[0] or before[1] == after[1]:
                continue
            corner_x, corner_y = x * cell_width, y * cell_height
            start, end = (
                f"{corner_x + (other_x - x) * radius} {corner_y + (other_y - y) * radius}"
                for other_x, other_y in (before, after)
            )
            steps.append(f"{command}{start}Q{corner_x} {corner_y} {end}")
            command = "L"
        steps.append("Z")
    return "".join(steps)
