"""Greedy best-first search."""

from heapq import heappop, heappush
from itertools import count
from math import inf

from leaper.runtime.context import Context, Steps
from leaper.search.bookkeeping import ascending, expander, tracing
from leaper.search.space import PlainHeuristic, S, Space, total
from leaper.search.visits import Node, Visits, cheapest_start, path_of


def greedy(
    space: Space[S], context: Context, heuristic: PlainHeuristic[S]
) -> Steps[list[S] | None]:
    """Find some path, by always expanding the node that seems nearest to the goal.

    It goes by the estimate h alone and not by the cost so far, so the path need not be the
    cheapest. Ties go to the smaller g, and then to the oldest node.
    """
    reached = Visits[S](context)
    frontier: list[tuple[float, float, int, Node[S]]] = []  # A heap, with the least h first.
    order = count()

    def add(state: S, g: float, parent: Node[S] | None) -> None:
        if (h := total(0, heuristic.of(state))) < inf:
            heappush(frontier, (h, g, next(order), (h, g, state, parent)))

    for start in space.starts:
        add(start, 0, None)
    expand = expander(space, context, reached.costs, keeps=reached.is_new)
    counters = context.counters
    counters.storing(lambda: len(reached.costs) + len(frontier), overhead=350)
    if trace := tracing(
        context, lambda _: reached.waiting(node[1:3] for *_, node in ascending(frontier)), heuristic
    ):
        trace.weights = 0, 1
    yield max(cheapest_start(space), frontier[0][0] if frontier else inf)
    while frontier:
        _, g, state, _ = node = heappop(frontier)[-1]
        if not reached.visit(state, g):  # The search has come here by another way since.
            continue
        if space.is_goal(state):
            return path_of(node)
        while not counters.may_expand(state):
            yield None
        for child, cost in expand(state):
            if reached.admit(child, g + cost):
                add(child, g + cost, node)
        counters.update_peak()
    yield reached.least_beyond()
    return None
