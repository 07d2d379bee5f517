"""The graph of the moves that optimal solutions make, given their cost."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

from leaper.distance.hashed import search_from
from leaper.distance.table import Distance
from leaper.errors import InputError, quote
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Path, Space, State
from leaper.search.traversal import Keep, cheapest_first, layers, same_cost

Graph = dict[State, list[State]]


@dataclass(frozen=True)
class Optimal:
    """The graph of all optimal solutions, which has no dead end.

    `onward(state)` lists, once each, the states that follow it on them; none at a goal. `shown`
    says that the states are already as users see them. `count()` is its number of paths from
    `starts`, and raises if a cycle makes that infinite. Only `free_moves`, of cost 0, can form one.
    """

    starts: list[State]
    onward: Callable[[State], list[State]]
    count: Callable[[], int]
    free_moves: bool = False
    shown: bool = False

    def paths(self) -> Iterator[Path]:
        """Each optimal path, depth first."""
        if self.free_moves:
            self.count()
        path: Path = []
        untried = [iter(self.starts)]
        while untried:
            for state in untried[-1]:
                if children := self.onward(state):
                    path.append(state)
                    untried.append(iter(children))
                    break
                yield [*path, state]
            else:
                untried.pop()
                del path[-1:]

    def first(self) -> Path:
        """The first of the optimal paths that visit no state twice. Free moves may form cycles."""
        reached = set()
        stack = [(start, 0) for start in reversed(self.starts)]
        path: Path = []
        while True:
            state, depth = stack.pop()
            if state not in reached:
                reached.add(state)
                path[depth:] = [state]
                if not (children := self.onward(state)):
                    return path
                stack += [(child, depth + 1) for child in reversed(children)]


def by_distance(space: Space, cost: float, distance: Distance, context: Context) -> Optimal:
    """The moves that take all of their cost off an exact `distance` to the goal. None is free."""
    edges = space.edges()

    @lru_cache(maxsize=2**16)
    def nearer(state: State) -> dict[State, float]:
        """The states that those moves lead to, each with its distance."""
        if not (left := distance(state)):
            return {}
        context.check()
        context.counters.expanded += 1
        children = {}
        for child, step in edges(state):
            rest = distance(child)
            if rest is not None and rest < left and same_cost(rest + step, left):
                children[child] = rest
        if not children:
            raise _not_optimal(cost)
        return children

    def count() -> int:
        # Farthest first, so that all the ways to a state are known before they are passed on.
        ways = {cost: Counter(starts)}
        frontier = [-cost]
        while left := -heappop(frontier):
            layer = ways.pop(left)
            for state, paths in layer.items():
                for child, rest in nearer(state).items():
                    if rest not in ways:
                        ways[rest] = Counter()
                        heappush(frontier, -rest)
                    ways[rest][child] += paths
            context.budget.memory.require(300 * len(layer))
        return ways[0].total()

    starts = [start for start in space.starts if distance(start) == cost]
    if not starts:
        raise _not_optimal(cost)
    return Optimal(starts, lambda state: list(nearer(state)), count)


def by_search(
    space: Space, cost: float, heuristic: Callable[[State], float], context: Context
) -> Optimal:
    """The moves that a search finds, leaving out each state with g + h > `cost`."""
    if space.two_way and not space.weighted:
        return _from_both_ends(space, int(cost), heuristic, context)
    return _from_the_start(space, cost, heuristic, context)


def _from_both_ends(
    space: Space, cost: int, heuristic: Callable[[State], float], context: Context
) -> Optimal:
    """Grow the smaller side a layer at a time until the depths add up to `cost`. Moves cost 1."""
    sides = (
        layers(space.starts, space.neighbors(FORWARD), context, within(cost, heuristic)),
        layers(space.goals, space.neighbors(BACKWARD), context),
    )
    frontiers = [next(each) for each in sides]
    depths = [0, 0]
    g, distance = (dict.fromkeys(frontier, 0) for frontier in frontiers)
    context.counters.storing(
        lambda: len(g) + len(distance) + context.counters.generated, overhead=130
    )
    for _ in range(cost):
        side = FORWARD if len(frontiers[FORWARD]) <= len(frontiers[BACKWARD]) else BACKWARD
        ours, theirs = (g, distance) if side == FORWARD else (distance, g)
        if any(state in theirs for state in frontiers[side]):
            raise _not_optimal(cost)
        frontiers[side] = next(sides[side], [])
        depths[side] += 1
        ours.update(dict.fromkeys(frontiers[side], depths[side]))
    halfway = depths[FORWARD]

    def leads_there(state: State, moves: float) -> bool:
        return g.get(state) == halfway - moves

    met = [state for state in frontiers[FORWARD] if state in distance]
    to_meeting = context.finish(search_from(met, space, BACKWARD, context, halfway, leads_there))
    distance.update((state, cost - g[state]) for state in to_meeting)
    return by_distance(space, cost, distance.get, context)


def _from_the_start(
    space: Space, cost: float, heuristic: Callable[[State], float], context: Context
) -> Optimal:
    """Search cheapest first as far as `cost`, then keep what leads to a goal."""
    edges = space.edges()
    g: dict[State, float] = {}
    parents: Graph = {}
    goals: list[State] = []
    free: list[tuple[State, State]] = []

    def until_a_goal(state: State) -> Sequence[tuple[State, float]]:
        if space.is_goal(state):
            goals.append(state)
            return []
        moves = list(edges(state))
        free.extend((state, child) for child, step in moves if step == 0)
        return moves

    found = cheapest_first(space.starts, until_a_goal, context, within(cost, heuristic))
    for state, distance, before in found:
        g[state], parents[state] = distance, before
    for state, child in free:  # The search may have finished with the child before it met these.
        if child in g and same_cost(g[state], g[child]):
            parents[child].append(state)
    if not goals or not same_cost(g[goals[0]], cost):
        raise _not_optimal(cost)
    onward = _leading_to([goal for goal in goals if same_cost(g[goal], cost)], parents, context)
    starts = [start for start in space.starts if start in onward]
    count = cache(partial(_count_paths, starts, onward, context))
    return Optimal(starts, onward.__getitem__, count, free_moves=bool(free))


def _leading_to(goals: list[State], parents: Graph, context: Context) -> Graph:
    """The children of each state from which `parents` has a way to a goal."""
    back = layers(goals, parents.__getitem__, Context.within(context.budget))
    onward: Graph = {state: [] for layer in back for state in layer}
    for state in onward:
        context.budget.check()
        for parent in dict.fromkeys(parents[state]):
            onward[parent].append(state)
    return onward


def _count_paths(starts: list[State], onward: Graph, context: Context) -> int:
    ways: dict[State, int] = {}
    try:
        for state in TopologicalSorter(onward).static_order():
            context.budget.check()
            ways[state] = sum(ways[child] for child in onward[state]) or 1
    except CycleError as error:
        cycle = f"moves of cost 0 lead from {quote(error.args[1][0])} back to it"
        raise InputError(f"the number of optimal paths is infinite: {cycle}") from None
    return sum(ways[start] for start in starts)


def within(cost: float, heuristic: Callable[[State], float]) -> Keep:
    """The test g + h <= cost, which errs towards keeping a state when floats round."""
    slack = cost / 10**9 if cost < 10**300 else 0
    return lambda state, g: g - cost <= slack and not g + heuristic(state) - cost > slack


def _not_optimal(cost: float) -> InputError:
    return InputError(
        f"the search found cost {quote(cost)}, but counting does not confirm it: the heuristic"
        " overestimates (audit shows where), or reversible or predecessors is wrong"
    )
