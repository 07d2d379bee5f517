"""Distances in sorted layers: rows of words in order of their distance, which a kernel lists."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    EXHAUSTED,
    EXPANDED,
    FULL,
    GENERATED,
    NO_MOVE,
    PAUSED,
    UNSEEN,
    Domain,
    KernelSpace,
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage
from leaper.kernels.structures.reached import Hashed, Reached
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import State

# The places in `cursor`: the next node to expand on each side, and the end of the backward queue.
_TAIL = 2


@kernel
def _search(
    domain: Domain, reached: Hashed, cursor: Array, children: Array, scratch: Scratch, quota: int
) -> int:
    """Expand every node forwards in order of arrival, and then backwards from the goals.

    No parents are needed, so that array is the backward queue. It ends up sorted by distance.
    """
    state, out, costs, tally = scratch
    width, queue = domain.width(), reached.parents
    while tally[EXPANDED] < quota:
        side = FORWARD if cursor[FORWARD] < reached.size[0] else BACKWARD
        if side == BACKWARD and cursor[BACKWARD] == cursor[_TAIL]:
            return EXHAUSTED
        if side == FORWARD and not reached.has_room(len(out)):
            return FULL
        node = cursor[FORWARD] if side == FORWARD else i64(queue[u(cursor[BACKWARD])])
        reached.load(domain, node, state)
        if side == FORWARD and domain.is_goal(state):
            reached.costs[u(node)], queue[u(cursor[_TAIL])] = 0, node
            cursor[_TAIL] += 1
        low, high = domain.moves(state, NO_MOVE, side, out, costs)
        for i in range(high - low):  # Each key starts fetching its slot, so all come first.
            move = domain.pick(state, out, low + i)
            domain.play(state, move)
            for w in range(width):
                children[u(i * (width + 1) + w)] = state[w]
            domain.play(state, move)
            children[u(i * (width + 1) + width)] = reached.key_of(domain, children, i * (width + 1))
        for at in range(0, (high - low) * (width + 1), width + 1):
            child = reached.locate(domain, children, at, children[u(at + width)], side == FORWARD)
            if side == BACKWARD and child >= 0 and reached.costs[u(child)] == UNSEEN:
                reached.costs[u(child)] = reached.costs[u(node)] + 1
                queue[u(cursor[_TAIL])] = child
                cursor[_TAIL] += 1
        cursor[side] += 1
        tally[EXPANDED] += 1
        tally[GENERATED] += high - low
    return PAUSED


class Words(Protocol):
    """Converts between the states of the plain tier and the kernels' words."""

    def words(self, state: State) -> Array:
        """The state's words."""

    def state(self, words: Array) -> State:
        """The state that has these words."""

    def counted(self, rows: Array) -> Array:
        """For each row of words, whether its state belongs in the layers."""


class SortedDistances:
    """`rows` has the words of each state, in rising order of `distances`."""

    def __init__(self, rows: Array, distances: Array, words: Words) -> None:
        self._rows = rows
        self._distances = distances
        self._words = words
        self._is_counted = words.counted(rows)
        self.counts: list[int] = np.bincount(distances[self._is_counted]).tolist()

    def distance(self, state: State) -> int | None:
        keys, distances = self._by_state
        key = _keys(self._words.words(state)[None])[0]
        place = keys.searchsorted(key)
        return int(distances[place]) if place < len(keys) and keys[place] == key else None

    def states_at(self, layer: int, places: Sequence[int]) -> list[State]:
        low, high = self._distances.searchsorted([layer, layer + 1])
        chosen = low + np.flatnonzero(self._is_counted[low:high])[list(places)]
        return list(map(self._words.state, self._rows[chosen]))

    @cached_property
    def _by_state(self) -> tuple[Array, Array]:
        order = (keys := _keys(self._rows)).argsort()
        return keys[order], self._distances[order]


def reachable_distances(
    space: KernelSpace, words: Words, context: Context
) -> Steps[SortedDistances]:
    """The compiled twin of `hashed.reachable_distances`, for moves that all cost 1."""
    space = space._replace(goals=[])
    width = len(space.start)
    storage = Storage(context.budget)
    scratch = scratch_for(space)
    reached = Reached(space, storage)
    reached.add_roots([space.start], UNSEEN)
    context.counters.storing(reached.__len__)
    cursor = np.zeros(3, np.int64)
    children = np.zeros(len(scratch.out) * (width + 1), np.int64)

    def arguments() -> tuple[Any, ...]:
        return space.domain, reached.view, cursor, children, scratch

    yield from Driver(_search, arguments, scratch.tally, context).run(reached.make_room)
    nodes: Any = reached.nodes
    solvable = nodes.parents[: cursor[_TAIL]]
    rows = storage.zeros(len(solvable) * width, np.int64).reshape(-1, width)
    for part in storage.chunks(len(solvable)):
        rows[part] = reached.words(solvable[part])
    return SortedDistances(rows, nodes.costs[solvable], words)


def _keys(states: Array) -> Array:
    """One sortable item for each row of words."""
    width = states.shape[1]
    return states[:, 0] if width == 1 else np.ascontiguousarray(states).view(f"S{8 * width}")[:, 0]
