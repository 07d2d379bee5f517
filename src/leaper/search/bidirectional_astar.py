"""A* from both ends (BAE*, Sadhukhan 2013; DIBBS, Sewell and Jacobson 2021)."""

from heapq import heappop, heappush
from itertools import count
from math import ceil, inf, isfinite

from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.bookkeeping import by_priority, expander, tracing
from leaper.search.space import PlainHeuristic, S, Space, path_to


def bidirectional_astar(
    space: Space[S], context: Context, to_goal: PlainHeuristic[S], to_start: PlainHeuristic[S]
) -> Steps[list[S] | None]:
    """Find a cheapest path, provided that every move costs 1 and both heuristics are consistent.

    Each side ranks a node as A* does, by g plus the estimate of the way ahead, and then adds the
    error that it has seen so far: g less the estimate of the way behind. A state's priorities on
    the two sides thus add up to twice the cost of the path through it, since the estimates
    cancel. Consistency means that priorities only rise along a path. So any solution not yet
    seen costs at least the mean of the two least priorities that are waiting.
    """
    ahead, behind = (to_goal.of, to_start.of), (to_start.of, to_goal.of)
    costs: list[dict[S, int]] = [{}, {}]  # Each side's cheapest known g.
    parents: list[dict[S, S]] = [{}, {}]
    frontiers: list[list[tuple[float, int, int, S]]] = [[], []]
    best = inf
    meeting = None
    order = count()
    counters = context.counters
    counters.storing(lambda: sum(map(len, costs)), overhead=400)
    expand = [expander(space, context, costs[side], side) for side in (FORWARD, BACKWARD)]
    trace = tracing(context, lambda i: by_priority(frontiers[i], costs[i]), to_goal, to_start)

    def relax(side: int, state: S, g: int, parent: S) -> None:
        nonlocal best, meeting
        costs[side][state], parents[side][state] = g, parent
        priority = g + ahead[side](state) + (g - behind[side](state))
        if isfinite(priority):  # No solution passes through a state with an infinite estimate.
            heappush(frontiers[side], (priority, -g, next(order), state))  # The larger g wins ties.
        if (cost := g + costs[1 - side].get(state, inf)) < best:
            best, meeting = cost, state
            if trace and cost:
                trace.defer("meet", state, g)

    for side, roots in (FORWARD, space.starts), (BACKWARD, space.goals):
        for root in roots:
            relax(side, root, 0, root)
    while all(frontiers) and (bound := ceil(sum(each[0][0] for each in frontiers) / 2)) < best:
        if bound > context.report_above:
            yield bound
        side = FORWARD if len(frontiers[FORWARD]) <= len(frontiers[BACKWARD]) else BACKWARD
        _, g, _, state = heappop(frontiers[side])
        if (g := -g) > costs[side][state]:
            continue
        while not counters.may_expand(state):
            yield None
        for child, _ in expand[side](state):
            if g + 1 < costs[side].get(child, inf):
                relax(side, child, g + 1, state)
    if meeting is None:
        return None
    return path_to(meeting, parents[FORWARD]) + path_to(meeting, parents[BACKWARD])[-2::-1]
