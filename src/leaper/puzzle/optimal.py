"""The moves of a puzzle's optimal solutions: by a search, or else down exact distances."""

from collections.abc import Callable
from functools import lru_cache, partial

from leaper.distance import policy
from leaper.family.base import Family
from leaper.family.optimal import Optimal, by_distance, by_search
from leaper.puzzle.complete import CompleteTable, complete_table, stored_table
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import Packing, packing_of
from leaper.runtime.context import Context

Distance = Callable[[int], int | None]

_SHORT_SECONDS = 0.1
"""How long a search may take where exact distances are cheap to get."""


def optimal_moves(
    family: Family, layout: Layout, cost: int, by_solving: Distance, context: Context
) -> Optimal:
    """Search from both ends for as long as that is quicker than getting exact distances."""
    heuristic = family.heuristic("auto", context.budget).plain().of
    search = partial(by_search, family.space, cost, heuristic, context)
    if not layout.ranked:
        return search()
    # With one empty square few states are on optimal paths, so each can have a search of its own.
    narrow, table = layout.pieces.empties == 1 and not layout.turns, None
    if narrow or stored_table(layout, verified=False):
        with context.attempt(seconds=_SHORT_SECONDS):
            return search()
        table = stored_table(layout)
    elif optimal := policy.search_first(complete_table(layout), context, search):
        return optimal
    if not (table or narrow):
        table = context.finish(policy.build(complete_table(layout), context))
    distance = partial(_look_up, table, packing_of(layout)) if table else by_solving
    return by_distance(family.space, cost, lru_cache(maxsize=2**16)(distance), context)


def _look_up(table: CompleteTable, packing: Packing, state: int) -> int | None:
    return table.distance(packing.cells(state), packing.turn(state))
