"""Bidirectional search: from the start and from the goal, until the two sides meet."""

from collections import deque
from heapq import heappop, heappush
from math import inf

from leaper.model.numbers import exact_cost, require_no_overflow
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.frontiers import by_g, tracing
from leaper.search.space import Path, Space, State, path_to

Reached = tuple[dict[State, State], dict[State, State]]
"""For each side, the parent of every state that it has reached."""
Meeting = tuple[State, float] | None
"""A state that both sides have reached, and the cost of the solution through it."""


def bidirectional(space: Space, context: Context) -> Steps[Path | None]:
    """Find a cheapest path from both ends, each of which goes about half as deep as `bfs` would."""
    for start in filter(space.is_goal, space.starts):
        if context.counters.trace:
            context.counters.trace.add("goal", start, 0)
        return [start]
    reached = ({start: start for start in space.starts}, {goal: goal for goal in space.goals})
    context.counters.storing(
        lambda: sum(map(len, reached)), overhead=330 if space.weighted else 130
    )
    meet = _meet_by_cost if space.weighted else _meet_by_layers
    meeting = yield from meet(space, reached, context)
    if not meeting:
        return None
    state, cost = meeting
    path = path_to(state, reached[FORWARD]) + path_to(state, reached[BACKWARD])[-2::-1]
    if context.counters.trace:
        context.counters.trace.add("goal", path[-1], cost)
    return path


def _meet_by_layers(space: Space, reached: Reached, context: Context) -> Steps[Meeting]:
    """Search breadth first, each time expanding a whole layer of the smaller frontier.

    Before a layer the sides hold everything within their depths and share nothing, so the first
    contact is a shortest path. Alternating single nodes would lose that guarantee.
    """
    frontiers, depths = [deque(side) for side in reached], [0, 0]
    counters, trace = context.counters, tracing(context, frontiers.__getitem__)
    while all(frontiers):
        yield sum(depths) + 1
        side = FORWARD if len(frontiers[FORWARD]) <= len(frontiers[BACKWARD]) else BACKWARD
        neighbors, ours, theirs = space.neighbors(side), reached[side], reached[1 - side]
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
                        return child, sum(depths) + 1
                    frontier.append(child)
            if trace:
                trace.add("expand", state, depth, side)
        depths[side] += 1
    return None


def _meet_by_cost(space: Space, reached: Reached, context: Context) -> Steps[Meeting]:
    """Run Dijkstra's algorithm from both ends, expanding from the smaller frontier each time.

    With weights the first contact may be a costly one. The best is certain only once the two
    cheapest unexpanded nodes together cost at least as much.
    """
    costs: list[dict[State, float]] = [dict.fromkeys(side, 0) for side in reached]
    # The second item breaks ties, so that states are never compared.
    ahead, behind = ([(g, -i, s) for i, (s, g) in enumerate(side.items())][::-1] for side in costs)
    sides = [
        (frontier, space.unchecked_edges(side), costs[side], costs[1 - side], reached[side])
        for side, frontier in enumerate((ahead, behind))
    ]
    best, meeting, counters, generated, cost_type = inf, None, context.counters, 0, int
    trace = tracing(context, lambda side: by_g(sides[side][0], costs[side]))
    with space.explaining(lambda: (state, side)):
        while ahead and behind and (bound := ahead[0][0] + behind[0][0]) < best:
            if bound > context.report_above:
                yield bound
            side = FORWARD if len(ahead) <= len(behind) else BACKWARD
            frontier, edges, ours, theirs, parents = sides[side]
            g, _, state = heappop(frontier)
            if g > ours[state]:
                continue
            while not counters.may_expand(state):
                yield None
            for child, cost in edges(state):
                generated += 1
                if type(cost) is not cost_type or not cost >= 0:
                    source = "predecessors" if side == BACKWARD else "edges"
                    cost_type = type(cost := exact_cost(cost, source, state))
                if (child_g := g + cost) < ours.get(child, inf):
                    ours[child], parents[child] = child_g, state
                    heappush(frontier, (child_g, generated, child))
                    if child in theirs and child_g + theirs[child] < best:
                        meeting = child, (best := child_g + theirs[child])
                        if trace:
                            trace.defer("meet", child, child_g)
            counters.generated = generated
            if trace:
                trace.add("expand", state, g, side)
    if not meeting:
        require_no_overflow(max(max(side.values()) for side in costs))
    return meeting
