"""The moves of a puzzle's optimal solutions: by a search, or else down exact distances."""

from functools import lru_cache, partial

from leaper.distance import policy
from leaper.distance.table import Distance
from leaper.family.base import Family
from leaper.family.optimal import Optimal, by_distance, by_search
from leaper.puzzle.distances import complete_table, stored_table
from leaper.puzzle.layout import Layout
from leaper.runtime.context import Context

_SEARCH_BEFORE_SOLVING = 0.1
"""The seconds that one search for all the paths has, before each state gets one of its own."""


def optimal_moves(
    family: Family, layout: Layout, cost: int, by_solving: Distance, context: Context
) -> Optimal:
    """Search from both ends for as long as that is quicker than getting exact distances."""
    heuristic = family.heuristic("auto", context.budget).plain().of
    search = partial(by_search, family.space, cost, heuristic, context)
    if not layout.is_rankable:
        return search()
    # With one empty square few states are on optimal paths, so each can have a search of its own.
    if layout.gaps == 1 and not layout.turns and not stored_table(layout):
        with context.attempt(seconds=_SEARCH_BEFORE_SOLVING):
            return search()
        distance = by_solving
    else:
        table = complete_table(layout)
        if optimal := policy.search_first(table, context, search):
            return optimal
        distance = context.finish(policy.build(table, context)).distance
    return by_distance(family.space, cost, lru_cache(maxsize=2**16)(distance), context)
