"""The census of a puzzle whose only moves are permutations, and whose state fits one word.

Squares that never change are left out of the state, and so is the empty label if no square has it.
A census needs no paths, so the hash table holds the states themselves, and a look-up reads one
cache line. Each masked rotation runs over a block of states, which the compiler makes vectors of.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from leaper.family.census import Layer
from leaper.jit.bits import Array, lowest_bit, prefetch, signed, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.pacing import Storage, prepare
from leaper.limits import MAX_FARTHEST
from leaper.model.lazy import Mapped
from leaper.notation.cells import Position
from leaper.puzzle.compiled.permutations import DISTANCE, MASK, Rotations, rotated, rotations_of
from leaper.puzzle.compiled.rewrites import WordFields
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import Permutation
from leaper.runtime.context import Context

_GOLDEN = signed(0x9E3779B97F4A7C15)
_BLOCK = 256
_AHEAD = 48
"""A state's slot is prefetched this many states before it is read."""
_CHILDREN_A_CALL = 2**19
_MOST_LOAD = 0.55
_LARGE_TABLE = 2**22
"""Below this many slots a table grows fourfold, since copying costs more than the memory."""


class Orbit:
    """The positions that can reach the `goals`, as words. `fits` says whether they can be so."""

    def __init__(self, layout: Layout, goals: Sequence[Cells]) -> None:
        self._layout = layout
        self._goals = goals
        permutations = layout.rewrites.permutations
        self._squares = [
            square
            for square, label in enumerate(goals[0])
            if any(each.sources[square] != square for each in permutations)
            or any(goal[square] != label for goal in goals)
        ]
        on_squares = [{goal[square] for square in self._squares} for goal in goals]
        self._labels = sorted(set().union(*on_squares))
        bits = max(1, (len(self._labels) - 1).bit_length())
        self._fields = WordFields(max(1, len(self._squares)), bits, has_turns=False)
        # The word 0 marks a free slot, and only a state with a single label could be that.
        self.fits = self._fields.width == 1 and all(len(labels) > 1 for labels in on_squares)

    def layers(self, context: Context) -> Iterator[Layer]:
        """The layers of a breadth-first search backwards from the goals."""
        counters, budget = context.counters, context.budget
        storage = Storage(budget)
        rotations = self._backward_rotations()
        children = np.zeros(_BLOCK * rotations.number, np.int64)
        queue = np.array([self._word(goal) for goal in self._goals], np.int64)
        prepare(budget, _enter, queue, queue, queue)
        prepare(budget, _expand, rotations, queue, children, queue, queue)
        slots = np.zeros(4 << len(queue).bit_length(), np.int64)
        stored = tail = _enter(queue.copy(), slots, queue)
        while tail:
            yield tail, Mapped(self._position, queue[: min(tail, MAX_FARTHEST)].tolist())
            layer = queue[:tail]
            queue = storage.zeros(0, np.int64)
            tail = 0
            while len(layer):
                context.proceed()
                most = min(max(1, _CHILDREN_A_CALL // rotations.number), counters.allowed)
                parents, layer = layer[:most], layer[most:]
                room = len(parents) * rotations.number
                while stored + room > _MOST_LOAD * len(slots):
                    slots = _enlarged(slots, storage)
                if tail + room > len(queue):
                    queue = storage.grown(queue[:tail], 2 * tail + room)
                new = _expand(rotations, parents, children, slots, queue[tail:])
                tail += new
                stored += new
                counters.expanded += len(parents)
                counters.generated += room
                counters.peak_stored = max(counters.peak_stored, stored)

    def _backward_rotations(self) -> Rotations:
        number = {square: i for i, square in enumerate(self._squares)}
        permutations = [
            Permutation(tuple([number[sources[square]] for square in self._squares]), name)
            for sources, name in self._layout.rewrites.backward.permutations
        ]
        return rotations_of(permutations, self._fields)

    def _word(self, cells: Cells) -> int:
        return int(self._fields.pack(bytes(self._labels.index(cells[s]) for s in self._squares))[0])

    def _position(self, word: int) -> Position:
        cells = bytearray(self._goals[0])
        for square, code in zip(self._squares, self._fields.cells(np.array([word])), strict=True):
            cells[square] = self._labels[code]
        return self._layout.decode(cells)


def _enlarged(slots: Array, storage: Storage) -> Array:
    larger = storage.zeros((4 if len(slots) < _LARGE_TABLE else 2) * len(slots), np.int64)
    for part in storage.chunks(len(slots)):
        states = slots[part].compress(slots[part] != 0)
        _enter(states, larger, states)
    return larger


@inlined
def _add_new(states: Array, slots: Array, found: Array, count: int) -> int:
    """Put the states in the hash table, add those that are new to `found`, and count on."""
    shift = 64 - lowest_bit(len(slots))
    last = len(slots) - 1
    for i in range(-_AHEAD, len(states)):
        if i + _AHEAD < len(states):
            prefetch(slots, states[u(i + _AHEAD)] * _GOLDEN >> shift & last)
        if i >= 0:
            state = states[u(i)]
            slot = state * _GOLDEN >> shift & last
            while (slots[u(slot)] != state) & (slots[u(slot)] != 0):
                slot = (slot + 1) & last
            if not slots[u(slot)]:
                slots[u(slot)] = found[u(count)] = state
                count += 1
    return count


@kernel
def _enter(states: Array, slots: Array, found: Array) -> int:
    return _add_new(states, slots, found, 0)


@kernel
def _expand(
    rotations: Rotations, parents: Array, children: Array, slots: Array, found: Array
) -> int:
    """Enter the parents' children, put the new ones in `found`, and return how many those are."""
    count = 0
    for low in range(0, len(parents), _BLOCK):
        size = min(_BLOCK, len(parents) - low)
        for permutation in range(rotations.number):
            first = permutation * size
            for i in range(size):
                children[u(first + i)] = 0
            for group in range(rotations.first[permutation], rotations.first[permutation + 1]):
                mask, distance = rotations.groups[group, MASK], rotations.groups[group, DISTANCE]
                for i in range(size):
                    children[u(first + i)] |= rotated(parents[u(low + i)] & mask, distance)
        count = _add_new(children[: rotations.number * size], slots, found, count)
    return count
