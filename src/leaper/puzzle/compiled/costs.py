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
from leaper.puzzle.sums import DEAD


@methods
class CostHeuristic(NamedTuple):
    """`costs[label << 8 | square]` is a piece's share of the estimate.

    `changes`, indexed by a move's label and two squares, is what the move does to the estimate.
    It serves pebble motion to one goal, where it is quicker than `LeastCostHeuristic`.
    """

    costs: Array
    changes: Array

    def memo_size(self) -> int:
        return 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        h = 0
        for square in range(len(domain.board.places)):
            h += self.costs[(label_at(domain, state, square) & 255) << 8 | square & 255]
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        return int(h + self.changes[move & 0xFFFFFF])


@methods
class LeastCostHeuristic(NamedTuple):
    """The least, over the goals, of such a sum. It also allows for a move that changes a label.

    `costs[goal, label << 8 | square]` is a piece's share. A node's memo has the sum for each goal.
    """

    costs: Array

    def memo_size(self) -> int:
        return len(self.costs)

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        least = NEVER
        for goal in range(len(self.costs)):
            h = 0
            for square in range(len(domain.board.places)):
                h += self.costs[goal, label_at(domain, state, square) << 8 | square]
            memo[goal], least = h, min(least, h)
        return least if least < DEAD else NEVER

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        step = domain.tracked_step(move)
        label, source, target = parts(step)
        before = label << 8 | source
        after = label_after(step) << 8 | target
        least = NEVER
        for goal in range(len(self.costs)):
            h = i64(memo[u(row + goal)]) + self.costs[goal, u(after)] - self.costs[goal, u(before)]
            memo[u(new + goal)], least = h, min(least, h)
        return least if least < DEAD else NEVER


def least_cost_heuristic(goals: Sequence[Sequence[Sequence[int]]]) -> LeastCostHeuristic:
    """The heuristic in which a piece on a square adds `goals[goal][label][square]`."""
    return LeastCostHeuristic(np.array([by_label_and_square(rows) for rows in goals]))


def cost_heuristic(rows: Sequence[Sequence[int]]) -> CostHeuristic:
    """The heuristic in which a piece on a square adds `rows[label][square]`."""
    costs, squares = np.array(rows, np.int16), len(rows[0])
    changes = np.zeros((len(rows), 256, 256), np.int16)
    changes[:, :squares, :squares] = costs[:, :, None] - costs[:, None, :]
    return CostHeuristic(by_label_and_square(rows), changes.ravel())


@lru_cache(maxsize=4)
def tie_breaker(layout: Layout) -> CostHeuristic:
    """The score by which a beam chooses between states whose estimates are equal, or nearly so."""
    return cost_heuristic(tie_costs(layout))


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
