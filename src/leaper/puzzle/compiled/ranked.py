"""Filling a complete table for pieces that all leap alike, a state at a time.

An entry is 0 until its state is reached, and then the distance plus 1. Threads that race to an
entry write the same value, so they need no locks.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, popcount, prefetch, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.pacing import Storage, on_all_cores, prepare
from leaper.puzzle.layout import Layout
from leaper.runtime.context import Context

BLOCK = 7
"""A layer's scan skips the blocks of 2^7 entries that the last layer did not write."""

_CHUNK = 2**12
_WAITING = 32
"""This many entries are prefetched before any of them is written."""


class RankingArrays(NamedTuple):
    """The fields of a `Ranking`, which explains them, as arrays for a kernel.

    `choose` has the binomial coefficients. The squares that a leap joins to square `s` are
    `links[first[s]:first[s + 1]]`.
    """

    order: Array
    copies: Array
    weights: Array
    slots: Array
    choose: Array
    background: int
    gap_weight: int
    size: int
    turns: Array
    first: Array
    links: Array


def ranking_arrays(layout: Layout, ranking: Any, choose: Array) -> RankingArrays:
    """The arrays for a layout's ranking."""
    lists = ranking.order, layout.pieces.copies, ranking.weights, ranking.slots
    order, copies, weights, slots = (np.array(items, np.int64) for items in lists)
    return RankingArrays(
        *(order, copies, weights, slots, choose),
        *(ranking.background, ranking.gap_weight, ranking.size),
        turns=np.array(layout.turns, np.int64),
        first=np.cumsum([0, *map(len, layout.graph.links)]),
        links=np.array([b for links in layout.graph.links for b in links], np.int64),
    )


@inlined
def rank_of(arrays: RankingArrays, cells: Array) -> int:
    """The number of an arrangement."""
    rank, used, squares = 0, 0, len(arrays.first) - 1 - (arrays.gap_weight > 0)
    if arrays.gap_weight:
        rank = squares * arrays.gap_weight
    for square in range(squares):
        label = cells[square]
        if arrays.gap_weight and not label:
            rank += (square - squares) * arrays.gap_weight
            label = cells[u(squares)]
        if label != arrays.background:
            # `used` has a bit for each piece met so far, in the order of the labels.
            slot = arrays.slots[u(label)]
            earlier = popcount(used & ((1 << slot) - 1))
            same = popcount(used >> slot & ((1 << arrays.copies[u(label)]) - 1))
            rank += (
                arrays.weights[u(label)] * arrays.choose[u((same + 1) << 8 | (square - earlier))]
            )
            used |= 1 << (slot + same)
    return rank


@inlined
def unrank(arrays: RankingArrays, rank: int, cells: Array, unused: Array) -> None:
    """Fill `cells` with the arrangement that has this number. `unused` is room to work in."""
    left = last = len(arrays.first) - 1 - (arrays.gap_weight > 0)
    gap = rank // arrays.gap_weight if arrays.gap_weight else 0
    rank -= gap * arrays.gap_weight
    for square in range(left):
        cells[square], unused[square] = arrays.background, square
    for label in arrays.order:
        digit, rank = divmod(rank, arrays.weights[u(label)])
        place = left
        for j in range(arrays.copies[u(label)], 0, -1):
            place = digit if j == 1 else place - 1
            while arrays.choose[u(j << 8 | place)] > digit:
                place -= 1
            digit -= arrays.choose[u(j << 8 | place)]
            cells[u(unused[u(place)])] = label
            left -= 1
            later = place
            while later < left:
                unused[u(later)] = unused[u(later + 1)]
                later += 1
    if arrays.gap_weight:
        cells[u(last)] = cells[u(gap)]
        cells[u(gap)] = 0


@inlined
def _enter(table: Array, written: Array, children: Array, count: int, value: int) -> None:
    for i in range(count):
        if not table[u(children[i])]:
            table[u(children[i])], written[u(children[i] >> BLOCK)] = value, True


@kernel
def _expand(
    arrays: RankingArrays, table: Array, blocks: Array, written: Array, work: Array, value: int
) -> int:
    """Enter the predecessors of the entries in `blocks` that hold `value`, and count them."""
    cells, unused, children = work[:256], work[256:512], work[512:]
    generated, waiting = 0, 0
    for block in blocks:
        for index in range(block << BLOCK, min((block + 1) << BLOCK, len(table))):
            if table[u(index)] != value:
                continue
            turn, mover = 0, 0
            if len(arrays.turns):
                turn = (index // arrays.size + len(arrays.turns) - 1) % len(arrays.turns)
                mover = arrays.turns[turn]
            unrank(arrays, index % arrays.size, cells, unused)
            for target in range(len(arrays.first) - 1):
                if cells[target]:
                    continue
                for link in range(arrays.first[target], arrays.first[target + 1]):
                    source = arrays.links[u(link)]
                    label = cells[u(source)]
                    if label and (label == mover or not mover):
                        cells[u(source)], cells[target] = 0, label
                        children[u(waiting)] = turn * arrays.size + rank_of(arrays, cells)
                        cells[u(source)], cells[target] = label, 0
                        prefetch(table, children[u(waiting)])
                        generated, waiting = generated + 1, waiting + 1
                        if waiting == _WAITING:
                            _enter(table, written, children, waiting, value + 1)
                            waiting = 0
    _enter(table, written, children, waiting, value + 1)
    return generated


@kernel
def _count(table: Array, blocks: Array, value: int, size: int) -> tuple[int, int]:
    """How many entries in `blocks` hold `value`: in all, and among the first `size`."""
    count, early = 0, 0
    for block in blocks:
        for index in range(block << BLOCK, min((block + 1) << BLOCK, len(table))):
            found = i64(table[u(index)] == value)
            count, early = count + found, early + (found & (index < size))
    return count, early


class RankedBuilder:
    """Builds a complete `table` by breadth-first search from the goal, a layer at a time."""

    def __init__(self, layout: Layout, ranking: Any, choose: Array, context: Context) -> None:
        self._layout, self._context, self._storage = layout, context, Storage(context.budget)
        self._kernel: Callable[..., int] = _expand
        self._extra: tuple[Any, ...] = ()  # The kernel's arguments after `value`.
        self._room = _WAITING
        self._arrays = ranking_arrays(layout, ranking, choose)
        self.table = self._storage.zeros(ranking.size * layout.phases, np.uint8)
        self._goals = ranking.rank(layout.goal.cells) + ranking.size * np.arange(layout.phases)

    def layers(self) -> Iterator[tuple[int, int]]:
        """Yield each layer's size, and how many of its states have the first label to move."""
        written = self._storage.zeros((len(self.table) >> BLOCK) + 1, np.bool_)
        budget, value = self._context.budget, 1

        def counting(blocks: Array) -> tuple[Any, ...]:
            return self.table, blocks, value, self._arrays.size

        def expanding(blocks: Array) -> tuple[Any, ...]:
            return self._arrays, self.table, blocks, written, self._work(), value, *self._extra

        with on_all_cores(budget) as run:
            self._begin(written, run)
            while len(blocks := np.flatnonzero(written)):
                if value == np.iinfo(self.table.dtype).max:
                    self._widen()
                if value & (value + 1) == 0:
                    prepare(budget, _count, *counting(blocks))
                    prepare(budget, self._kernel, *expanding(blocks))
                written[blocks] = False
                most = _CHUNK if self._layout.simple else _CHUNK // 16
                size = min(most, max(64, len(blocks) // 8))
                chunks = [blocks[i : i + size] for i in range(0, len(blocks), size)]
                counts = run(lambda chunk: _count(*counting(chunk)), chunks)
                states, boards = map(sum, zip(*counts, strict=True))
                yield states, boards
                generated = run(lambda chunk: self._kernel(*expanding(chunk)), chunks)
                self._context.counters.generated += sum(generated)
                value += 1

    def _begin(self, written: Array, run: Callable[..., list[Any]]) -> None:
        self.table[self._goals], written[self._goals >> BLOCK] = 1, True

    def _work(self) -> Array:
        """One thread's cells, unused squares and room for children."""
        return np.empty(512 + self._room, np.int64)

    def _widen(self) -> None:
        wider = self._storage.zeros(len(self.table), np.dtype(f"u{2 * self.table.itemsize}"))
        for part in self._storage.chunks(len(wider)):
            wider[part] = self.table[part]
        self.table = wider
