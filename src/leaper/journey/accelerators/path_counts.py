"""Counting a leaper's shortest paths down a distance field, a whole layer at a time with NumPy."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaper.journey.grid import NumberedGrid
from leaper.runtime.context import Context


def count_paths(grid: NumberedGrid, field: NDArray[Any], start: int, context: Context) -> int:
    """How many shortest paths lead from the square with this number down to distance 0.

    Only one layer is kept: its squares, and a big integer for the ways to each.
    """
    offsets = np.array(grid.offsets)
    squares = np.array([start])
    ways = np.array([1], object)
    for remaining in reversed(range(field[start])):
        context.check(len(squares))
        bytes_each = 2 * sys.getsizeof(ways[0]) + 50 * len(offsets)
        context.budget.memory.require(field.nbytes + len(squares) * bytes_each)
        context.counters.expanded += len(squares)
        targets = squares[:, None] + offsets
        onward = (targets >= 0) & (targets < len(field))
        onward[onward] = field[targets[onward]] == remaining
        parents, children = np.nonzero(onward)[0], targets[onward]
        order = np.argsort(children)
        squares, firsts = np.unique(children[order], return_index=True)
        ways = np.add.reduceat(ways[parents[order]], firsts)
    return int(ways[0])
