"""Breadth-first search in sorted layers: to a goal, from both ends, or to count every state.

These do the work of `leaper.kernels.bfs` where its hash table would not fit in memory.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import Domain, KernelSpace
from leaper.jit.pacing import prepare
from leaper.jit.zero import ZeroHeuristic
from leaper.layers.engine import LayerEngine
from leaper.layers.jobs import MakeProblem, ThreadProblem
from leaper.layers.keys import arrays, as_words
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.saving import SavedSearch, Side, run_layered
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
    return run_layered("bfs", _to_goal, _blind(space), context, _maker(space, make))


def bidirectional(space: KernelSpace, context: Context, make: MakeSpace) -> Steps[list[Any] | None]:
    """A path of fewest moves from a start that is not a goal, found from both ends."""
    return run_layered("bidirectional", _to_meeting, _blind(space), context, _maker(space, make))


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
    begin = _from_reachable_goals if reachable else partial(_from_end, side)
    search = partial(_count, begin, counted, found)
    given = 0
    with closing(
        run_layered("census", search, _blind(space), context, _maker(space, make))
    ) as steps:
        for report in steps:
            if report is None:
                context.proceed()
            for size, some in found[given:]:
                given += 1
                yield size, [space.show(np.array(words, np.int64)) for words in some]


def _to_goal(engine: LayerEngine, saved: SavedSearch) -> Steps[list[Any] | None]:
    search = _begun(engine, saved, FORWARD)
    _compile_goal_test(engine)
    while search.last:
        yield search.depth + 1
        yield from search.advance(ChildBounds(FORWARD))
        if len(goal := (yield from engine.find(search.last, _goals_among))):
            return path_along(engine, (yield from search.way_back(goal, search.depth))[::-1])
        yield from search.save(saved, _NAMES[FORWARD])
    return None


def _to_meeting(engine: LayerEngine, saved: SavedSearch) -> Steps[list[Any] | None]:
    forward, backward = sides = [_begun(engine, saved, side) for side in (FORWARD, BACKWARD)]
    while forward.last and backward.last:
        yield forward.depth + backward.depth + 1
        search = min(sides, key=lambda each: each.last.size)
        yield from search.advance(ChildBounds(search.side))
        smaller, larger = sorted([forward.last, backward.last], key=len)
        if len(met := (yield from engine.least_common(smaller.parts, larger))):
            to_start = yield from forward.way_back(met, forward.depth)
            to_goal = yield from backward.way_back(met, backward.depth)
            return path_along(engine, to_start[::-1] + to_goal[1:])
        yield from search.save(saved, _NAMES[search.side])
    return None


def _count(
    begin: Callable[[LayerEngine, SavedSearch], Steps[LayeredSearch]],
    counted: Counted | None,
    found: list[Any],
    engine: LayerEngine,
    saved: SavedSearch,
) -> Steps[None]:
    """Add each layer's size and first states to `found`, and yield its depth once it is saved."""
    found += saved.notes.get("layers", [])[len(found) :]
    saved.notes["layers"] = found
    yield len(found)
    if saved.notes.get("complete"):
        return
    search = yield from begin(engine, saved)
    while search.last:
        if search.depth == len(found):
            found.append((yield from _summary(search.last, counted, engine.problem.width)))
        yield from search.save(saved, _NAMES[search.side])
        yield search.depth
        yield from search.advance(ChildBounds(search.side))
    saved.notes["complete"] = True
    saved.save_notes()


def _from_end(side: int, engine: LayerEngine, saved: SavedSearch) -> Steps[LayeredSearch]:
    yield None
    return _begun(engine, saved, side, keeps=False)


def _from_reachable_goals(engine: LayerEngine, saved: SavedSearch) -> Steps[LayeredSearch]:
    """List all that the start leads to, and begin a search backwards from the goals among them."""
    forward = _begun(engine, saved, FORWARD)
    while forward.last:
        yield from forward.advance(ChildBounds(FORWARD))
        yield from forward.save(saved, _NAMES[FORWARD])
    if not (begun := saved.restore(_NAMES[BACKWARD])):
        _compile_goal_test(engine)
        runs = []
        for layer in forward.layers:
            runs += yield from engine.apply(layer, _goals_among)
        goals = yield from engine.merge(runs, [])
        begun = Side([goals.size], [goals], pruned_any=False)
    backward = LayeredSearch(engine, BACKWARD, engine.no_keys, keeps=False, saved=begun)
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


def _begun(engine: LayerEngine, saved: SavedSearch, side: int, keeps: bool = True) -> LayeredSearch:
    roots = engine.problem.ends(side)
    return LayeredSearch(engine, side, roots, keeps=keeps, saved=saved.restore(_NAMES[side]))


def _blind(space: KernelSpace) -> BidirectionalProblem:
    return BidirectionalProblem(space, (ZeroHeuristic(), ZeroHeuristic()))


def _maker(space: KernelSpace, make: MakeSpace) -> MakeProblem | None:
    """Only a user's compiled functions have to be built again. Other rules are arrays."""
    return partial(_made, make) if space.calls_functions else None


def _made(make: MakeSpace) -> BidirectionalProblem:
    return _blind(make())


def _compile_goal_test(engine: LayerEngine) -> None:
    domain, words = engine.problem.space.domain, engine.problem.space.start
    prepare(engine.context.budget, _keep_goals, domain, words, words)


def _goals_among(per_thread: ThreadProblem, keys: Array) -> Array:
    space = per_thread.problem.space
    goals = keys.copy()
    found = _keep_goals(space.domain, as_words(goals), space.start.copy())
    space.check()
    return goals[:found].copy()


@kernel
def _keep_goals(domain: Domain, words: Array, state: Array) -> int:
    """Move the goals among states that lie end to end to the front, and return how many."""
    width = domain.width()
    found = 0
    for first in range(0, len(words), width):
        for w in range(width):
            state[w] = words[u(found * width + w)] = words[u(first + w)]
        found += domain.is_goal(state)
    return found
