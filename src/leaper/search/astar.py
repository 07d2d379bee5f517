"""A* search."""

from heapq import heappop, heappush
from math import inf
from operator import itemgetter

from leaper.model.numbers import exact_cost, require_no_overflow
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import FORWARD
from leaper.search.frontiers import by_f, tracing
from leaper.search.space import ZERO, Path, PlainHeuristic, Space, State, path_to, total

Node = tuple[float, State, State]
"""A cost g, a state and its parent."""


def astar(space: Space, context: Context, heuristic: PlainHeuristic) -> Steps[Path | None]:
    """Find a cheapest path, provided that the heuristic never exceeds the true remaining cost.

    It expands a node with the least f = g + h: cost so far plus estimate. No state is closed
    for good. One that is reached again more cheaply is expanded again, so the heuristic need not
    be consistent. With no heuristic, this is Dijkstra's algorithm.
    """
    edges, is_goal, counters = space.unchecked_edges(), space.is_goal, context.counters
    estimate = None if heuristic is ZERO else heuristic.of
    reached: dict[State, float] = dict.fromkeys(space.starts, 0)  # The cheapest known g.
    parents: dict[State, State] = {}
    counters.storing(reached.__len__, overhead=400)
    # The waiting nodes by their f. The heap `values` has each f once, so it is small if many tie.
    frontier: dict[float, list[Node]] = {}
    for state in reached:
        frontier.setdefault(total(0, heuristic.of(state)), []).append((0, state, state))
    values, bound, generated, cost_type = sorted(frontier), -1.0, 0, int
    trace = tracing(
        context, lambda _: by_f(frontier, values, reached, bound if estimate else inf), heuristic
    )
    with space.explaining(lambda: (state, FORWARD)):
        while values and (f := values[0]) < inf:
            nodes = frontier[f]
            if estimate and f > bound:
                bound = f
                nodes.sort(key=itemgetter(0))  # Ties go to the larger g, then to the newest.
            g, state, parent = nodes.pop()
            if not nodes:
                del frontier[heappop(values)]
            if g > reached[state]:  # A cheaper way to this state has been found since.
                continue
            parents[state] = parent
            if f > context.report_above:
                yield f
            if is_goal(state):
                if trace:
                    trace.add("goal", state, g)
                return path_to(state, parents)
            while not counters.may_expand(state):
                yield None
            for child, cost in edges(state):
                generated += 1
                if type(cost) is not cost_type or not cost >= 0:
                    cost_type = type(cost := exact_cost(cost, "edges", state))
                if (child_g := g + cost) < reached.get(child, inf):
                    reached[child] = child_g
                    child_f = total(child_g, estimate(child)) if estimate else child_g
                    if child_f in frontier:
                        frontier[child_f].append((child_g, child, state))
                    else:
                        frontier[child_f] = [(child_g, child, state)]
                        heappush(values, child_f)
            counters.generated = generated
            if trace:
                trace.add("expand", state, g)
    require_no_overflow(max(reached.values()))
    return None
