"""Filling a pattern's table by breadth-first search from the goal, a layer at a time."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import private
from leaper.jit.pacing import on_all_cores, prepare
from leaper.puzzle.compiled.board import bitboard
from leaper.puzzle.patterns import rows as pattern_rows
from leaper.puzzle.patterns.pattern import Pattern
from leaper.puzzle.patterns.permutations import shifts
from leaper.puzzle.patterns.rows import PatternBoard, TableParts
from leaper.puzzle.ranking import binomials
from leaper.runtime import activity
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps

_FAR = 255
"""The entry of a placement that is at least this far from the goal, or cannot reach it."""

_JOB_STEPS, _JOBS_A_CORE = 2**24, 4
"""How much of the search is done between two pauses."""

_FILLED = 2**24
"""How many bytes of a new table are filled between two pauses."""


def fill(pattern: Pattern, budget: Budget, held: int, title: str) -> Steps[Array]:
    """The pattern's table, built on every core beside `held` bytes of other tables."""
    with on_all_cores(budget) as run:
        builder = _PatternBuilder(pattern, budget, run)
        budget.memory.require(held + pattern.entries_at)
        index, rows = yield from builder.index()
        links_at = pattern.links_at(index.data)
        size = links_at + 4 * rows * pattern.row_links
        budget.memory.require(held + len(index) + size + rows)
        whole = yield from _blank(index, size)
        whole[pattern.indexer(whole.data)(pattern.targets, pattern.home or 0)] = 0
        entries = whole[len(index) : links_at]
        moves = shifts(pattern.copies).ravel()
        visits = np.zeros(rows, np.uint8)
        table = TableParts(*_parts(pattern, index), entries, visits, moves, pattern.permutations)
        if pattern.row_links:
            links = whole[links_at:].view(np.int32).reshape(rows, pattern.pieces, -1)
            yield from builder.over_all_sets(pattern_rows.link_rows, table, links)
        yield from builder.search(table, title)
    return whole


class _PatternBuilder:
    """Runs kernels over all of a pattern's sets, as short jobs for `run` to share out."""

    def __init__(self, pattern: Pattern, budget: Budget, run: Callable[..., list[int]]) -> None:
        self._pattern, self._budget, self._run = pattern, budget, run
        links = pattern.graph.links
        self._board = PatternBoard(
            first=np.cumsum([0, *map(len, links)]),
            links=np.array([*chain.from_iterable(links)], np.int64),
            around=np.array([bitboard(b for b in each if b < 64) for each in links]),
            choose=binomials(pattern.pieces),
            pieces=pattern.pieces,
        )

    def index(self) -> Steps[tuple[Array, int]]:
        """What comes before the entries, and the number of rows."""
        index = np.zeros(self._pattern.entries_at, np.uint8)
        if self._pattern.home is None:
            return index, self._pattern.sets
        firsts, regions = _parts(self._pattern, index)
        rows = yield from self.over_all_sets(pattern_rows.find_regions, firsts[1:], regions)
        firsts.cumsum(out=firsts)
        return index, rows

    def search(self, table: TableParts, title: str) -> Steps[None]:
        """Expand layer after layer, and show how much of the table that has covered."""
        done = 0
        for depth in range(_FAR - 1):
            with activity.doing(f"{title} ({done / len(table.entries):.0%})"):
                expanded = yield from self.over_all_sets(pattern_rows.expand, table, depth)
            if not expanded:
                break
            done += expanded

    def over_all_sets(self, entry: Callable[..., int], *arguments: Any) -> Steps[int]:
        """Run a kernel on every stretch of the sets, and add up what it returns."""
        sets = self._pattern.sets
        batch = _JOBS_A_CORE * self._budget.cores
        step = max(1, _JOB_STEPS // int(self._pattern.steps_a_row + 1))
        total = 0

        def given(low: int, high: int) -> tuple[Any, ...]:
            work = private(pattern_rows.SQUARES + self._pattern.permutations + 1, np.int64)
            return self._board, *arguments, work, low, min(high, sets)

        prepare(self._budget, entry, *given(0, 0))
        lows = range(0, sets, step)
        for first in range(0, len(lows), batch):
            jobs = lows[first : first + batch]
            total += sum(self._run(lambda low: entry(*given(low, low + step)), jobs))
            yield None
        return total


def _parts(pattern: Pattern, index: Array) -> tuple[Array, Array]:
    """Each set's first row, and its squares' regions."""
    return index[: pattern.regions_at].view(np.int32), index[pattern.regions_at :]


def _blank(index: Array, size: int) -> Steps[Array]:
    """The index, followed by entries that are all far."""
    whole = np.empty(size, np.uint8)
    for low in range(0, len(whole), _FILLED):
        part, head = whole[low : low + _FILLED], index[low : low + _FILLED]
        part[: len(head)], part[len(head) :] = head, _FAR
        yield None
    return whole
