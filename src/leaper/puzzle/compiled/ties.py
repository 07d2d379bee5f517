"""How a beam chooses between states whose estimates are equal, or nearly so."""

from functools import lru_cache
from typing import Any, NamedTuple

from leaper.jit.bits import Array
from leaper.jit.decorators import methods
from leaper.jit.interface import KernelHeuristic
from leaper.puzzle.compiled.costs import cost_heuristic
from leaper.puzzle.layout import Layout

UNIT = 64
"""A tie-breaker's value that counts as much as one move."""


@methods
class NoTieBreaker(NamedTuple):
    """Gives every state the same value."""

    value: int

    def memo_size(self) -> int:
        return 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        return self.value

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        return self.value


@lru_cache(maxsize=4)
def tie_breaker(layout: Layout | None) -> KernelHeuristic:
    """A score that is lower for states whose remaining moves are easy. It is no lower bound."""
    return NoTieBreaker(0) if layout is None else cost_heuristic(tie_costs(layout))


@lru_cache(maxsize=4)
def tie_costs(layout: Layout) -> list[list[int]]:
    """What each label adds to the tie-breaker on each square."""
    labels, squares = range(len(layout.pieces.labels)), range(len(layout.squares))
    return [[_tie_cost(layout, k, square) for square in squares] for k in labels]


def _tie_cost(layout: Layout, label: int, square: int) -> int:
    """Higher for a piece that is far from every target, or off target with few moves."""
    if not (label and layout.simple):
        return 0
    graph = layout.graph
    far = min(graph.apart[square][target] for target in layout.goal.targets[label])
    moves_lacked = 2 + max(map(len, graph.links)) - len(graph.links[square])
    return 2 * min(far, 100) ** 2 + moves_lacked if far else 0
