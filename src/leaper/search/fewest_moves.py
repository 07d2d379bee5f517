"""Breadth-first search where moves have costs."""

from collections import deque
from math import inf

from leaper.runtime.context import Context, Steps
from leaper.search.bookkeeping import expander, tracing
from leaper.search.space import S, Space
from leaper.search.visits import Node, cheapest_start, path_of


def fewest_moves(space: Space[S], context: Context) -> Steps[list[S] | None]:
    """Find a path of fewest moves, in the order of `bfs`. A path of more moves may be cheaper.

    When it comes to a depth d, it has seen every move that can be among a solution's first d. So no
    solution costs less than d times the cheapest of those.
    """
    yield cheapest_start(space)
    reached: dict[S, float] = dict.fromkeys(space.starts, 0)  # The g at which each was first met.
    for start in filter(space.is_goal, reached):
        return [start]
    frontier: deque[Node[S]] = deque((0, 0, start, None) for start in reached)  # Led by the depth.
    expand = expander(space, context, reached, keeps=lambda child, g: child not in reached)
    cheapest_move = inf
    depth: float = 0
    counters = context.counters
    counters.storing(reached.__len__, overhead=250)
    trace = tracing(context, lambda _: (state for _, _, state, _ in frontier))
    while frontier:
        if frontier[0][0] > depth:
            depth += 1
            yield depth * cheapest_move
        _, g, state, _ = node = frontier.popleft()
        while not counters.may_expand(state):
            yield None
        for child, cost in expand(state):
            cheapest_move = min(cheapest_move, cost)
            if child not in reached:
                reached[child] = g + cost
                if space.is_goal(child):
                    if trace:
                        trace.add("expand", state, g)
                    return [*path_of(node), child]
                frontier.append((depth + 1, g + cost, child, node))
    return None
