"""Weighted A* and weighted IDA*, which trust the heuristic more than the cost so far."""

from collections.abc import Callable
from contextlib import closing
from copy import copy
from math import ceil, inf

from leaper.model.numbers import ROUNDING
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.search.space import ZERO, PlainHeuristic, S, Space, afresh


def weighted(
    search: Callable[[Space[S], Context, PlainHeuristic[S]], Steps[list[S] | None]],
    weight: float,
    space: Space[S],
    context: Context,
    heuristic: PlainHeuristic[S],
) -> Steps[list[S] | None]:
    """Run A* or IDA* on f = g + weight * h, for a path within `weight` times the cheapest.

    Along a cheapest path, that f never passes `weight` times the path's cost. So each bound that
    the search reaches is true once it is divided by the weight. The last is at least the cost of
    the path that it finds.
    """
    if heuristic is ZERO:  # There is nothing to inflate, so the bounds hold as they are.
        weight = 1
    if trace := context.counters.trace:
        trace.weights = 1, weight
        trace.estimates = [] if heuristic is ZERO else [heuristic.of]
    inflated = ZERO if heuristic is ZERO else afresh(lambda state: weight * heuristic.of(state))
    # As a space with costs, so that the search does not round its f up to a number of moves.
    with_costs = space._replace(moves=[space.edges()], weighted=True, parity=None, unchecked=())
    inner = copy(context)
    with closing(search(space if space.weighted else with_costs, inner, inflated)) as steps:
        while True:
            try:
                f = next(steps)
            except StopIteration as end:
                path: list[S] | None = end.value
                return path
            if f is None or isinstance(f, Found) or f == inf:
                yield f
            else:
                inner.report_above = f
                bound = f if weight == 1 else f / weight
                yield bound if space.weighted else ceil(bound * (1 - ROUNDING))
