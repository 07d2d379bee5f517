"""The states that a compiled search has reached. Each is a numbered node with a cost."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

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


class Nodes(Protocol):
    """A reached set as kernels see it. They are given a state as the words from `words[at]` on."""

    @property
    def costs(self) -> Array:
        """The cost of each node, or UNSEEN."""

    def has_room(self, nodes: int) -> bool:
        """Whether so many more nodes fit."""

    def key_of(self, domain: Domain, words: Array, at: int) -> int:
        """The state's key for `locate`. The memory that `locate` will read is prefetched."""

    def locate(self, domain: Domain, words: Array, at: int, key: int, add: bool) -> int:
        """The state's node. A new state is added as UNSEEN, or else gives -1."""

    def record(self, node: int, cost: Any, parent: int) -> None:
        """Note the best way to a node."""

    def load(self, domain: Domain, node: int, state: Array) -> None:
        """Copy the node's state into `state`."""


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


@kernel
def _rehash(old: Array, new: Array) -> None:
    for entry in old:
        if entry:
            slot = (entry >> 32 & _LOW) * len(new) >> 32 & _LOW
            while new[u(slot)]:
                slot = (slot + 1) & (len(new) - 1)
            new[u(slot)] = entry


@kernel
def _add_root(domain: Domain, reached: Nodes, state: Array, cost: Any) -> int:
    node = reached.locate(domain, state, 0, reached.key_of(domain, state, 0), True)
    reached.record(node, cost, node)
    return node


class ReachedSet(ABC):
    """The reached set of a compiled search. It allocates and enlarges the arrays of its `view`.

    `room` is the most nodes that one expansion may add.
    """

    def __init__(self, space: KernelSpace, storage: Storage) -> None:
        self._space = space
        self._storage = storage
        self.room = space.fanout + BLOCK

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def view(self) -> Nodes:
        """The nodes, in the form that a kernel takes."""

    @abstractmethod
    def make_room(self) -> None:
        """Enlarge whichever arrays are nearly full."""

    @abstractmethod
    def words(self, nodes: Array) -> Array:
        """A row of words for each node."""

    @abstractmethod
    def parent(self, node: int) -> int:
        """The node before this one on the best known path. A root is its own parent."""

    def add_roots(self, states: Sequence[Array], cost: int) -> list[int]:
        """Record starts or goals, and return their nodes."""
        domain, nodes = self._space.domain, self.view
        for state in states[:1]:
            prepare(self._storage.budget, _add_root, domain, nodes, state, cost)
        return [_add_root(domain, nodes, state, cost) for state in states]

    def path_to(self, node: int) -> list[Any]:
        """The states, as users see them, from a root to `node`."""
        nodes = [node]
        while (parent := self.parent(nodes[-1])) != nodes[-1]:
            nodes.append(parent)
            if len(nodes) % 1024 == 0:
                self._storage.budget.check()
        return list(map(self._space.show, self.words(np.array(nodes[::-1]))))


class Reached(ReachedSet):
    """The reached set that serves any space: a hash table."""

    def __init__(self, space: KernelSpace, storage: Storage) -> None:
        super().__init__(space, storage)
        length = 1 << (2 * (self.room + len(space.starts) + len(space.goals))).bit_length()
        self.nodes = Hashed(
            states=storage.zeros(length * len(space.start), np.int64),
            costs=storage.zeros(length, space.cost_type),
            parents=storage.zeros(length, np.int32),
            slots=storage.zeros(2 * length, np.int64),
            size=np.zeros(1, np.int64),
        )

    def __len__(self) -> int:
        return int(self.nodes.size[0])

    @property
    def view(self) -> Nodes:
        return self.nodes

    def make_room(self) -> None:
        needed = len(self) + self.room
        if needed > _MOST_NODES:
            raise MemoryError
        if needed > len(self.nodes.costs):
            growth = self._growth()
            for name in ("states", "costs", "parents"):
                array = getattr(self.nodes, name)
                larger = self._storage.grown(array, growth * len(array))
                self.nodes = self.nodes._replace(**{name: larger})
        self._make_slots(needed)

    def words(self, nodes: Array) -> Array:
        return self.nodes.states.reshape(-1, len(self._space.start))[nodes]

    def parent(self, node: int) -> int:
        return int(self.nodes.parents[node])

    def _growth(self) -> int:
        return 2

    def _make_slots(self, needed: int) -> None:
        storage = self._storage
        if 10 * needed > 7 * len(old := self.nodes.slots):
            self.nodes = self.nodes._replace(slots=storage.zeros(2 * len(old), np.int64))
            prepare(storage.budget, _rehash, old, old)
            for part in storage.chunks(len(old)):
                _rehash(old[part], self.nodes.slots)


def reached_for(space: KernelSpace, storage: Storage) -> ReachedSet:
    """An empty reached set: of the space's own kind if it has one, or else a hash table."""
    reached: ReachedSet = (space.reached_set or Reached)(space, storage)
    return reached
