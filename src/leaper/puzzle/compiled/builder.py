"""Filling a complete table in the compiled tier, with the moves of the searches' own domain.

An entry is 0 until its state is reached, and then the distance plus 1. Threads that race to an
entry write the same value, so they need no locks.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from leaper.jit.bits import Array, i64, prefetch, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.interface import (
    NO_MOVE,
    Domain,
    KernelSpace,
    Scratch,
    TooManySuccessors,
    scratch_for,
)
from leaper.jit.pacing import Storage, on_all_cores, prepare
from leaper.puzzle.compiled.board import label_at
from leaper.puzzle.compiled.ranking import RankingArrays, rank_of, ranking_arrays, unrank
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.ranking import Ranking, StateRanking
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD

_BLOCK = 7
"""A layer's scan skips the blocks of 2^7 entries that the last layer did not write."""
_MOST_BLOCKS_A_JOB = 1024
_WAITING = 32
"""This many entries are prefetched before any of them is written."""

# A thread's `work` array has a state's cells, room for `unrank`, and the ranks that are waiting.
_UNUSED = 256
_RANKS = 512


@inlined
def _load(arrays: RankingArrays, domain: Any, index: int, work: Array, state: Array) -> None:
    """Put the words of an entry's state in `state`."""
    board = domain.board
    cells = work[:_UNUSED]
    unrank(arrays, index % arrays.size, cells, work[_UNUSED:_RANKS])
    for w in range(domain.width()):
        state[w] = 0
    state[u(board.turn_place >> 6)] = index // arrays.size << (board.turn_place & 63)
    for square in range(arrays.squares):
        place = board.places[square]
        state[u(place >> 6)] |= cells[square] << (place & 63)


@inlined
def _enter(entries: Array, written: Array, ranks: Array, count: int, value: int) -> None:
    for i in range(count):
        if not entries[u(ranks[i])]:
            entries[u(ranks[i])] = value
            written[u(ranks[i] >> _BLOCK)] = True


@kernel
def _enter_goals(
    arrays: RankingArrays,
    domain: Any,
    entries: Array,
    written: Array,
    blocks: Array,
    work: Array,
    scratch: Scratch,
) -> int:
    """Write 1 in those entries of `blocks` that are legal goals."""
    state, out, costs, _ = scratch
    for block in blocks:
        for index in range(block << _BLOCK, min((block + 1) << _BLOCK, len(entries))):
            _load(arrays, domain, index, work, state)
            if domain.is_goal(state):
                entries[u(index)] = domain.may_stand(state, out, costs)
                written[u(block)] = True
    return 0


@kernel
def _expand(
    arrays: RankingArrays,
    domain: Any,
    entries: Array,
    written: Array,
    blocks: Array,
    work: Array,
    scratch: Scratch,
    value: int,
) -> int:
    """Enter the predecessors of the entries in `blocks` that hold `value`, and count them."""
    cells = work[:_UNUSED]
    ranks = work[_RANKS:]
    state, out, costs, _ = scratch
    generated = waiting = 0
    for block in blocks:
        for index in range(block << _BLOCK, min((block + 1) << _BLOCK, len(entries))):
            if entries[u(index)] != value:
                continue
            _load(arrays, domain, index, work, state)
            # The entries of the turn before come `size` earlier, and those of the last turn last.
            first = index - index % arrays.size - arrays.size
            first += len(entries) if first < 0 else 0
            low, high = domain.moves(state, NO_MOVE, BACKWARD, out, costs)
            for i in range(low, high):
                move = domain.pick(state, out, i)
                domain.play(state, move)
                for square in range(arrays.squares):
                    cells[square] = label_at(domain, state, square)
                domain.play(state, move)
                ranks[u(waiting)] = first + rank_of(arrays, cells)
                prefetch(entries, ranks[u(waiting)])
                waiting += 1
                if waiting == _WAITING:
                    _enter(entries, written, ranks, waiting, value + 1)
                    waiting = 0
            generated += high - low
    _enter(entries, written, ranks, waiting, value + 1)
    return generated


@kernel
def _count(entries: Array, blocks: Array, value: int, counted: int) -> tuple[int, int]:
    """How many entries in `blocks` hold `value`: in all, and among the first `counted`."""
    count = early = 0
    for block in blocks:
        for index in range(block << _BLOCK, min((block + 1) << _BLOCK, len(entries))):
            found = i64(entries[u(index)] == value)
            count += found
            early += found & (index < counted)
    return count, early


class CompiledBuilder:
    """The `Builder` for any rules, which works on all cores."""

    def __init__(self, layout: Layout, domain: Domain, fanout: int, context: Context) -> None:
        self._layout = layout
        self._context = context
        self._storage = Storage(context.budget)
        self._arrays = ranking_arrays(Ranking(layout))
        self._words = words_of(layout)
        self._space = self._words.kernel_space(layout.goal.cells, domain, fanout)
        self.entries = self._storage.zeros(layout.size, np.uint8)
        self._written = self._storage.zeros((layout.size >> _BLOCK) + 1, np.bool_)

    def layers(self) -> Iterator[tuple[int, int]]:
        budget = self._context.budget
        value = 1

        def counting(blocks: Array) -> tuple[Any, ...]:
            return self.entries, blocks, value, self._arrays.size

        with on_all_cores(budget) as run:
            self._enter_goals(run)
            while len(blocks := np.flatnonzero(self._written)):
                if value == np.iinfo(self.entries.dtype).max:
                    self._widen()
                if value & (value + 1) == 0:  # At first, and whenever the entries may be wider.
                    prepare(budget, _count, *counting(blocks))
                    prepare(budget, _expand, *self._arguments(self._space, blocks), value)
                self._written[blocks] = False
                jobs = _jobs(blocks)
                counts = run(lambda job: _count(*counting(job)), jobs)
                states, counted = map(sum, zip(*counts, strict=True))
                yield states, counted
                self._space, generated = self._with_room(run, _expand, self._space, jobs, value)
                self._context.counters.generated += generated
                value += 1

    def _enter_goals(self, run: Callable[..., list[Any]]) -> None:
        """Enter the goals from their list or, if they are too many, by testing every state."""
        layout = self._layout
        if layout.goal.is_listed:
            ranks = np.fromiter(map(StateRanking(layout).rank, packing_of(layout).goals), np.int64)
            self.entries[ranks] = 1
            self._written[ranks >> _BLOCK] = True
            return
        space = self._words.kernel_space(layout.goal.cells, *self._words.general_domain)
        jobs = _jobs(np.arange(len(self._written)))
        prepare(self._context.budget, _enter_goals, *self._arguments(space, jobs[0]))
        self._with_room(run, _enter_goals, space, jobs)

    def _with_room(
        self,
        run: Callable[..., list[Any]],
        entry: Callable[..., int],
        space: KernelSpace,
        jobs: list[Array],
        *more: int,
    ) -> tuple[KernelSpace, int]:
        """Run a kernel on each job, and again with a greater fanout until no move is lost.

        Return the space that had room, and the sum of the kernel's results.
        """
        while True:
            results = run(lambda job, now=space: entry(*self._arguments(now, job), *more), jobs)
            try:
                space.check()
                return space, sum(results)
            except TooManySuccessors:
                space = space.roomier(self._context.budget.memory)

    def _arguments(self, space: KernelSpace, blocks: Array) -> tuple[Any, ...]:
        work = np.empty(_RANKS + _WAITING, np.int64)
        scratch = scratch_for(space)
        return self._arrays, space.domain, self.entries, self._written, blocks, work, scratch

    def _widen(self) -> None:
        wider = self._storage.zeros(len(self.entries), np.dtype(f"u{2 * self.entries.itemsize}"))
        for part in self._storage.chunks(len(wider)):
            wider[part] = self.entries[part]
        self.entries = wider


def _jobs(blocks: Array) -> list[Array]:
    """The blocks in groups: enough to share out, and each short enough to meet a time limit."""
    size = min(_MOST_BLOCKS_A_JOB, max(64, len(blocks) // 8))
    return [blocks[i : i + size] for i in range(0, len(blocks), size)]
