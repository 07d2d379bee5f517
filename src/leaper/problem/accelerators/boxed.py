"""A reached set for states that fill much of their bounding box, as coordinates on a grid do.

A state's place in the box is an index, so it needs no hashing. Neighbouring states then share cache
lines, where a hash table would send every new state to a different part of memory.
"""

from math import prod
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, prefetch, u
from leaper.jit.decorators import methods
from leaper.jit.interface import Domain, KernelSpace
from leaper.jit.pacing import Storage
from leaper.kernels.structures.reached import Hashed, Reached

_MOST_CELLS_A_NODE = 16
_SMALL_BYTES = 2**27


@methods
class Boxed(NamedTuple):
    """Nodes that are found by their cell in a box, or else through the hash table of `hashed`.

    `cells` has the node plus 1 of each state in the box, and `boxed` counts those.
    A state in the box has a negative key: the complement of its cell.
    """

    hashed: Hashed
    costs: Array
    cells: Array
    corner: Array
    sides: Array
    boxed: Array

    def has_room(self, nodes: int) -> bool:
        size, slots = self.hashed.size[0] + nodes, len(self.hashed.slots)
        return bool((size <= len(self.costs)) & (10 * (size - self.boxed[0]) <= 7 * slots))

    def key_of(self, domain: Domain, words: Array, at: int) -> int:
        cell = 0
        inside = True
        for w in range(domain.width()):
            offset = words[u(at + w)] - self.corner[w]
            inside &= u(offset) < u(self.sides[w])
            cell = cell * self.sides[w] + offset
        if not inside:
            return self.hashed.key_of(domain, words, at)
        prefetch(self.cells, cell)
        return ~cell

    def locate(self, domain: Domain, words: Array, at: int, key: int, add: bool) -> int:
        if key >= 0:
            return self.hashed.locate(domain, words, at, key, add)
        if add and not self.cells[u(~key)]:
            self.cells[u(~key)] = self.hashed.append(domain, words, at) + 1
            self.boxed[0] += 1
        return int(i64(self.cells[u(~key)])) - 1

    def record(self, node: int, cost: Any, parent: int) -> None:
        self.hashed.record(node, cost, parent)

    def load(self, domain: Domain, node: int, state: Array) -> None:
        self.hashed.load(domain, node, state)


class BoxedReached(Reached):
    """A reached set that tries a bounding box for its states whenever its hash table fills."""

    def __init__(self, space: KernelSpace, storage: Storage) -> None:
        super().__init__(space, storage)
        self._cells = np.zeros(0, np.int32)
        self._boxed = np.zeros(1, np.int64)
        self._corner = self._sides = np.zeros(len(space.start), np.int64)

    @property
    def view(self) -> Boxed:
        box = self._cells, self._corner, self._sides, self._boxed
        return Boxed(self.nodes, self.nodes.costs, *box)

    def _growth(self) -> int:
        """Copying is much of a boxed search's time, so it grows faster while it is small."""
        memory, nodes = self._storage.budget.memory, self.nodes
        size = 4 * (nodes.states.nbytes + nodes.costs.nbytes + nodes.parents.nbytes)
        return 4 if len(self._cells) and size < _SMALL_BYTES and memory.affords(4 * size) else 2

    def _make_slots(self, needed: int) -> None:
        full = 10 * (needed - self._boxed[0]) > 7 * len(self.nodes.slots)
        if full and not self._fit_box():
            super()._make_slots(needed - self._boxed[0])

    def _fit_box(self) -> bool:
        """Put every node into a new bounding box, unless that would be mostly empty."""
        count = len(self)
        storage = self._storage
        states = self.nodes.states.reshape(-1, len(self._sides))[:count]
        # A sample rules out most spaces that are sparse, for next to nothing.
        for rows in states[:: 1 + count // 64], states:
            corner = [int(column.min()) for column in rows.T]
            ends = zip(corner, rows.T, strict=True)
            sides = [1 << (int(column.max()) - low).bit_length() for low, column in ends]
            if prod(sides) > _MOST_CELLS_A_NODE * count:
                return False
        self._corner, self._sides = np.array(corner), np.array(sides)
        self._boxed[0] = count
        self._cells = storage.zeros(prod(sides), np.int32)
        for part in storage.chunks(count):
            cells = 0
            for column, low, side in zip(states[part].T, corner, sides, strict=True):
                cells = cells * side + (column - low)
            self._cells[cells] = np.arange(part.start, part.stop) + 1
        # With slots for a share of the nodes, the boxes are fitted at ever longer intervals.
        slots = storage.zeros(1 << max(count // 4, 2 * self.room).bit_length(), np.int64)
        self.nodes = self.nodes._replace(slots=slots)
        return True
