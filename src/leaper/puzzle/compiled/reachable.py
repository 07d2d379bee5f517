"""Building the table of the positions that a start can reach; see `puzzle/reachable.py`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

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
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage
from leaper.kernels.structures.reached import Hashed, Reached
from leaper.puzzle.compiled.words import WordPacking, words_of
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD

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


class SortedLayers:
    """A `DistanceTable` whose `states` are rows of words, in order of their `distances`."""

    def __init__(self, words: WordPacking, states: Array, distances: Array) -> None:
        self._words, self._states, self._distances = words, states, distances
        self._is_board = words.turns(states) == 0
        self.counts: list[int] = np.bincount(distances[self._is_board]).tolist()

    def distance(self, cells: Cells, turn: int = 0) -> int | None:
        """The fewest moves to the goal, or `None` if it cannot be reached."""
        (keys, distances), key = self._by_state, _keys(self._words.pack(cells, turn)[None])[0]
        place = keys.searchsorted(key)
        return int(distances[place]) if place < len(keys) and keys[place] == key else None

    def boards_at(self, distance: int, picks: Sequence[int]) -> list[Cells]:
        """Of the positions at that distance, those at the places `picks`."""
        low, high = self._distances.searchsorted([distance, distance + 1])
        rows = low + np.flatnonzero(self._is_board[low:high])[list(picks)]
        return list(map(self._words.cells, self._states[rows]))

    @cached_property
    def _by_state(self) -> tuple[Array, Array]:
        order = (keys := _keys(self._states)).argsort()
        return keys[order], self._distances[order]


def build_reachable(layout: Layout, start: Cells, context: Context) -> Steps[SortedLayers]:
    """The table of what `start` can reach."""
    words, storage = words_of(layout), Storage(context.budget)
    space = words.kernel_space(start)._replace(goals=[])
    reached, scratch, width = Reached(space, storage), scratch_for(space), len(space.start)
    reached.add_roots([space.start], UNSEEN)
    context.counters.storing(reached.__len__)
    cursor, children = np.zeros(3, np.int64), np.zeros(len(scratch.out) * (width + 1), np.int64)

    def arguments() -> tuple[Any, ...]:
        return space.domain, reached.view, cursor, children, scratch

    yield from Driver(_search, arguments, scratch.tally, context).run(reached.make_room)
    nodes: Any = reached.nodes
    solvable = nodes.parents[: cursor[_TAIL]]
    states = storage.zeros(len(solvable) * width, np.int64).reshape(-1, width)
    for part in storage.chunks(len(solvable)):
        states[part] = reached.words(solvable[part])
    return SortedLayers(words, states, nodes.costs[solvable])


def _keys(states: Array) -> Array:
    """One sortable item for each row of words."""
    width = states.shape[1]
    return states[:, 0] if width == 1 else np.ascontiguousarray(states).view(f"S{8 * width}")[:, 0]
