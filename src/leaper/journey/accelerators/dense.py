"""A reached set with one entry for each square, for a leaper whose moves all cost 1.

A square's number is its node, so nothing is hashed. No parent is stored either: a leap can be taken
back, so any square that is one leap away and one move nearer will do.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, prefetch, u
from leaper.jit.decorators import methods
from leaper.jit.interface import UNSEEN, Domain, KernelSpace
from leaper.jit.pacing import Storage
from leaper.kernels.structures.reached import ReachedSet


@methods
class Dense(NamedTuple):
    """The `Nodes` of a grid: a cost for each square, and how many squares have one."""

    costs: Array
    size: Array

    def has_room(self, nodes: int) -> bool:
        return True

    def key_of(self, domain: Domain, words: Array, at: int) -> int:
        key: int = words[u(at)]
        prefetch(self.costs, key)
        return key

    def locate(self, domain: Domain, words: Array, at: int, key: int, add: bool) -> int:
        return key

    def record(self, node: int, cost: Any, parent: int) -> None:
        self.size[0] += self.costs[u(node)] == UNSEEN
        self.costs[u(node)] = cost

    def load(self, domain: Domain, node: int, state: Array) -> None:
        state[0] = node


class DenseReached(ReachedSet):
    """The reached set of a grid of so many `squares`, on which a leap adds one of `offsets`."""

    def __init__(
        self, squares: int, offsets: list[int], space: KernelSpace, storage: Storage
    ) -> None:
        super().__init__(space, storage)
        self._offsets = offsets
        self._nodes = Dense(storage.zeros(squares, np.int32), np.zeros(1, np.int64))
        for part in storage.chunks(squares):
            self._nodes.costs[part] = UNSEEN

    def __len__(self) -> int:
        return int(self._nodes.size[0])

    @property
    def view(self) -> Dense:
        return self._nodes

    def make_room(self) -> None:
        """Every square has its entry from the start."""

    def words(self, nodes: Array) -> Array:
        return nodes.astype(np.int64)[:, None]

    def parent(self, node: int) -> int:
        # Costs count up from 0 on the forward side and down from UNSEEN - 1 on the other.
        costs = self._nodes.costs.data
        nearer = costs[node] + (1 if costs[node] < 0 else -1)
        for offset in self._offsets if nearer != UNSEEN else ():
            if 0 <= node + offset < len(costs) and costs[node + offset] == nearer:
                return node + offset
        return node
