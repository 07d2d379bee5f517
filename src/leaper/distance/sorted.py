"""Distances in sorted layers: rows of words in order of their distance, which a kernel lists."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelSpace
from leaper.kernels.bfs import ALL_FORWARD, Breadth
from leaper.layers.keys import as_keys
from leaper.runtime.context import Context, Steps
from leaper.search.space import State


class Words(Protocol):
    """Converts between the states of the plain tier and the kernels' words."""

    def words(self, state: State) -> Array:
        """The state's words."""

    def state(self, words: Array) -> State:
        """The state that has these words."""

    def counted(self, rows: Array) -> Array:
        """For each row of words, whether its state belongs in the layers."""


class SortedDistances:
    """A table that lists its states. `layers` has those at each distance, as a row of words each.

    They are sorted when a distance is first looked up.
    """

    def __init__(self, layers: list[Array], words: Words) -> None:
        self._layers = layers
        self._words = words
        self._is_counted = list(map(words.counted, layers))
        self.counts = [int(marks.sum()) for marks in self._is_counted]
        while self.counts and not self.counts[-1]:
            self.counts.pop()

    def distance(self, state: State) -> int | None:
        if not self._layers:
            return None
        keys, distances = self._by_state
        words = self._words.words(state)
        key = as_keys(words, len(words))[0]
        place = keys.searchsorted(key)
        return int(distances[place]) if place < len(keys) and keys[place] == key else None

    def states_at(self, layer: int, places: Sequence[int]) -> list[State]:
        chosen = np.flatnonzero(self._is_counted[layer])[list(places)]
        return list(map(self._words.state, self._layers[layer][chosen]))

    @cached_property
    def _by_state(self) -> tuple[Array, Array]:
        """All the states as sorted keys, and the distance of each."""
        keys = np.concatenate([as_keys(rows, rows.shape[1]) for rows in self._layers])
        sizes = list(map(len, self._layers))
        order = keys.argsort()
        return keys[order], np.arange(len(sizes), dtype=np.int32).repeat(sizes)[order]


def reachable_distances(
    space: KernelSpace, words: Words, context: Context
) -> Steps[SortedDistances]:
    """The compiled twin of `hashed.reachable_distances`, for moves that all cost 1."""
    search = Breadth(space._replace(goals=[]), context, ALL_FORWARD)
    yield from search.turn_back()
    memory = context.budget.memory
    memory.require(memory.held + len(search.reached) * space.start.nbytes)
    layers = []
    for nodes in search.layers():
        if nodes is not None:
            layers.append(search.reached.words(nodes))
        yield None
    return SortedDistances(layers, words)
