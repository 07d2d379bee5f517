"""The squares of a board, joined by the moves that a lone piece can make."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

UNREACHABLE = 10_000
"""The distance between squares that no moves connect."""


class MoveGraph:
    """`links[a]` are the squares that are one move from `a` on the otherwise empty board.

    With `plays`, any run of moves costs 1. `colours` needs moves that go both ways.
    """

    def __init__(self, links: Sequence[Collection[int]], plays: bool = False) -> None:
        self.links = [tuple(sorted(targets)) for targets in links]
        self._plays = plays

    @cached_property
    def apart(self) -> list[list[int]]:
        """`apart[a][b]` is the least cost from square `a` to `b`."""
        return [self._distances_from(square) for square in range(len(self.links))]

    @cached_property
    def is_two_way(self) -> bool:
        """Whether each link can also be followed back."""
        return all(a in self.links[b] for a, targets in enumerate(self.links) for b in targets)

    @cached_property
    def components(self) -> list[list[int]]:
        """The sets of squares that moves connect, in one direction or the other."""
        groups = {square: {square} for square in range(len(self.links))}
        for a, targets in enumerate(self.links):
            for b in targets:
                if b not in groups[a]:
                    groups.update(dict.fromkeys(both := groups[a] | groups[b], both))
        return [sorted(squares) for first, squares in groups.items() if first == min(squares)]

    @cached_property
    def colours(self) -> list[int | None]:
        """A colour, 0 or 1, that every move changes; `None` in a component with an odd cycle."""
        colours: list[int | None] = [None] * len(self.links)
        for component in self.components:
            depth = self.apart[component[0]]
            if all((depth[a] + depth[b]) % 2 for a in component for b in self.links[a]):
                for square in component:
                    colours[square] = depth[square] % 2
        return colours

    def _distances_from(self, source: int) -> list[int]:
        far = [UNREACHABLE] * len(self.links)
        far[source] = 0
        queue = [source]
        for square in queue:
            for other in self.links[square]:
                if far[other] == UNREACHABLE:
                    far[other] = 1 if self._plays else far[square] + 1
                    queue.append(other)
        return far


def joined(squares: int, pairs: Iterable[tuple[int, int]]) -> MoveGraph:
    """The graph that links each pair of squares, both ways."""
    links: list[set[int]] = [set() for _ in range(squares)]
    for a, b in pairs:
        links[a].add(b)
        links[b].add(a)
    return MoveGraph(links)
