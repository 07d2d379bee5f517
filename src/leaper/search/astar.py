"""A* search."""

from math import inf

from leaper.runtime.context import Context, Steps
from leaper.search.bookkeeping import expander
from leaper.search.frontier import Frontier
from leaper.search.space import PlainHeuristic, S, Space, path_to


def astar(space: Space[S], context: Context, heuristic: PlainHeuristic[S]) -> Steps[list[S] | None]:
    """Find a cheapest path, provided that the heuristic never exceeds the true remaining cost.

    It expands a node with the least f = g + h: cost so far plus estimate. No state is closed
    for good. One that is reached again more cheaply is expanded again, so the heuristic need not
    be consistent. With no heuristic, this is Dijkstra's algorithm.
    """
    reached: dict[S, float] = dict.fromkeys(space.starts, 0)  # The cheapest known g of each state.
    parents: dict[S, S] = {}
    frontier = Frontier(reached, heuristic, context)
    expand = expander(space, context, reached)
    is_goal = space.is_goal
    counters = context.counters
    for f, g, state, parent in frontier:  # The least f = g + h comes first.
        if g > reached[state]:  # A cheaper way to this state has been found since.
            continue
        parents[state] = parent
        if f > context.report_above:
            yield f
        if is_goal(state):
            return path_to(state, parents)
        while not counters.may_expand(state):
            yield None
        for child, cost in expand(state):
            if (child_g := g + cost) < reached.get(child, inf):
                reached[child] = child_g
                frontier.add(child, child_g, state)
    return None
