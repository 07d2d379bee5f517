"""Counting a leaper's shortest paths down a distance field, a whole layer at a time with NumPy."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaper.model.pieces import Piece
from leaper.runtime.context import Context


def count_paths(distances: NDArray[Any], start: int, piece: Piece, context: Context) -> int:
    """How many shortest paths lead from the square with the flat index `start` down to distance 0.

    Only one layer is kept: its squares, and a big integer for the ways to each.
    """
    height, width = distances.shape
    dx, dy = np.array(piece.steps).T
    squares = np.array([start])
    ways = np.array([1], object)
    for remaining in reversed(range(distances.flat[start])):
        context.check(len(squares))
        context.budget.memory.require(
            distances.nbytes + len(squares) * (2 * sys.getsizeof(ways[0]) + 50 * len(dx))
        )
        context.budget.check()
        context.counters.expanded += len(squares)
        rows, columns = squares[:, None] // width - dy, squares[:, None] % width + dx
        onward = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        onward[onward] = distances[rows[onward], columns[onward]] == remaining
        parents, children = np.nonzero(onward)[0], rows[onward] * width + columns[onward]
        order = np.argsort(children)
        squares, firsts = np.unique(children[order], return_index=True)
        ways = np.add.reduceat(ways[parents[order]], firsts)
    return int(ways[0])
