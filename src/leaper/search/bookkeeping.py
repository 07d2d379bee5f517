"""What the algorithms leave to others: counting, checking a user's moves, and tracing.

The functions from `by_depth` on give a trace the waiting states, in the order in which a search
would take them. Each is lazy, since an event lists only the first few.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import repeat
from math import inf
from operator import itemgetter
from typing import Any, TypeVar

from leaper.model.numbers import exact_cost
from leaper.model.trace import Trace
from leaper.runtime.context import Context
from leaper.runtime.sides import FORWARD
from leaper.search.space import ZERO, PlainHeuristic, S, Space

T = TypeVar("T")


def expander(
    space: Space[S],
    context: Context,
    costs: Mapping[S, float],
    side: int = FORWARD,
    keeps: Callable[[S, float], bool] | None = None,
) -> Callable[[S], Iterable[tuple[S, float]]]:
    """A function like `space.edges`, which also counts the successors and traces the expansion.

    `costs` has each state's g. The user's function is called as it was written and its costs are
    tested here, which is quicker than the checks of `space.moves`. Those explain any error.

    For a trace, `keeps(child, g)` says whether a successor joins the search tree. By default it
    does if no way to it in `costs` is as cheap.
    """
    counters = context.counters
    moves = _unchecked(space, side)
    ones = repeat(1)
    source = "edges" if side == FORWARD else "predecessors"

    def at_cost_1(state: S) -> Iterable[tuple[S, float]]:
        try:
            children = tuple(moves(state))
        except (TypeError, ValueError):
            list(space.moves[side](state))
            raise
        counters.generated += len(children)
        return zip(children, ones)  # noqa: B905

    def with_costs(state: S) -> Iterable[tuple[S, float]]:
        try:
            edges = tuple(moves(state))
            for _, cost in edges:
                if not ((type(cost) is int and cost >= 0) or (type(cost) is float and cost >= 0.0)):
                    edges = tuple([(child, exact_cost(c, source, state)) for child, c in edges])
                    break
        except (TypeError, ValueError):
            list(space.moves[side](state))
            raise
        counters.generated += len(edges)
        return edges

    expand = with_costs if space.weighted else at_cost_1
    if not (trace := counters.trace):
        return expand

    def traced(state: S) -> Iterator[tuple[S, float]]:
        g = costs[state]
        for child, cost in expand(state):
            if keeps(child, g + cost) if keeps else g + cost < costs.get(child, inf):
                trace.generate(child, cost)
            yield child, cost
        trace.add("expand", state, g, side)  # By now its children are in the frontier.

    return traced


def traced_neighbors(
    neighbors: Callable[[S], Iterable[S]], reached: Container[S], trace: Trace | None
) -> Callable[[S], Iterable[S]]:
    """`neighbors`, which also tells a trace of each child that has not been reached."""
    if not trace:
        return neighbors

    def traced(state: S) -> Iterator[S]:
        for child in neighbors(state):
            if child not in reached:
                trace.generate(child, 1)
            yield child

    return traced


@contextmanager
def quick_neighbors(
    space: Space[S], expanding: Callable[[], S]
) -> Iterator[Callable[[S], Iterable[S]]]:
    """The user's `neighbors` as it was written, for a loop that checking would slow by a tenth.

    If the block fails, the checked function explains why at the state that it was `expanding`.
    """
    neighbors = _unchecked(space, FORWARD)
    try:
        yield neighbors
    except (TypeError, ValueError):
        list(space.moves[FORWARD](expanding()))
        raise


def _unchecked(space: Space[S], side: int) -> Callable[[S], Iterable[Any]]:
    """A side's moves without their checks, which are made once at the start."""
    if space.unchecked and side == FORWARD and not space.is_goal(space.start):
        list(space.moves[FORWARD](space.start))
    return (space.unchecked or space.moves)[side]


def tracing(
    context: Context,
    frontier: Callable[[int], Iterable[S]],
    *heuristics: PlainHeuristic[S],
    stack: bool = False,
) -> Trace | None:
    """The search's trace, if it has one, which is told of each side's frontier and heuristic.

    `stack` says that the search is depth first. A weighted search has given its true heuristic.
    """
    if trace := context.counters.trace:
        trace.waiting = frontier
        trace.stack = stack
        trace.estimates = trace.estimates or [each.of for each in heuristics if each is not ZERO]
    return trace


def by_depth(layer: Sequence[S], taken: int, next_layer: Iterable[S]) -> Iterator[S]:
    """Breadth-first search: the rest of one layer, and then the next layer."""
    yield from map(layer.__getitem__, range(taken, len(layer)))
    yield from next_layer


def by_g(heap: Sequence[tuple[float, int, S]], costs: Mapping[S, float]) -> Iterator[S]:
    """One side of a bidirectional search with costs."""
    return (state for g, _, state in ascending(heap) if g <= costs[state])


def by_priority(heap: Sequence[tuple[float, int, int, S]], costs: Mapping[S, float]) -> Iterator[S]:
    """One side of bidirectional A*."""
    return (state for _, minus_g, _, state in ascending(heap) if -minus_g <= costs[state])


def in_beam(
    layer: Iterable[tuple[float, float, S]],
    candidates: Iterable[tuple[float, float, float, S, S]],
    costs: Mapping[S, float],
) -> Iterator[S]:
    """Beam search: the rest of one layer, and then the candidates for the next."""
    yield from (state for _, _, state in layer)
    yield from (state for state, _ in left_out(candidates, costs))


def left_out(
    candidates: Iterable[tuple[float, float, float, S, S]], costs: Mapping[S, float]
) -> Iterator[tuple[S, float]]:
    """A beam's candidates that are in no layer, best first, each state once with its g."""
    seen = set()
    for _, g, _, state, _ in sorted(candidates, key=itemgetter(0)):
        if g < costs.get(state, inf) and state not in seen:
            seen.add(state)
            yield state, g


def ascending(heap: Sequence[T]) -> Iterator[T]:
    """A heap's items from the least, without changing or copying it."""
    tops = [(heap[0], 0)] if heap else []
    while tops:
        item, index = heappop(tops)
        yield item
        for child in range(2 * index + 1, min(2 * index + 3, len(heap))):
            heappush(tops, (heap[child], child))
