"""Leaving out the moves onto dead squares, from which a piece can never get to where it may end."""

from copy import copy
from functools import lru_cache

from leaper.puzzle.graph import UNREACHABLE
from leaper.puzzle.layout import Layout
from leaper.puzzle.rewrites import Rewrite, RewriteTable, Section


@lru_cache(maxsize=64)
def without_dead_moves(layout: Layout) -> Layout:
    """The layout without the drawn moves that put a tracked piece on a dead square.

    No solution has such a move, so every position keeps its cost. Even a blind search gains. The
    layout keeps its `facts`, and the `key` of its stored table.
    """
    table = layout.rewrites
    if not (table.names and layout.facts.tracked):
        return layout
    costs = layout.distances_to(layout.goal)

    def is_dead(rewrite: Rewrite) -> bool:
        tracked = (piece for piece in rewrite.placed if piece[0] in layout.facts.tracked)
        return any(costs[label][square] == UNREACHABLE for label, square in tracked)

    if not any(map(is_dead, table)):
        return layout
    kept = {
        section: Section(table.size, (r for r in section if not is_dead(r)))
        for section in {*table.sections}
    }
    pruned = copy(layout)
    sections = map(kept.__getitem__, table.sections)
    pruned.rewrites = RewriteTable(sections, table.permutations, table.names, table.free)
    pruned.key = layout.key
    return pruned
