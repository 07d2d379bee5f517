"""Heuristics that add up a cost for each piece on its square."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.interface import NEVER
from leaper.puzzle.compiled.board import label_after, label_at, parts
from leaper.puzzle.layout import Layout


@methods
class CostHeuristic(NamedTuple):
    """The least, over the goals, of a sum to which each piece adds its share.

    `costs[goal, label << 8 | square]` is that share. With several goals a node's memo has the sum
    for each. With one, the estimate is the sum, and there is no memo.
    """

    costs: Array

    def memo_size(self) -> int:
        return len(self.costs) if len(self.costs) > 1 else 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        least = NEVER
        for goal in range(len(self.costs)):
            h = 0
            for square in range(len(domain.rules.places)):
                h += self.costs[u(goal), u(label_at(domain, state, square) << 8 | square)]
            least = min(least, h)
            if len(self.costs) > 1:
                memo[goal] = h
        return least

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        step = domain.tracked_step(move)
        label, source, target = parts(step)
        before = u(label << 8 | source)
        after = u(label_after(step) << 8 | target)
        if len(self.costs) == 1:
            return int(h + self.costs[0, after] - self.costs[0, before])
        least = NEVER
        for goal in range(len(self.costs)):
            h = i64(memo[u(row + goal)]) + self.costs[goal, after] - self.costs[goal, before]
            memo[u(new + goal)] = h
            least = min(least, h)
        return least


def cost_heuristic(goals: Sequence[Sequence[Sequence[int]]]) -> CostHeuristic:
    """The heuristic in which a piece on a square adds `goals[goal][label][square]`."""
    return CostHeuristic(np.array([by_label_and_square(rows) for rows in goals]))


@lru_cache(maxsize=4)
def tie_breaker(layout: Layout) -> CostHeuristic:
    """The score by which a beam chooses between states whose estimates are equal, or nearly so."""
    return cost_heuristic([tie_costs(layout)])


def tie_costs(layout: Layout) -> list[list[int]]:
    """What each label adds to the tie-breaker on each square. It is no lower bound.

    It is higher for a piece that is far from every target, or off target with few moves.
    """
    if not layout.is_exact_pebble_motion:
        return [[0] * len(layout.squares)] * len(layout.counts)
    links = layout.graph.links
    most_moves = max(map(len, links))

    def cost(far: int, square: int) -> int:
        moves_lacked = 2 + most_moves - len(links[square])
        return 2 * min(far, 100) ** 2 + moves_lacked if far else 0

    rows = layout.distances_to(layout.goal)
    return [[cost(far, square) for square, far in enumerate(row)] for row in rows]


def by_label_and_square(rows: Sequence[Sequence[int]]) -> Array:
    """The rows as one array that is indexed by `row << 8 | column`."""
    table = np.zeros((len(rows), 256), np.int64)
    table[:, : len(rows[0])] = rows
    return table.ravel()
