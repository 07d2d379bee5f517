"""A* search."""

from heapq import heappop, heappush
from math import inf
from operator import itemgetter

from leaper.model.numbers import exact_cost, require_no_overflow
from leaper.runtime.context import Context, Steps
from leaper.spaces.space import FORWARD, ZERO, Path, PlainHeuristic, Space, State, path_to, total

Node = tuple[float, State, State]
"""A cost g, a state and its parent."""


def astar(space: Space, context: Context, heuristic: PlainHeuristic) -> Steps[Path | None]:
    """A cheapest path, provided that the heuristic never exceeds the true remaining cost.

    It expands a node with the least f = g + h: cost so far plus estimate. No state is closed
    for good. One that is reached again more cheaply is expanded again, so the heuristic need not
    be consistent.
    """
    edges, is_goal, counters = space.unchecked_edges(), space.is_goal, context.counters
    estimate = None if heuristic is ZERO else heuristic.of
    reached: dict[State, float] = dict.fromkeys(space.starts, 0)  # The cheapest known g.
    parents: dict[State, State] = {}
    counters.storing(reached.__len__, overhead=400)
    # The nodes by their f, and a heap of those values, which is small since many nodes tie.
    frontier: dict[float, list[Node]] = {}
    for state in reached:
        frontier.setdefault(total(0, heuristic.of(state)), []).append((0, state, state))
    values, bound, generated, cost_type = sorted(frontier), -1.0, 0, int
    with space.explaining(lambda: (state, FORWARD)):
        while values and (f := values[0]) < inf:
            nodes = frontier[f]
            if estimate and f > bound:
                bound = f
                nodes.sort(key=itemgetter(0))  # Ties go to the larger g, then to the newest.
            g, state, parent = nodes.pop()
            if not nodes:
                del frontier[heappop(values)]
            if g > reached[state]:
                continue
            parents[state] = parent
            if f > context.horizon:
                yield f
            if is_goal(state):
                return path_to(state, parents)
            while not counters.may_expand(state, g, f - g):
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
    require_no_overflow(max(reached.values()))
    return None
