"""Depth-first search."""

from leaper.runtime.context import Context, Steps
from leaper.search.bookkeeping import expander, tracing
from leaper.search.space import S, Space
from leaper.search.visits import Node, Visits, cheapest_start, path_of


def dfs(space: Space[S], context: Context) -> Steps[list[S] | None]:
    """Find some path, by taking the first move that is new and turning back only at a dead end.

    The path may be far from the cheapest. In an infinite space it may never find one.
    """
    yield cheapest_start(space)
    reached = Visits[S](context)
    frontier: list[Node[S]] = [(0, 0, start, None) for start in reversed(space.starts)]  # A stack.
    expand = expander(space, context, reached.costs, keeps=reached.is_new)
    counters = context.counters
    counters.storing(lambda: len(reached.costs) + len(frontier), overhead=250)
    tracing(
        context, lambda _: reached.waiting(node[1:3] for node in reversed(frontier)), stack=True
    )
    while frontier:
        _, g, state, _ = node = frontier.pop()
        if not reached.visit(state, g):  # The search has come here by another way since.
            continue
        if space.is_goal(state):
            return path_of(node)
        while not counters.may_expand(state):
            yield None
        top = len(frontier)
        for child, cost in expand(state):
            if reached.admit(child, child_g := g + cost):
                frontier.insert(top, (child_g, child_g, child, node))  # Under the earlier moves.
        counters.update_peak()
    yield reached.least_beyond()
    return None
