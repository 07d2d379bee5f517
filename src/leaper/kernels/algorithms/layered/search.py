"""Breadth-first search from one end of a course, in sorted layers of classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leaper.kernels.algorithms.layered.expansion import ANY, ChildBounds, Children, LayerExpander
from leaper.kernels.algorithms.layered.layers import Layer, as_keys, common, count
from leaper.kernels.plumbing.bits import Array
from leaper.runtime.context import Steps
from leaper.spaces.space import FORWARD


class LayeredSearch:
    """`layers[-1]` is at `depth`. Unless it `keeps` them, it drops those that it no longer needs.

    `size` counts the states that it has reached, and `cut` says whether a bound held any back.
    """

    def __init__(
        self, expander: LayerExpander, side: int, roots: Array, depth: int = 0, keeps: bool = True
    ):
        self.expander, self.side, self.depth = expander, side, depth
        self.layers: list[Layer] = [[roots]]
        self.size, self.cut = len(roots), False
        # Where moves cannot be undone, a child may repeat a state of any earlier layer.
        self._keeps = keeps or not expander.course.reversible
        expander.stored += len(roots)

    def advance(self, cone: ChildBounds, sieve: Array) -> Steps[Array]:
        """Add a layer. Return the classes, inside the cone or not, that passed the sieve."""
        course = self.expander.course

        def digest(children: Children) -> Children:
            self.cut |= len(children.inside) < children.generated
            return children._replace(inside=np.sort(course.classes(children.inside)), aheads=_NONE)

        batches = yield from self.expander.expand(self.layers[-1], cone, sieve, digest)
        yield from self.add([batch.inside for batch in batches])
        return np.sort(course.classes(np.concatenate([batch.suspects for batch in batches])))

    def add(self, runs: Layer) -> Steps[None]:
        """Make a layer of those classes in the sorted runs that no earlier layer has."""
        course, earlier = self.expander.course, self.layers
        if course.reversible:  # A child is then at most one move nearer than its parent.
            earlier = earlier[-2:] if course.space.parity is None else earlier[-2:-1]
        layer = yield from self.expander.merge(runs, [part for each in earlier for part in each])
        self.layers.append(layer)
        self.depth, self.size = self.depth + 1, self.size + count(layer)
        self.expander.stored += count(layer)
        self.expander.make_room(0)
        if len(self.layers) > 2 and not self._keeps:
            self.expander.stored -= count(self.layers.pop(0))

    def release(self) -> None:
        """Drop every layer."""
        self.expander.stored -= sum(map(count, self.layers))
        self.layers = []

    def at(self, depth: int) -> Layer:
        """The layer at a depth, if it is there."""
        index = len(self.layers) - 1 - (self.depth - depth)
        return self.layers[index] if 0 <= index < len(self.layers) else []

    def parent(self, key: Array, depth: int) -> Array:
        """A class in the layer before `depth` that is one move from `key`."""
        self.expander.context.budget.check()
        before = self.expander.children(key, ChildBounds(1 - self.side, ANY, ANY)).inside
        return common(self.at(depth - 1), np.sort(self.expander.course.classes(before)))[:1]

    def way_back(self, key: Array, depth: int) -> list[Array]:
        """The classes from `key`, whose parent is in a layer, back to a root."""
        chain = [key]
        for at in range(depth, self.depth - len(self.layers) + 1, -1):
            chain.append(self.parent(chain[-1], at))
        return chain


_NONE = np.zeros(0, np.int32)


def path_along(expander: LayerExpander, chain: Sequence[Array]) -> list[Any]:
    """A path from the start through one state of each class, as users see it."""
    course, path = expander.course, list(chain)
    if course.symmetries:
        path[0] = as_keys(course.space.start, course.width)
        for i in range(1, len(path)):
            children = expander.children(path[i - 1], ChildBounds(FORWARD, ANY, ANY)).inside
            path[i] = children[course.classes(children) == chain[i]][:1]
    return list(map(course.show, path))
