"""Beam search, repeated with a wider beam each time."""

from collections import deque
from math import inf
from operator import itemgetter

from leaper.model.numbers import past_rounding, require_no_overflow
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.widths import patience, widths
from leaper.search.bookkeeping import expander, in_beam, left_out, tracing
from leaper.search.space import PlainHeuristic, S, Space, path_to, total

Node = tuple[float, float, float, S, S]
"""f, g, h, the state and its parent."""


def beam(space: Space[S], context: Context, heuristic: PlainHeuristic[S]) -> Steps[list[S] | None]:
    """Yield cheaper and cheaper solutions, until the lower bound shows that the last is optimal.

    A beam is a breadth-first search that keeps only the most promising nodes of each layer. Any
    solution that it misses passes through a node that it dropped, so the least f that it dropped
    is a lower bound.
    """
    yield max(0, min(map(heuristic.of, space.starts)))
    for width in widths(first=4):
        yield (yield from _one_beam(width, space, context, heuristic))
    return None


def _one_beam(
    width: int, space: Space[S], context: Context, heuristic: PlainHeuristic[S]
) -> Steps[float]:
    """Yield the solutions that a beam of this width finds, and return the least f it dropped.

    A beam that has dropped nodes gives up once it has gone many layers with no better estimate.
    Otherwise it might never end in an infinite space.
    """
    bounds, counters = context.bounds, context.counters
    reached: dict[S, float] = {}  # The cheapest known g.
    parents: dict[S, S] = {}
    expand = expander(space, context, reached)
    candidates: list[Node[S]] = [(max(0, h := heuristic.of(s)), 0, h, s, s) for s in space.starts]
    counters.storing(lambda: len(reached) + len(candidates), overhead=250)
    least_dropped = inf
    best_estimate = inf
    layers_without_progress = 0
    max_cost = past_rounding(bounds.max_cost)
    layer: deque[tuple[float, float, S]] = deque()
    if trace := tracing(context, lambda _: in_beam(layer, candidates, reached), heuristic):
        trace.add("bound", None, bounds.lower)
    while candidates:
        room = 0 if layers_without_progress > patience(width) else width
        for f, g, h, state, parent in sorted(candidates, key=itemgetter(0)):
            if g >= reached.get(state, inf):
                continue
            if len(layer) == room or f >= bounds.upper or f > max_cost:
                least_dropped = min(least_dropped, f)
                break
            reached[state] = g
            parents[state] = parent
            layer.append((g, h, state))
        dropped = list(left_out(candidates, reached)) if trace and not trace.truncated else ()
        counters.update_peak()
        candidates = []
        if least_dropped < inf:
            layers_without_progress += 1
        if trace:
            for state, g in dropped:
                trace.add("cut", state, g)
        while layer:
            g, h, state = layer.popleft()
            if h < best_estimate:
                best_estimate = h
                layers_without_progress = 0
            if g < bounds.upper and space.is_goal(state):
                if trace:
                    trace.add("goal", state, g)
                yield Found(g, path_to(state, parents))
            if total(g, h) >= bounds.upper:
                if trace and not space.is_goal(state):
                    trace.add("cut", state, g)
                continue
            while not counters.may_expand(state):
                yield None
            for child, cost in expand(state):
                if (child_g := g + cost) < reached.get(child, inf):
                    child_h = heuristic.after(h, state, child)
                    candidates.append((total(child_g, child_h), child_g, child_h, child, state))
    if min(least_dropped, bounds.upper) == inf:
        require_no_overflow(max(reached.values(), default=0))
    return least_dropped
