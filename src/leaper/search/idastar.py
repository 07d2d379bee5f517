"""Iterative-deepening A*."""

from collections.abc import Iterator
from math import ceil, inf

from leaper.model.meter import Meter
from leaper.search.space import Estimate, Path, Space, State


def idastar(space: Space, meter: Meter, estimate: Estimate) -> Path | None:
    """A cheapest path, provided that the estimate never exceeds the true remaining cost.

    It searches depth first, cuts every node whose f = g + h passes a bound, and starts again with
    the least f that was cut. Only the current path is stored, so it meets states again and again,
    and on a graph with cycles it cannot tell that there is no solution.
    """
    bound = max(0, estimate.of(space.start))
    while bound < inf:
        meter.prove(bound := tighten(bound, space.weighted, space.parity))
        if meter.trace:
            meter.trace.add("bound", None, bound)
        path, bound = _search_within(bound, space, meter, estimate)
        if path:
            return path
    return None


def tighten(bound: float, weighted: bool, parity: int | None) -> float:
    """The least cost from `bound` up that a solution could have."""
    if weighted:
        return bound
    moves = ceil(bound - 1e-9)  # Rounding in a float estimate must not add a move.
    return moves if parity is None else moves + (moves + parity) % 2


def _search_within(
    bound: float, space: Space, meter: Meter, estimate: Estimate
) -> tuple[Path, float]:
    """A path within the bound, or else no path and the least f that was cut."""
    edges, is_goal, after, trace = space.edges(), space.is_goal, estimate.after, meter.trace
    path = [space.start]
    if is_goal(space.start):
        return path, bound
    h = estimate.of(space.start)
    meter.expand(space.start, 0, h)
    # For each state on the path: its g, its h and the moves not yet tried.
    stack: list[tuple[float, float, Iterator[tuple[State, float]]]] = []
    stack.append((0, h, iter(list(edges(space.start)))))
    least_cut, slack = inf, 0 if space.weighted else 1e-9
    while stack:
        state, (g, h, untried) = path[-1], stack[-1]
        # Never undo the last move. With weights, a cheap cycle of any length is ruled out too.
        forbidden = path if space.weighted else path[-2:-1]
        for child, cost in untried:
            if child in forbidden:
                continue
            meter.generated += 1
            child_g, child_h = g + cost, after(h, state, child)
            f = child_g + child_h if child_h > 0 else child_g
            if f - bound > slack:
                least_cut = f if f < least_cut else least_cut
                if trace:
                    trace.add("cut", child, child_g, child_h)
                continue
            path.append(child)
            if len(path) > meter.peak_stored:
                meter.peak_stored = len(path)
            if is_goal(child):
                return path, bound
            meter.expand(child, child_g, child_h)
            stack.append((child_g, child_h, iter(list(edges(child)))))
            break
        else:
            path.pop()
            stack.pop()
    return [], least_cut
