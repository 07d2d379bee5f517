"""Bidirectional search: from the start and from the goal, until the two sides meet."""

from heapq import heappop, heappush
from math import inf

from leaper.model.numbers import exact_cost, require_no_overflow
from leaper.runtime.context import Context, Steps
from leaper.spaces.space import BACKWARD, FORWARD, Path, Space, State, path_to


def bidirectional(space: Space, context: Context) -> Steps[Path | None]:
    """A cheapest path. Each side goes about half as deep as `bfs` would."""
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


Reached = tuple[dict[State, State], dict[State, State]]


def _meet_by_layers(space: Space, reached: Reached, context: Context) -> Steps[list[State]]:
    """Grow the smaller side by a whole layer at a time.

    Before a layer the sides hold everything within their depths and share nothing, so the first
    contact is a shortest path. Alternating single nodes would lose that guarantee.
    """
    frontiers, depths, counters = [list(side) for side in reached], [0, 0], context.counters
    while all(frontiers):
        yield sum(depths) + 1
        side = FORWARD if len(frontiers[FORWARD]) <= len(frontiers[BACKWARD]) else BACKWARD
        neighbors, ours, theirs = space.neighbors(side), reached[side], reached[1 - side]
        layer = []
        for state in frontiers[side]:
            while not counters.may_expand(state, depths[side], None, side):
                space.sample(state)
                yield None
            for child in neighbors(state):
                counters.generated += 1
                if child not in ours:
                    ours[child] = state
                    if child in theirs:
                        return [child]
                    layer.append(child)
        frontiers[side] = layer
        depths[side] += 1
    return []


def _meet_by_cost(space: Space, reached: Reached, context: Context) -> Steps[list[State]]:
    """Grow the smaller side by its cheapest node.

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
    best, meeting, counters, generated, cost_type = inf, [], context.counters, 0, int
    with space.explaining(lambda: (state, side)):
        while ahead and behind and (bound := ahead[0][0] + behind[0][0]) < best:
            if bound > context.horizon:
                yield bound
            side = FORWARD if len(ahead) <= len(behind) else BACKWARD
            frontier, edges, ours, theirs, parents = sides[side]
            g, _, state = heappop(frontier)
            if g > ours[state]:
                continue
            while not counters.may_expand(state, g, None, side):
                space.sample(state)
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
                        best, meeting = child_g + theirs[child], [child]
            counters.generated = generated
    if not meeting:
        require_no_overflow(max(max(side.values()) for side in costs))
    return meeting
