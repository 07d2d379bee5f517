"""Bidirectional search: from the start and from the goal, until the two sides meet."""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from math import inf

from leaper.model.numbers import require_no_overflow
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.bookkeeping import by_g, expander, traced_neighbors, tracing
from leaper.search.space import S, Space, path_to

Reached = tuple[dict[S, S], dict[S, S]]
"""For each side, the parent of every state that it has reached."""


def bidirectional(space: Space[S], context: Context) -> Steps[list[S] | None]:
    """Find a cheapest path from both ends, each of which goes about half as deep as `bfs` would."""
    for start in filter(space.is_goal, space.starts):
        return [start]
    reached = ({start: start for start in space.starts}, {goal: goal for goal in space.goals})
    context.counters.storing(
        lambda: sum(map(len, reached)), overhead=330 if space.weighted else 130
    )
    meet = _meet_by_cost if space.weighted else _meet_by_layers
    meeting = yield from meet(space, reached, context)
    if not meeting:
        return None
    return path_to(meeting[0], reached[FORWARD]) + path_to(meeting[0], reached[BACKWARD])[-2::-1]


def _meet_by_layers(space: Space[S], reached: Reached[S], context: Context) -> Steps[list[S]]:
    """Search breadth first, each time expanding a whole layer of the smaller frontier.

    Before a layer the sides hold everything within their depths and share nothing, so the first
    contact is a shortest path. Alternating single nodes would lose that guarantee. The result
    lists the state at which the sides meet, and is empty if they never do.
    """
    frontiers = [deque(side) for side in reached]
    depths = [0, 0]
    counters = context.counters
    trace = tracing(context, frontiers.__getitem__)
    while all(frontiers):
        yield sum(depths) + 1
        side = FORWARD if len(frontiers[FORWARD]) <= len(frontiers[BACKWARD]) else BACKWARD
        ours, theirs = reached[side], reached[1 - side]
        neighbors = traced_neighbors(space.neighbors(side), ours, trace)
        frontier, depth = frontiers[side], depths[side]
        for _ in range(len(frontier)):
            state = frontier.popleft()
            while not counters.may_expand(state):
                yield None
            for child in neighbors(state):
                counters.generated += 1
                if child not in ours:
                    ours[child] = state
                    if child in theirs:
                        if trace:
                            trace.add("expand", state, depth, side)
                            trace.add("meet", child, depth + 1, side)
                        return [child]
                    frontier.append(child)
            if trace:
                trace.add("expand", state, depth, side)
        depths[side] += 1
    return []


def _meet_by_cost(space: Space[S], reached: Reached[S], context: Context) -> Steps[list[S]]:
    """Run Dijkstra's algorithm from both ends, expanding from the smaller frontier each time.

    With weights the first contact may be a costly one. The best is certain only once the two
    cheapest unexpanded nodes together cost at least as much. Until then, a child that the other
    side has not reached lies `beyond` that side's frontier, and is dropped if that is too far.
    """
    costs: list[dict[S, float]] = [dict.fromkeys(side, 0) for side in reached]
    order = count(1)  # It breaks ties, so that states are never compared.
    ahead, behind = ([(g, -i, s) for i, (s, g) in enumerate(side.items())][::-1] for side in costs)
    sides = [
        (frontier, expander(space, context, costs[i], i), costs[i], costs[1 - i], reached[i])
        for i, frontier in enumerate((ahead, behind))
    ]
    trace = tracing(context, lambda side: by_g(sides[side][0], costs[side]))
    best = inf
    meeting: list[S] = []
    while ahead and behind and (bound := ahead[0][0] + behind[0][0]) < best:
        if bound > context.report_above:
            yield bound
        side = FORWARD if len(ahead) <= len(behind) else BACKWARD
        frontier, expand, ours, theirs, parents = sides[side]
        g, _, state = heappop(frontier)
        if g > ours[state]:
            continue
        while not context.counters.may_expand(state):
            yield None
        beyond = (behind if side == FORWARD else ahead)[0][0]
        for child, cost in expand(state):
            child_g = g + cost
            if meeting and child_g + beyond >= best and child not in theirs:
                continue
            if child_g < ours.get(child, inf):
                ours[child] = child_g
                parents[child] = state
                heappush(frontier, (child_g, next(order), child))
                if child in theirs and child_g + theirs[child] < best:
                    best = child_g + theirs[child]
                    meeting = [child]
                    if trace:
                        trace.defer("meet", child, child_g)
    if not meeting:
        require_no_overflow(max(max(side.values()) for side in costs))
    return meeting
