"""A heuristic that adds up a cost for each piece on its square."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.domains.puzzle import label_at
from leaper.kernels.plumbing.bits import Array
from leaper.kernels.plumbing.jit import methods


@methods
class CostHeuristic(NamedTuple):
    """`costs[label << 8 | square]` is a piece's share of the estimate.

    `changes`, indexed by a move's label and two squares, is what the move does to the estimate.
    """

    costs: Array
    changes: Array

    def memo_size(self) -> int:
        return 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        h = 0
        for square in range(len(domain.rules.places)):
            h += self.costs[(label_at(domain, state, square) & 255) << 8 | square & 255]
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        return int(h + self.changes[move & 0xFFFFFF])


def cost_heuristic(rows: Sequence[Sequence[int]]) -> CostHeuristic:
    """The heuristic in which a piece on a square adds `rows[label][square]`."""
    costs, squares = np.array(rows, np.int16), len(rows[0])
    changes = np.zeros((len(rows), 256, 256), np.int16)
    changes[:, :squares, :squares] = costs[:, :, None] - costs[:, None, :]
    return CostHeuristic(by_label_and_square(rows), changes.ravel())


def by_label_and_square(rows: Sequence[Sequence[int]]) -> Array:
    """The rows as one array that is indexed by `row << 8 | column`."""
    table = np.zeros((len(rows), 256), np.int64)
    table[:, : len(rows[0])] = rows
    return table.ravel()
