"""The states that a compiled search has reached. Each is a numbered node with a cost."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, prefetch, signed, u
from leaper.jit.decorators import kernel, methods
from leaper.jit.interface import UNSEEN, Domain, KernelSpace
from leaper.jit.pacing import Storage, prepare

_GOLDEN = signed(0x9E3779B97F4A7C15)
_LOW = 2**32 - 1
_MOST_NODES = 2**31 - 1
BLOCK = 32
"""How many children a kernel may gather before it looks any of them up."""


@methods
class Hashed(NamedTuple):
    """Nodes numbered in the order in which they were reached, with an open-addressed hash table.

    A slot holds 32 bits of the state's hash above the node's number plus 1. A miss therefore
    reads no state, and the table can double without reading any.
    """

    states: Array
    costs: Array
    parents: Array
    slots: Array
    size: Array

    def has_room(self, nodes: int) -> bool:
        size = self.size[0] + nodes
        return bool((size <= len(self.costs)) & (10 * size <= 7 * len(self.slots)))

    def key_of(self, domain: Domain, words: Array, at: int) -> int:
        mixed = 0
        for w in range(domain.width()):
            mixed = (mixed ^ words[u(at + w)]) * _GOLDEN
            mixed = (mixed ^ (mixed >> 32 & _LOW)) * _GOLDEN
        key = mixed >> 32 & _LOW
        prefetch(self.slots, key * len(self.slots) >> 32 & _LOW)
        return key

    def locate(self, domain: Domain, words: Array, at: int, key: int, add: bool) -> int:
        """The node of the state in `words[at:]`. A new one is added as UNSEEN, or gives -1."""
        width, slot = domain.width(), key * len(self.slots) >> 32 & _LOW
        while self.slots[u(slot)]:
            entry = self.slots[u(slot)]
            if entry >> 32 & _LOW == key:
                node = int(entry & _LOW) - 1
                different = 0
                for w in range(width):
                    different |= self.states[u(node * width + w)] ^ words[u(at + w)]
                if not different:
                    return node
            slot = (slot + 1) & (len(self.slots) - 1)
        if not add:
            return -1
        node = self.append(domain, words, at)
        self.slots[u(slot)] = i64(key) << 32 | (node + 1)
        return node

    def append(self, domain: Domain, words: Array, at: int) -> int:
        node, width = int(self.size[0]), domain.width()
        self.size[0] += 1
        self.costs[u(node)] = UNSEEN
        for w in range(width):
            self.states[u(node * width + w)] = words[u(at + w)]
        return node

    def record(self, node: int, cost: Any, parent: int) -> None:
        self.costs[u(node)] = cost
        self.parents[u(node)] = parent

    def load(self, domain: Domain, node: int, state: Array) -> None:
        for w in range(domain.width()):
            state[w] = self.states[u(node * domain.width() + w)]


@methods
class Dense(NamedTuple):
    """The nodes of a grid, numbered as its squares are. It keeps only a cost for each."""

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


@kernel
def _rehash(old: Array, new: Array) -> None:
    for entry in old:
        if entry:
            slot = (entry >> 32 & _LOW) * len(new) >> 32 & _LOW
            while new[u(slot)]:
                slot = (slot + 1) & (len(new) - 1)
            new[u(slot)] = entry


@kernel
def _add_root(domain: Domain, reached: Hashed | Dense, state: Array, cost: Any) -> int:
    node = reached.locate(domain, state, 0, reached.key_of(domain, state, 0), True)
    reached.record(node, cost, node)
    return node


class Reached:
    """The reached set of a compiled search. It allocates and enlarges the arrays of `nodes`.

    `room` is the most nodes that one expansion may add.
    """

    nodes: Hashed | Dense

    def __init__(self, space: KernelSpace, storage: Storage) -> None:
        self._space, self._storage = space, storage
        self.room = space.fanout + BLOCK
        size, zeros = np.zeros(1, np.int64), storage.zeros
        if space.free is not None:
            self.nodes = Dense(zeros(len(space.free), np.int32), size)
            for part in storage.chunks(len(space.free)):
                self.nodes.costs[part] = UNSEEN
        else:
            length = 1 << (2 * (self.room + len(space.starts) + len(space.goals))).bit_length()
            states = zeros(length * len(space.start), np.int64)
            costs, parents = zeros(length, space.cost_type), zeros(length, np.int32)
            self.nodes = Hashed(states, costs, parents, zeros(2 * length, np.int64), size)

    def __len__(self) -> int:
        return int(self.nodes.size[0])

    @property
    def view(self) -> Any:
        """The nodes, in the form that a kernel takes."""
        return self.nodes

    def add_roots(self, states: Sequence[Array], cost: int) -> list[int]:
        """Record starts or goals, which are their own parents, and return their nodes."""
        domain, nodes = self._space.domain, self.view
        for state in states[:1]:
            prepare(self._storage.budget, _add_root, domain, nodes, state, cost)
        return [_add_root(domain, nodes, state, cost) for state in states]

    def make_room(self) -> None:
        """Enlarge whichever arrays are nearly full."""
        needed, storage = len(self) + self.room, self._storage
        if isinstance(self.nodes, Dense):
            return
        if needed > _MOST_NODES:
            raise MemoryError
        if needed > len(self.nodes.costs):
            growth = self._growth()
            for name in ("states", "costs", "parents"):
                array = getattr(self.nodes, name)
                self.nodes = self.nodes._replace(
                    **{name: storage.grown(array, growth * len(array))}
                )
        self._make_slots(needed)

    def _growth(self) -> int:
        return 2

    def _make_slots(self, needed: int) -> None:
        storage = self._storage
        assert isinstance(self.nodes, Hashed)
        if 10 * needed > 7 * len(old := self.nodes.slots):
            self.nodes = self.nodes._replace(slots=storage.zeros(2 * len(old), np.int64))
            prepare(storage.budget, _rehash, old, old)
            for part in storage.chunks(len(old)):
                _rehash(old[part], self.nodes.slots)

    def words(self, nodes: Array) -> Array:
        """A row of words for each node."""
        if isinstance(self.nodes, Dense):
            return nodes.astype(np.int64)[:, None]
        return self.nodes.states.reshape(-1, len(self._space.start))[nodes]

    def path_to(self, node: int) -> list[Any]:
        """The states, as users see them, from a root to `node`."""
        nodes = [node]
        while (parent := self._parent(nodes[-1])) != nodes[-1]:
            nodes.append(parent)
            if len(nodes) % 1024 == 0:
                self._storage.budget.check()
        return list(map(self._space.show, self.words(np.array(nodes[::-1]))))

    def _parent(self, node: int) -> int:
        if isinstance(self.nodes, Hashed):
            return int(self.nodes.parents[node])
        # Costs count up from 0 on the forward side and down from UNSEEN - 1 on the other.
        costs = self.nodes.costs.data
        nearer = costs[node] + (1 if costs[node] < 0 else -1)
        for offset in self._space.offsets if nearer != UNSEEN else ():
            if 0 <= node + offset < len(costs) and costs[node + offset] == nearer:
                return node + offset
        return node
