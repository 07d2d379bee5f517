"""A* from both ends, in sorted layers. `leaper.search.bidirectional_astar` is the one with heaps.

A side reaches a state in `g` moves. With `ahead` its estimate to the far end and `behind` that to
the side's own end, the state's *priority* is `2 * g + ahead - behind`. It never falls along a
path from that end, and a state's two priorities add up to twice the cost of the path through it.

In place of two heaps there are *passes*, each of which rules out a cost or finds a solution. A pass
gives each side a *threshold*, the highest priority that it keeps, and the two thresholds add up to
`2 * cost - 1`. So on a solution within that cost, the first state that is past one side's threshold
is within the other's. The smaller side is *stored* whole. The larger is *streamed*: it keeps two
layers at a time, and looks in the stored side for each child that is past its threshold.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.layers.jobs import ThreadProblem
from leaper.layers.keys import as_keys, as_words
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.saving import SavedSearch, run_layered
from leaper.layers.search import LayeredSearch, path_along
from leaper.layers.step import ChildBounds
from leaper.layers.thresholds import Split, Thresholds
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD

_ENDS = "start", "goal"


class Meeting(NamedTuple):
    """A solution leaves the streamed side from `last`, at `depth`, and goes on to `next`.

    `next` is in the stored side or, if `mirrored`, its mirror image is in the streamed one. Both
    are lists of words, so that a checkpoint can hold them.
    """

    cost: int
    depth: int
    last: list[int]
    next: list[int]
    mirrored: bool


def bidirectional_astar(
    problem: BidirectionalProblem, context: Context, h: int
) -> Steps[list[Any] | None]:
    """A cheapest path from a start that is not a goal. `h` is the start's estimate."""
    return run_layered("bidirectional-astar", partial(_passes, h), problem, context)


def _passes(h: int, saved: SavedSearch) -> Steps[list[Any] | None]:
    engine = saved.engine
    problem, bounds = engine.problem, engine.context.bounds
    parity = problem.space.parity
    step = 1 if parity is None else 2
    mirror = problem.mirror is not None
    thresholds = Thresholds(alike=mirror)
    lower = max(h, 1)
    while True:
        lower = max(lower, int(bounds.lower))
        lower += 0 if parity is None else (lower - parity) % 2
        try:
            yield lower
        finally:  # The bound is now in the checkpoint, so the last pass's layers can go.
            if saved.notes.get("cost", lower) < lower:
                saved.clear()
        most = min(bounds.upper - step, bounds.max_cost)
        if lower <= saved.notes.get("cost", 0) <= most:
            cost = saved.notes["cost"]
            split = Split(*saved.notes["split"])
            stored = yield from _stored_side(saved, split, cost)
        else:
            cost = int(min(lower + step * thresholds.skipped, most))
            split, stored = yield from _smaller_side(saved, thresholds, cost)
        streamed = saved.begin("streamed", split.side, keeps=False)
        known = Meeting(*saved.notes["meeting"]) if saved.notes.get("meeting") else None
        costs = range(lower, known.cost if known else cost + 1)
        meeting = yield from _meet(saved, streamed, split.threshold, stored, costs, mirror)
        meeting = meeting or known
        streamed.release()
        if meeting:
            return path_along(engine, (yield from _chain(meeting, stored, split.threshold, saved)))
        if not stored.pruned_any or not (streamed.pruned_any or mirror):
            return None
        stored.release()
        thresholds.note(streamed.side, split.threshold, streamed.size)
        thresholds.note_pass(streamed.size + stored.size)
        _record_pass(engine.context, cost, split, stored, streamed)
        lower = cost + 1


def _smaller_side(
    saved: SavedSearch, thresholds: Thresholds, cost: int
) -> Steps[tuple[Split, LayeredSearch]]:
    """The two thresholds, and the stored side. Its size may show a better split, once."""
    for last_try in (False, True):
        split = thresholds.split(cost)
        saved.clear()
        saved.notes.update(cost=cost, split=split)
        stored = yield from _stored_side(saved, split, cost)
        thresholds.note(stored.side, split.stored_threshold, stored.size)
        if last_try or thresholds.split(cost) == split:
            break
        stored.release()
    return split, stored


def _stored_side(saved: SavedSearch, split: Split, cost: int) -> Steps[LayeredSearch]:
    search = saved.begin("stored", 1 - split.side)
    while search.last:
        yield from search.advance(_bounds(search, split.stored_threshold, cost))
        yield from saved.save(search)
    return search


def _bounds(search: LayeredSearch, threshold: int, cost: int) -> ChildBounds:
    """The children whose priority is within a threshold, and whose path may be within a cost."""
    g = search.depth + 1
    return ChildBounds(search.side, most_ahead=cost - g, most_lead=threshold - 2 * g)


def _meet(
    saved: SavedSearch,
    streamed: LayeredSearch,
    threshold: int,
    stored: LayeredSearch,
    costs: range,
    mirror: bool = False,
) -> Steps[Meeting | None]:
    """The cheapest meeting at one of these costs.

    With a mirror, the streamed side stands for the other too, so it need only come halfway.
    """
    engine = streamed.engine
    best = None
    while costs and streamed.last and not (mirror and 2 * streamed.depth >= costs[-1]):
        g = streamed.depth + 1
        may_meet = any(stored.at(cost - g) for cost in costs)
        bounds = _bounds(streamed, threshold, costs[-1])._replace(lists_beyond=may_meet)
        beyond = yield from streamed.advance(bounds)
        for cost in costs:
            # A solution may reach the far end without ever passing the threshold.
            candidates = [*beyond, *streamed.last.parts] if cost == g else beyond
            met = yield from engine.least_common(candidates, stored.at(cost - g))
            if halfway := mirror and not len(met) and 0 <= 2 * g - cost <= 1:
                images = yield from engine.apply(streamed.at(cost - g), _mirrored)
                met = yield from engine.least_common(images, streamed.last)
            if len(met):
                last = yield from streamed.parent(met, g)
                words = as_words(last).tolist(), as_words(met).tolist()
                best = Meeting(cost, g - 1, *words, halfway)
                costs = range(costs[0], cost)
                if streamed.name:
                    saved.notes["meeting"] = best
                break
        yield from saved.save(streamed)
    return best


def _mirrored(per_thread: ThreadProblem, keys: Array) -> Array:
    return per_thread.problem.mirrored(keys)


def _chain(
    meeting: Meeting, stored: LayeredSearch, threshold: int, saved: SavedSearch
) -> Steps[Sequence[Array]]:
    """The classes on a solution, from the start to the goal."""
    engine = stored.engine
    rest = meeting.cost - meeting.depth - 1
    last, following = _key(meeting.last), _key(meeting.next)
    far = [] if meeting.mirrored else (yield from stored.way_back(following, rest))
    stored.release()
    retrace = partial(_retrace, saved, 1 - stored.side, threshold, meeting.cost)
    if meeting.mirrored:
        mirrored = engine.problem.mirrored
        far = list(map(mirrored, (yield from retrace(mirrored(following), rest))))
    near = yield from retrace(last, meeting.depth)
    return near[::-1] + far if stored.side == BACKWARD else far[::-1] + near


def _retrace(
    saved: SavedSearch, side: int, threshold: int, cost: int, key: Array, depth: int
) -> Steps[list[Array]]:
    """The classes from one that the streamed side had at `depth` back to that side's end.

    The streamed layers were discarded, so this searches again: one more pass, from that end to
    the class, whose cost is `depth`. Its thresholds must add up to `2 * depth - 1`. The end's side
    gets 2 less than before, since priorities rise in twos, and that makes it far smaller. The
    search back from the class then has to cover only the states that had the highest priority.
    Nothing of it is saved.
    """
    if not depth:
        return [key]
    engine = saved.engine
    inner = LayeredSearch(engine, side, engine.problem.ends(side))
    inner_threshold = threshold - 2
    while inner.last and inner.depth < depth:
        saved.delete_unused()
        yield from inner.advance(_bounds(inner, inner_threshold, cost))
    back = LayeredSearch(engine, 1 - side, key)
    costs = range(depth, depth + 1)
    meeting = yield from _meet(saved, back, 2 * depth - 1 - inner_threshold, inner, costs)
    assert meeting
    chain = (yield from back.way_back(_key(meeting.next), meeting.depth + 1))[::-1]
    chain += (yield from inner.way_back(_key(meeting.next), depth - meeting.depth - 1))[1:]
    inner.release()
    back.release()
    return chain


def _key(words: list[int]) -> Array:
    return as_keys(np.array(words, np.int64), len(words))


def _record_pass(
    context: Context, cost: int, split: Split, stored: LayeredSearch, streamed: LayeredSearch
) -> None:
    """Put the counts of a pass that ruled out a cost in the checkpoint, for others to check."""
    if checkpoint := context.saved_layers:
        sides = {
            name: {"from": _ENDS[search.side], "threshold": threshold, "counts": search.counts}
            for name, search, threshold in (
                ("stored", stored, split.stored_threshold),
                ("streamed", streamed, split.threshold),
            )
        }
        checkpoint.passes.append({"cost": cost} | sides)
