"""Beam search for a crowded board, in sorted layers and on every core."""

from contextlib import closing
from math import inf
from typing import Any

import numpy as np

from leaper.kernels.algorithms.layered.bloom import NO_FILTER
from leaper.kernels.algorithms.layered.expansion import ANY, ChildBounds, Children, LayerExpander
from leaper.kernels.algorithms.layered.layers import common
from leaper.kernels.algorithms.layered.problem import BidirectionalProblem
from leaper.kernels.algorithms.layered.search import LayeredSearch, path_along
from leaper.kernels.algorithms.layered.sums import Sums
from leaper.kernels.heuristics.ties import UNIT
from leaper.kernels.plumbing.bits import Array
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.widths import patience, widths
from leaper.spaces.space import BACKWARD, FORWARD

_FIRST_WIDTH = 300
"""Narrower beams spend their time in Python."""

_SAMPLE = 4000
"""About how many children's ranks decide which are kept."""

_NOISE_BITS, _SCRAMBLE = 8, np.uint64(0x9E3779B97F4A7C15)


def layered_beam(
    course: BidirectionalProblem, context: Context, h: int, ties: Sums
) -> Steps[list[Any] | None]:
    """Ever cheaper solutions, and in the end the proof that none is cheaper than the last."""
    yield h
    with closing(LayerExpander(course, context)) as expander:
        for width in widths(first=int(min(_FIRST_WIDTH, 1 + context.counters.limit / 2000))):
            sweep = LayeredSearch(expander, FORWARD, course.ends(FORWARD))
            if (yield from _descend(sweep, width, ties)):
                yield _most_cost(context.bounds) + 1 if sweep.cut else inf
            sweep.release()
    return None


def _descend(sweep: LayeredSearch, width: int, ties: Sums) -> Steps[bool]:
    """Yield the solution that a beam this wide finds, if any. Return whether it dropped nothing."""
    expander, course, bounds = sweep.expander, sweep.expander.course, sweep.expander.context.bounds
    goal, whole, nearest, stalled = course.ends(BACKWARD), True, inf, 0

    def rank(children: Children) -> Children:
        sweep.cut |= len(children.inside) < children.generated
        keys = course.classes(children.inside).copy()
        return children._replace(inside=keys, aheads=_ranks(keys, children.aheads, ties))

    while sweep.layers[-1] and stalled <= patience(width):
        cone = ChildBounds(FORWARD, most_ahead=_most_cost(bounds) - sweep.depth - 1, most_lead=ANY)
        batches = yield from expander.expand(sweep.layers[-1], cone, NO_FILTER, rank)
        ranks = np.concatenate([batch.aheads for batch in batches])
        worst, least = _threshold(ranks, width), ranks.min(initial=ANY) >> _NOISE_BITS
        whole &= worst == ANY
        nearest, stalled = min(nearest, least), 0 if whole or least < nearest else stalled + 1
        yield from sweep.add([np.sort(b.inside.compress(b.aheads <= worst)) for b in batches])
        if not least and len(common(sweep.layers[-1], goal)):
            yield Found(sweep.depth, path_along(expander, sweep.way_back(goal, sweep.depth)[::-1]))
            break
    return whole


def _most_cost(bounds: Bounds) -> int:
    """The dearest solution that is still worth finding."""
    return int(min(bounds.upper - 1, bounds.max_cost, ANY))


def _ranks(keys: Array, estimates: Array, ties: Sums) -> Array:
    """Lower is better. Noise from the state settles what is left, so that a beam stays varied."""
    noise = (keys.view(np.uint64) * _SCRAMBLE >> 64 - _NOISE_BITS).astype(np.int32)
    ranks: Array = (UNIT * estimates + ties.of(keys, 1).astype(np.int32)) << _NOISE_BITS | noise
    return ranks


def _threshold(ranks: Array, width: int) -> int:
    """The rank within which about `width` children are, or `ANY` if there are no more."""
    if len(ranks) <= width:
        return ANY
    stride = 1 + width // _SAMPLE
    return int(np.partition(ranks[::stride], width // stride - 1)[width // stride - 1])
