"""A puzzle as a problem for the searches in sorted layers, with its symmetries as tables."""

from collections.abc import Callable, Iterable

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelHeuristic, KernelSpace
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.sums import Field, Sums, tabulate
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.symmetry import Symmetry, exchanging, fixing

Fields = Callable[[Array], Iterable[Field]]
"""The fields of a state that add up to `terms[square, label]` over its squares."""


def puzzle_problem(
    layout: Layout,
    space: KernelSpace,
    heuristics: tuple[KernelHeuristic, KernelHeuristic],
    start: Cells | None,
) -> BidirectionalProblem:
    """The problem for any puzzle. Without its `start`, no symmetry is used."""
    board = words_of(layout).board
    problem = BidirectionalProblem(space, heuristics)
    labels = np.arange(len(layout.pieces.labels))
    bits = np.zeros((len(board.places), len(labels), problem.width), np.int64)
    for square, place in enumerate(board.places):
        bits[square, :, place >> 6] = labels << (place & 63)

    def fields(terms: Array) -> Iterable[Field]:
        padded = (np.resize(row, (board.mask + 1, problem.width)) for row in terms)
        return map(Field, board.places.tolist(), padded)

    # The image of a state that stands for several positions need not be the one that stands for
    # their images, so the two ends of a search could miss each other.
    if not start or layout.facts.joins_positions:
        return problem
    return with_symmetries(problem, layout, start, bits, fields)


def with_symmetries(
    problem: BidirectionalProblem, layout: Layout, start: Cells, bits: Array, fields: Fields
) -> BidirectionalProblem:
    """Add the puzzle's symmetries. A label on a square adds `bits[square, label]` to a state."""

    def change(symmetry: Symmetry) -> Sums:
        return tabulate(fields(bits[np.ix_(symmetry.squares, symmetry.labels)] - bits))

    mirror = exchanging(layout, start)
    return problem._replace(
        symmetries=list(map(change, fixing(layout, start)[1:])),
        mirror=change(mirror) if mirror else None,
    )
