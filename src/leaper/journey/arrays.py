"""Reading a journey's distance field with NumPy, in memory that is small beside the field."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaper.errors import InputError
from leaper.journey.fields import DistanceField
from leaper.model.numbers import SUM_SLACK
from leaper.model.pieces import Piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context

Distances = NDArray[Any]

_CHUNK = 2**18
_FARTHEST_COST = 10**7


def histogram(distances: Distances) -> list[int]:
    """How many squares lie at each distance, rounded down to a whole number."""
    if (farthest := distances.max()) > _FARTHEST_COST and farthest > distances.size:
        remedy = "give a max_cost (--max-cost), or call leaper.distances"
        raise InputError(f"a square costs {farthest}, and a census counts up to 10^7; {remedy}")
    counts = np.zeros(
        int(_rounded_down(farthest)) + 2, np.int64
    )  # Index -1 takes those not reached.
    for _, chunk in _chunks(distances):
        np.add.at(counts, _rounded_down(chunk), 1)
    return [int(count) for count in counts[:-1].tolist()]


def squares_at(field: DistanceField, distance: int) -> Iterator[Square]:
    """The squares at one distance when it is rounded down, row by row from the top left."""
    (height, width), (left, bottom) = field.array.shape, field.corner
    for first, chunk in _chunks(field.array):
        for place in np.flatnonzero(_rounded_down(chunk) == distance).tolist():
            row, column = divmod(first + place, width)
            yield left + column, bottom + height - 1 - row


def count_descents(
    distances: Distances, start: tuple[int, int], piece: Piece, context: Context
) -> int:
    """How many shortest paths lead from the `[row, column]` `start` down to distance 0.

    Only one layer is kept: its squares, and a big integer for the ways to each.
    """
    height, width = distances.shape
    dx, dy = np.array(piece.steps).T
    squares, ways = np.array([start[0] * width + start[1]]), np.array([1], object)
    for remaining in reversed(range(distances[start])):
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


def _rounded_down(distances: Distances) -> Distances:
    """The whole part of each distance. Ten steps of 0.1 reach 1, though their floats fall short."""
    return (distances * SUM_SLACK).astype(int) if distances.dtype.kind == "f" else distances


def _chunks(distances: Distances) -> Iterator[tuple[int, Distances]]:
    """The distances in reading order, a piece at a time, each with its first square's number."""
    height, width = distances.shape
    rows = max(1, _CHUNK // width)
    for row in range(0, height, rows):
        for column in range(0, width, _CHUNK):
            part = distances[row : row + rows, column : column + _CHUNK]
            yield row * width + column, part.ravel()
