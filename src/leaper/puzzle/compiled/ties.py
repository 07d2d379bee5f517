"""How a beam chooses between states whose estimates are equal, or nearly so."""

from functools import lru_cache

from leaper.jit.interface import KernelHeuristic
from leaper.puzzle.compiled.costs import cost_heuristic
from leaper.puzzle.layout import Layout


@lru_cache(maxsize=4)
def tie_breaker(layout: Layout) -> KernelHeuristic:
    """A score that is lower for states whose remaining moves are easy. It is no lower bound."""
    return cost_heuristic(tie_costs(layout))


@lru_cache(maxsize=4)
def tie_costs(layout: Layout) -> list[list[int]]:
    """What each label adds to the tie-breaker on each square."""
    labels, squares = range(len(layout.pieces.labels)), range(len(layout.squares))
    return [[_tie_cost(layout, k, square) for square in squares] for k in labels]


def _tie_cost(layout: Layout, label: int, square: int) -> int:
    """Higher for a piece that is far from every target, or off target with few moves."""
    if not (label and layout.is_pebble_motion and layout.goal.is_exact):
        return 0
    graph = layout.graph
    far = min(graph.apart[square][target] for target in layout.goal.targets[label])
    moves_lacked = 2 + max(map(len, graph.links)) - len(graph.links[square])
    return 2 * min(far, 100) ** 2 + moves_lacked if far else 0
