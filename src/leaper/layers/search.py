"""Breadth-first search from one end of a problem, in sorted layers.

A layer holds *classes*: canonical states, each of which stands for its images under symmetry.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.layers.engine import LayerEngine
from leaper.layers.folder import Folder
from leaper.layers.jobs import ThreadProblem
from leaper.layers.keys import Part, as_keys, common, without
from leaper.layers.step import ChildBounds
from leaper.layers.store import Layer
from leaper.runtime.context import Steps
from leaper.runtime.progress import LayerProgress
from leaper.runtime.sides import FORWARD

_NO_LAYER = Layer([])


class LayeredSearch:
    """One side of a search. It has `counts[d]` classes at depth `d`, and `last` at `depth`.

    Unless it `keeps` its layers, it drops those that it no longer needs. `pruned_any` says whether
    a bound has held a state back. It begins at the sorted `roots` or, with none, at the first layer
    that is added. If `within` is set, it keeps only the states that those layers hold. One that has
    a `name` is saved with the checkpoint.
    """

    def __init__(
        self,
        engine: LayerEngine,
        side: int,
        roots: Array | None,
        *,
        keeps: bool = True,
        name: str = "",
    ) -> None:
        self.engine = engine
        self.side = side
        self.name = name
        self.layers = [] if roots is None else [engine.store.add([without(roots.copy(), [])])]
        self.counts = list(map(len, self.layers))
        self.pruned_any = False
        self.within: Sequence[Layer] = ()
        # Where moves cannot be undone, a child may repeat a state of any earlier layer.
        self._keeps = keeps or not engine.problem.space.reversible

    @property
    def depth(self) -> int:
        """The moves from a root to the last layer."""
        return len(self.counts) - 1

    @property
    def last(self) -> Layer:
        """The deepest layer. It is empty once the search has ended."""
        return self.layers[-1]

    @property
    def size(self) -> int:
        """How many classes it has reached."""
        return sum(self.counts)

    def at(self, depth: int) -> Layer:
        """The layer at a depth, or an empty one if it is not there."""
        index = len(self.layers) - 1 - (self.depth - depth)
        return self.layers[index] if 0 <= index < len(self.layers) else _NO_LAYER

    def advance(self, bounds: ChildBounds) -> Steps[list[Part]]:
        """Add a layer. Return runs of the children beyond the bounds, if those ask for them."""
        folder = self.engine.store.folder
        reporter = self.engine.context.budget.reporter
        reporter.layers = partial(_progress, self.depth, self.size, folder)
        results = yield from self.engine.expand(self.last, bounds)
        self.pruned_any |= any(each.pruned_count for each in results)
        yield from self.add([run for each in results for run in each.kept])
        return [run for each in results for run in each.beyond]

    def add(self, runs: Sequence[Part]) -> Steps[None]:
        """Make a layer of those classes in the sorted runs that no earlier layer has."""
        problem = self.engine.problem
        earlier = self.layers
        if problem.space.reversible:  # A child is then at most one move nearer than its parent.
            earlier = earlier[-2:] if problem.space.parity is None else earlier[-2:-1]
        outside = [(yield from self.engine.merge(runs, self.within))] if self.within else []
        self.layers.append((yield from self.engine.merge(runs, [*earlier, *outside])))
        for layer in outside:
            self.engine.store.drop(layer)
        self.counts.append(self.last.size)
        if len(self.layers) > 2 and not self._keeps:
            self.engine.store.drop(self.layers.pop(0))

    def release(self) -> None:
        """Drop every layer."""
        while self.layers:
            self.engine.store.drop(self.layers.pop())

    def parent(self, key: Array, depth: int) -> Steps[Array]:
        """A class in the layer before `depth` that is one move from `key`."""
        engine = self.engine
        layer = self.at(depth - 1)
        if not engine.problem.space.has_predecessors:
            return (yield from engine.find(layer, partial(_parent_among, self.side, key)))
        engine.context.budget.check()
        before = engine.per_thread.children(key, ChildBounds(1 - self.side)).kept
        return common(layer.parts, np.sort(before))[:1]

    def way_back(self, key: Array, depth: int) -> Steps[list[Array]]:
        """The classes from `key`, which is at `depth`, back to a root. It needs every layer."""
        chain = [key]
        for at in range(depth, 0, -1):
            chain.append((yield from self.parent(chain[-1], at)))
        return chain


def path_along(engine: LayerEngine, chain: Sequence[Array]) -> list[Any]:
    """A path from the start through one state of each class, as users see it."""
    problem = engine.problem
    path = list(chain)
    if problem.symmetries:
        path[0] = as_keys(problem.space.start, problem.width)
        for i in range(1, len(path)):
            children = engine.per_thread.children(
                path[i - 1], ChildBounds(FORWARD), canonical=False
            ).kept
            path[i] = children[problem.classes(children) == chain[i]][:1]
    return list(map(problem.show, path))


def _progress(depth: int, states: int, folder: Folder | None) -> LayerProgress:
    return LayerProgress(depth, states, folder.used if folder else None)


def _parent_among(side: int, child: Array, per_thread: ThreadProblem, keys: Array) -> Array:
    """The first of the keys from which a move leads to `child`, found by bisection."""

    def leads_there(parents: Array) -> bool:
        return bool((per_thread.children(parents, ChildBounds(side)).kept == child).any())

    if not leads_there(keys):
        return keys[:0]
    while half := len(keys) // 2:
        keys = keys[:half] if leads_there(keys[:half]) else keys[half:]
    return keys.copy()
