"""A heuristic that adds up a cost for each piece on its square."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.bits import Array
from leaper.kernels.domains.puzzle import label_at, parts
from leaper.kernels.jit import methods


@methods
class CostGuide(NamedTuple):
    """`costs[label << 8 | square]` is the piece's share of the estimate."""

    costs: Array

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
        label, source, target = parts(move)
        return int(h + self.costs[label << 8 | target] - self.costs[label << 8 | source])


def by_label_and_square(rows: Sequence[Sequence[int]]) -> Array:
    """The rows as one array that is indexed by `row << 8 | column`."""
    table = np.zeros((len(rows), 256), np.int64)
    table[:, : len(rows[0])] = rows
    return table.ravel()
