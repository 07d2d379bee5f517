"""For traces: each algorithm's waiting states, in the order in which it would take them.

No search depends on this file. Each order is lazy, since an event lists only the first few states.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from typing import Any

from leaper.model.trace import Trace
from leaper.runtime.context import Context
from leaper.search.space import ZERO, PlainHeuristic, State

Costs = Mapping[State, float]
"""The cheapest known g of each state. A waiting node with a larger g is outdated, and skipped."""


def tracing(
    context: Context, frontier: Callable[[int], Iterable[State]], *heuristics: PlainHeuristic
) -> Trace | None:
    """The search's trace, if it has one, which is told of each side's frontier and heuristic."""
    if trace := context.counters.trace:
        trace.waiting = frontier
        trace.estimates = [each.of for each in heuristics if each is not ZERO]
    return trace


def by_depth(layer: Sequence[State], taken: int, next_layer: Iterable[State]) -> Iterator[State]:
    """Breadth-first search: the rest of one layer, and then the next layer."""
    yield from map(layer.__getitem__, range(taken, len(layer)))
    yield from next_layer


def by_g(heap: Sequence[tuple[float, int, State]], costs: Costs) -> Iterator[State]:
    """One side of a bidirectional search with costs."""
    return (state for g, _, state in _ascending(heap) if g <= costs[state])


def by_f(
    nodes: Mapping[float, list[Any]], values: Sequence[float], costs: Costs, sorted_up_to: float
) -> Iterator[State]:
    """A*, which takes the `nodes` of each f from the end, after sorting them once by g."""
    for f in _ascending(values):
        if f < inf:
            tied = nodes[f] if f <= sorted_up_to else sorted(nodes[f], key=itemgetter(0))
            yield from (state for g, state, _ in reversed(tied) if g <= costs[state])


def by_priority(heap: Sequence[tuple[float, int, int, State]], costs: Costs) -> Iterator[State]:
    """One side of bidirectional A*."""
    return (state for _, minus_g, _, state in _ascending(heap) if -minus_g <= costs[state])


def in_beam(layer: Iterable[Any], candidates: Iterable[Any], costs: Costs) -> Iterator[State]:
    """Beam search: the rest of one layer, and then the candidates for the next."""
    yield from (state for _, _, state in layer)
    yield from (state for state, _ in left_out(candidates, costs))


def left_out(candidates: Iterable[Any], costs: Costs) -> Iterator[tuple[State, float]]:
    """A beam's candidates that are in no layer, best first, each state once with its g."""
    seen = set()
    for _, g, _, state, _ in sorted(candidates, key=itemgetter(0)):
        if g < costs.get(state, inf) and state not in seen:
            seen.add(state)
            yield state, g


def _ascending(heap: Sequence[Any]) -> Iterator[Any]:
    """A heap's items from the least, without changing or copying it."""
    tops = [(heap[0], 0)] if heap else []
    while tops:
        item, index = heappop(tops)
        yield item
        for child in range(2 * index + 1, min(2 * index + 3, len(heap))):
            heappush(tops, (heap[child], child))
