"""Breadth-first search in sorted layers: to a goal, from both ends, or to count every state.

These do the work of `leaper.kernels.bfs` where its hash table would not fit in memory.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelSpace
from leaper.jit.zero import ZeroHeuristic
from leaper.kernels.bfs import are_goals, compile_goal_test
from leaper.layers.jobs import ThreadProblem
from leaper.layers.keys import arrays, as_words
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.saving import SavedSearch, run_layered
from leaper.layers.search import LayeredSearch, path_along
from leaper.layers.step import ChildBounds
from leaper.layers.store import Layer
from leaper.limits import MAX_FARTHEST
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD

MakeSpace = Callable[[], KernelSpace]
"""Builds the space again, in any thread or process."""

Counted = Callable[[Array], Array]
"""Those rows of states that a census counts."""

_NAMES = "forward", "backward"


def bfs(space: KernelSpace, context: Context, make: MakeSpace) -> Steps[list[Any] | None]:
    """A path of fewest moves from a start that is not a goal."""
    return _run("bfs", _to_goal, space, context, make)


def bidirectional(space: KernelSpace, context: Context, make: MakeSpace) -> Steps[list[Any] | None]:
    """A path of fewest moves from a start that is not a goal, found from both ends."""
    return _run("bidirectional", _to_meeting, space, context, make)


def census(
    space: KernelSpace,
    context: Context,
    side: int,
    counted: Counted | None,
    make: MakeSpace,
    reachable: bool = False,
) -> Iterator[tuple[int, list[Any]]]:
    """The number of states at each distance from one end, with a few as users see them.

    With `reachable`, the distances are from the goals, and of the states that the start leads to.
    """
    found: list[tuple[int, list[list[int]]]] = []
    search = partial(_count, side, reachable, counted, found)
    given = 0
    with closing(_run("census", search, space, context, make)) as steps:
        for report in steps:
            if report is None:
                context.proceed()
            for size, some in found[given:]:
                given += 1
                yield size, [space.show(np.array(words, np.int64)) for words in some]


def _run(
    name: str,
    search: Callable[[SavedSearch], Steps[list[Any] | None]],
    space: KernelSpace,
    context: Context,
    make: MakeSpace,
) -> Steps[list[Any] | None]:
    # Only a user's compiled functions have to be built again. Other rules are arrays.
    make_problem = partial(_made, make) if space.calls_functions else None
    return run_layered(name, search, _blind(space), context, make_problem)


def _to_goal(saved: SavedSearch) -> Steps[list[Any] | None]:
    engine = saved.engine
    search = saved.begin(_NAMES[FORWARD], FORWARD)
    compile_goal_test(engine.problem.space, engine.context)
    while search.last:
        yield search.depth + 1
        yield from search.advance(ChildBounds(FORWARD))
        if len(goal := (yield from engine.find(search.last, _goals_among))):
            return path_along(engine, (yield from search.way_back(goal, search.depth))[::-1])
        yield from saved.save(search)
    return None


def _to_meeting(saved: SavedSearch) -> Steps[list[Any] | None]:
    engine = saved.engine
    forward, backward = sides = [saved.begin(_NAMES[side], side) for side in (FORWARD, BACKWARD)]
    while forward.last and backward.last:
        yield forward.depth + backward.depth + 1
        search = min(sides, key=lambda each: each.last.size)
        yield from search.advance(ChildBounds(search.side))
        smaller, larger = sorted([forward.last, backward.last], key=len)
        if len(met := (yield from engine.least_common(smaller.parts, larger))):
            to_start = yield from forward.way_back(met, forward.depth)
            to_goal = yield from backward.way_back(met, backward.depth)
            return path_along(engine, to_start[::-1] + to_goal[1:])
        yield from saved.save(search)
    return None


def _count(
    side: int, reachable: bool, counted: Counted | None, found: list[Any], saved: SavedSearch
) -> Steps[None]:
    """Add each layer's size and first states to `found`, and yield its depth once it is saved."""
    found += saved.notes.get("layers", [])[len(found) :]
    saved.notes["layers"] = found
    yield len(found)
    if saved.notes.get("complete"):
        return
    yield None
    if reachable:
        search = yield from _from_reachable_goals(saved)
    else:
        search = saved.begin(_NAMES[side], side, keeps=False)
    while search.last:
        if search.depth == len(found):
            found.append((yield from _summary(search.last, counted, saved.engine.problem.width)))
        yield from saved.save(search)
        yield search.depth
        yield from search.advance(ChildBounds(search.side))
    saved.notes["complete"] = True
    saved.save_notes()


def _from_reachable_goals(saved: SavedSearch) -> Steps[LayeredSearch]:
    """List all that the start leads to, and begin a search backwards from the goals among them."""
    engine = saved.engine
    forward = saved.begin(_NAMES[FORWARD], FORWARD)
    while forward.last:
        yield from forward.advance(ChildBounds(FORWARD))
        yield from saved.save(forward)
    if not (backward := saved.restore(_NAMES[BACKWARD], BACKWARD, keeps=False)):
        compile_goal_test(engine.problem.space, engine.context)
        goals = []
        for layer in forward.layers:
            goals += yield from engine.apply(layer, _goals_among)
        backward = LayeredSearch(engine, BACKWARD, None, keeps=False, name=_NAMES[BACKWARD])
        yield from backward.add(goals)
    if engine.problem.space.reversible:  # No move backwards leaves those states.
        forward.release()
    backward.within = forward.layers
    return backward


def _summary(layer: Layer, counted: Counted | None, width: int) -> Steps[tuple[int, list[Any]]]:
    """How many of a layer's states count, and the words of the first few."""
    size = 0
    some: list[list[int]] = []
    for i, keys in enumerate(arrays(layer.parts)):
        if i:
            yield None
        rows = as_words(keys).reshape(-1, width)
        rows = counted(rows) if counted else rows
        size += len(rows)
        some += rows[: MAX_FARTHEST - len(some)].tolist()
        if not counted and len(some) == MAX_FARTHEST:
            return layer.size, some
    return size, some


def _blind(space: KernelSpace) -> BidirectionalProblem:
    return BidirectionalProblem(space, (ZeroHeuristic(), ZeroHeuristic()))


def _made(make: MakeSpace) -> BidirectionalProblem:
    return _blind(make())


def _goals_among(per_thread: ThreadProblem, keys: Array) -> Array:
    space = per_thread.problem.space
    if space.check_room:  # Another thread may have lacked room for moves, but this test needs none.
        space = space._replace(check=lambda: None)
    goals: Array = keys[are_goals(space, as_words(keys))]
    return goals
