"""A* from both ends, in sorted layers. `leaper.search.bidirectional_astar` has the idea.

In place of two queues there are passes. A pass for some cost gives each side a *reach*, the
highest priority that it expands. On a solution within that cost, a state's two priorities add up
to at most twice the cost, and each only rises away from its own end. So if the reaches add up to
one less, the first state past one side's reach is within the other's. The smaller side is stored,
and the larger streams past it, two layers at a time.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.layered.bloom import NO_FILTER
from leaper.kernels.algorithms.layered.expansion import ChildBounds, LayerExpander
from leaper.kernels.algorithms.layered.layers import common
from leaper.kernels.algorithms.layered.problem import BidirectionalProblem
from leaper.kernels.algorithms.layered.search import LayeredSearch, path_along
from leaper.kernels.algorithms.layered.thresholds import Thresholds
from leaper.kernels.plumbing.bits import Array
from leaper.runtime.context import Context, Steps
from leaper.spaces.space import BACKWARD


class Meeting(NamedTuple):
    """A solution leaves the streaming side from `last`, at `depth`, and goes on to `next`.

    `next` is in the stored side or, if `mirrored`, its mirror image is in the streaming one.
    """

    cost: int
    depth: int
    last: Array
    next: Array
    mirrored: bool = False


def bidirectional_astar(
    course: BidirectionalProblem, context: Context, h: int
) -> Steps[list[Any] | None]:
    """A cheapest path from a start that is not a goal. `h` is the start's estimate."""
    bounds, parity = context.bounds, course.space.parity
    step, mirror = 1 if parity is None else 2, course.mirror is not None
    lower, reaches = max(h, 1), Thresholds(alike=mirror)
    with closing(LayerExpander(course, context)) as expander:
        while True:
            lower = max(lower, int(bounds.lower))
            lower += 0 if parity is None else (lower - parity) % 2
            yield lower
            cost = int(min(lower + step * reaches.skipped, bounds.upper - step, bounds.max_cost))
            reach, stored = yield from _smaller_side(expander, reaches, cost)
            stream = LayeredSearch(
                expander, 1 - stored.side, course.ends(1 - stored.side), keeps=False
            )
            meeting = yield from _meet(stream, reach, stored, range(lower, cost + 1), mirror)
            stream.release()
            if meeting:
                return path_along(expander, (yield from _chain(meeting, stored, reach)))
            if not stored.cut or not (stream.cut or mirror):
                return None
            stored.release()
            reaches.note(stream.side, reach, stream.size)
            reaches.note_pass(stream.size + stored.size)
            lower = cost + 1


def _smaller_side(
    expander: LayerExpander, reaches: Thresholds, cost: int
) -> Steps[tuple[int, LayeredSearch]]:
    """The other side's reach, and the side to store. Its size may show a better split, once."""
    for last_try in (False, True):
        split = reaches.split(cost)
        stored = yield from _stored(expander, 1 - split.side, split.stored_reach, cost)
        reaches.note(stored.side, split.stored_reach, stored.size)
        if last_try or reaches.split(cost) == split:
            break
        stored.release()
    return split.reach, stored


def _cone(sweep: LayeredSearch, reach: int, cost: int) -> ChildBounds:
    """The children whose priority is within reach, and that may lie on a path within the cost."""
    g = sweep.depth + 1
    return ChildBounds(sweep.side, most_ahead=cost - g, most_lead=reach - 2 * g)


def _stored(expander: LayerExpander, side: int, reach: int, cost: int) -> Steps[LayeredSearch]:
    """One side, whole."""
    sweep = LayeredSearch(expander, side, expander.course.ends(side))
    while sweep.layers[-1]:
        yield from sweep.advance(_cone(sweep, reach, cost), NO_FILTER)
    return sweep


def _meet(
    stream: LayeredSearch, reach: int, stored: LayeredSearch, costs: range, mirror: bool = False
) -> Steps[Meeting | None]:
    """The cheapest meeting at one of these costs.

    With a mirror, the stream is the other side's too, so it need only come halfway.
    """
    expander, best, whole = stream.expander, None, None
    if len(costs) > 1:
        whole = yield from expander.sieve([part for layer in stored.layers for part in layer])
    while costs and stream.layers[-1] and not (mirror and 2 * stream.depth >= costs[-1]):
        g = stream.depth + 1
        sieve = (yield from expander.sieve(stored.at(costs[0] - g))) if whole is None else whole
        suspects = yield from stream.advance(_cone(stream, reach, costs[-1]), sieve)
        for cost in costs if len(suspects) or mirror else ():
            met = common(stored.at(cost - g), suspects)[:1]
            if halfway := mirror and not len(met) and 0 <= 2 * g - cost <= 1:
                met = yield from _mirrored(stream, cost - g)
            if len(met):
                best = Meeting(cost, g - 1, stream.parent(met, g), met, halfway)
                costs = range(costs[0], cost)
                break
    return best


def _mirrored(stream: LayeredSearch, depth: int) -> Steps[Array]:
    """A class of the last layer whose mirror image is at `depth`, or none."""
    course, met = stream.expander.course, np.zeros(0)
    for part in stream.at(depth):
        if len(met := common(stream.layers[-1], np.sort(course.mirrored(part)))[:1]):
            break
        yield None
    return met


def _chain(meeting: Meeting, stored: LayeredSearch, reach: int) -> Steps[Sequence[Array]]:
    """The classes on a solution, from the start to the goal."""
    course, rest = stored.expander.course, meeting.cost - meeting.depth - 1
    far = [] if meeting.mirrored else stored.way_back(meeting.next, rest)
    stored.release()
    retrace = partial(_retrace, stored.expander, 1 - stored.side, reach, meeting.cost)
    if meeting.mirrored:
        far = list(map(course.mirrored, (yield from retrace(course.mirrored(meeting.next), rest))))
    near = yield from retrace(meeting.last, meeting.depth)
    return near[::-1] + far if stored.side == BACKWARD else far[::-1] + near


def _retrace(
    expander: LayerExpander, side: int, reach: int, cost: int, key: Array, depth: int
) -> Steps[list[Array]]:
    """The classes from one that streamed past at `depth` back to its side's end.

    It is one more pass, to that class. A side with a little less reach is far smaller, and leaves
    little to do from the class.
    """
    if not depth:
        return [key]
    inner = yield from _stored(expander, side, reach - 2, cost)
    back = LayeredSearch(expander, 1 - side, key)
    meeting = yield from _meet(back, 2 * depth + 1 - reach, inner, range(depth, depth + 1))
    assert meeting
    chain = back.way_back(meeting.next, meeting.depth + 1)[::-1]
    chain += inner.way_back(meeting.next, depth - meeting.depth - 1)[1:]
    inner.release()
    back.release()
    return chain
