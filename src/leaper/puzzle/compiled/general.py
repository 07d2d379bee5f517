"""The heuristic for any moves: sums over the squares, and patterns with labels made alike."""

from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import NEVER
from leaper.puzzle.compiled.board import label_at
from leaper.puzzle.compiled.ranking import RankingArrays, rank_of, ranking_arrays
from leaper.puzzle.layout import Layout
from leaper.puzzle.projection import Projection
from leaper.puzzle.ranking import binomials
from leaper.puzzle.sums import DEAD, Sum


class SumArrays(NamedTuple):
    """The fields of each `Sum`. Goal `g` has those from `first[g]` to `first[g + 1]`.

    A label on a square costs `costs[sum, square * labels + label]`.
    """

    first: Array
    costs: Array
    at_goal: Array
    fall: Array
    labels: int


class PatternArrays(NamedTuple):
    """A row for each `Projection`, with its labels and the fields of its ranking.

    The set of goals `g` has the rows from `first[g]` to `first[g + 1]`. The tables lie end to end
    in `entries`, each from its place in `starts`.
    """

    first: Array
    labels: Array
    copies: Array
    weights: Array
    slots: Array
    choose: Array
    background: Array
    gap_weight: Array
    starts: Array
    entries: Array


@methods
class GeneralHeuristic(NamedTuple):
    """It works out each state's estimate in full. Its memo is room for one position's cells."""

    sums: SumArrays
    patterns: PatternArrays
    squares: int

    def memo_size(self) -> int:
        return self.squares if len(self.patterns.starts) else 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        return _estimate(self, domain, state, memo)

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        domain.play(state, move)
        h = _estimate(self, domain, state, memo[u(new) :])
        domain.play(state, move)
        return h


@inlined
def _estimate(heuristic: Any, domain: Any, state: Array, cells: Array) -> int:
    sums, patterns = heuristic.sums, heuristic.patterns
    summed = NEVER
    for goal in range(len(sums.first) - 1):
        greatest = 0
        for n in range(sums.first[goal], sums.first[goal + 1]):
            greatest = max(greatest, _summed(sums, n, domain, state))
        summed = min(summed, greatest)
    looked_up = NEVER
    for goal in range(len(patterns.first) - 1):
        greatest = 0
        for n in range(patterns.first[goal], patterns.first[goal + 1]):
            greatest = max(greatest, _looked_up(patterns, n, domain, state, cells))
        looked_up = min(looked_up, greatest)
    return max(summed, looked_up)


@inlined
def _summed(sums: SumArrays, n: int, domain: Any, state: Array) -> int:
    left = -sums.at_goal[u(n)]
    for square in range(len(domain.board.places)):
        left += sums.costs[u(n), u(square * sums.labels + label_at(domain, state, square))]
    fall = sums.fall[u(n)]
    if left <= 0:
        return 0
    return int((left + fall - 1) // fall) if fall and left < DEAD else NEVER


@inlined
def _looked_up(patterns: PatternArrays, n: int, domain: Any, state: Array, cells: Array) -> int:
    squares = len(domain.board.places)
    for square in range(squares):
        cells[square] = patterns.labels[u(n), u(label_at(domain, state, square))]
    ranking = RankingArrays(
        patterns.first,  # Only `unrank` reads the order of the labels, and the size.
        patterns.copies[u(n)],
        patterns.weights[u(n)],
        patterns.slots[u(n)],
        patterns.choose,
        patterns.background[u(n)],
        patterns.gap_weight[u(n)],
        0,
        squares,
    )
    entry = i64(patterns.entries[u(patterns.starts[u(n)] + rank_of(ranking, cells))])
    return entry - 1 if entry else NEVER


def compiled_heuristic(
    layout: Layout, sums: Sequence[Sequence[Sum]], patterns: Sequence[Sequence[Projection]]
) -> GeneralHeuristic:
    """The heuristic with each goal's sums, and the patterns for each set of goals."""
    squares, labels = len(layout.squares), len(layout.counts)
    every = [each for own in sums for each in own]
    arrays = SumArrays(
        first=_firsts(sums),
        costs=np.array([each.costs for each in every], np.int32).reshape(-1, squares * labels),
        at_goal=np.array([each.at_goal for each in every], np.int64),
        fall=np.array([each.fall for each in every], np.int64),
        labels=labels,
    )
    return GeneralHeuristic(arrays, _pattern_arrays(patterns or [[]]), squares)


def _pattern_arrays(patterns: Sequence[Sequence[Projection]]) -> PatternArrays:
    every = [each for own in patterns for each in own]
    rankings = [ranking_arrays(each.ranking) for each in every]
    tables = {id(each.table.stored): np.asarray(each.table.entries) for each in every}
    starts = dict(zip(tables, _firsts(list(tables.values())), strict=False))
    # A distance past 254 counts as 254, which keeps the estimate consistent.
    entries = [np.minimum(table, 255).astype(np.uint8, copy=False) for table in tables.values()]

    def rows(fields: Sequence[Sequence[int]]) -> Array:
        table = np.zeros((len(fields), 256), np.int64)
        for row, field in zip(table, fields, strict=True):
            row[: len(field)] = field
        return table

    return PatternArrays(
        first=_firsts(patterns),
        labels=rows([list(each.labels) for each in every]),
        copies=rows([list(ranking.copies) for ranking in rankings]),
        weights=rows([list(ranking.weights) for ranking in rankings]),
        slots=rows([list(ranking.slots) for ranking in rankings]),
        choose=max((ranking.choose for ranking in rankings), key=len, default=binomials(0)),
        background=np.array([ranking.background for ranking in rankings], np.int64),
        gap_weight=np.array([ranking.gap_weight for ranking in rankings], np.int64),
        starts=np.array([starts[id(each.table.stored)] for each in every], np.int64),
        entries=np.concatenate([np.zeros(0, np.uint8), *entries]),
    )


def _firsts(parts: Sequence[Sized]) -> Array:
    """Where each part begins if they lie end to end, and then where the last one ends."""
    return np.cumsum([0, *map(len, parts)])
