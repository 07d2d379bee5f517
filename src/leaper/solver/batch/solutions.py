"""The moves for many lines at once: read off a complete table, and replayed as arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaper.model.puzzle import Puzzle
from leaper.model.rules import piece_of
from leaper.puzzle.accelerators.descent import descents
from leaper.puzzle.complete import CompleteTable
from leaper.puzzle.layout import layout_of
from leaper.puzzle.ranking import Ranking, binomials
from leaper.solver.batch.answers import Moves

Array = NDArray[Any]


def solutions(puzzle: Puzzle, table: CompleteTable, boards: Array, costs: Array) -> list[Moves]:
    """A shortest solution for each row of cells, given its cost. The layout must be `simple`."""
    layout, ranking = layout_of(puzzle), Ranking(layout_of(puzzle))
    choose = binomials(max((layout.pieces.copies[label] for label in ranking.order), default=0))
    entries = np.frombuffer(table.stored.data, f"u{table.stored.header['width']}")
    moves = descents(layout, ranking, choose, entries, boards, costs).astype(np.int64)
    movers = _replay(puzzle, boards.copy(), costs, moves)
    # Each distinct move is one object, so a line costs only a list of references.
    kinds, which = np.unique(movers << 16 | moves[..., 0] << 8 | moves[..., 1], return_inverse=True)
    shown = np.empty(len(kinds), object)
    for i, kind in enumerate(kinds.tolist()):
        shown[i] = (
            layout.pieces.labels[kind >> 16],
            *(layout.squares[kind >> s & 255] for s in (8, 0)),
        )
    rows = shown[which.reshape(movers.shape)].tolist()
    return [Moves(row[:cost]) for row, cost in zip(rows, costs.tolist(), strict=True)]


def _replay(puzzle: Puzzle, boards: Array, costs: Array, moves: Array) -> Array:
    """The label that makes each move. Raises unless every row is a legal way to the goal."""
    layout = layout_of(puzzle)
    piece, squares = piece_of(puzzle, layout.pieces.labels[-1]), layout.squares
    steps = set(piece.steps) - piece.lame
    leaps = np.array([[(x - u, y - v) in steps for x, y in squares] for u, v in squares])
    for a, b in puzzle.links if piece.link else ():
        leaps[layout.number[a], layout.number[b]] = True
    movers, legal = np.zeros(moves.shape[:2], np.int64), True
    for step in range(moves.shape[1]):
        rows = np.flatnonzero(costs > step)
        source, target = moves[rows, step].T
        movers[rows, step] = label = boards[rows, source]
        in_turn = label == layout.turns[step % layout.phases] if layout.turns else label > 0
        legal &= (in_turn & leaps[source, target] & (boards[rows, target] == 0)).all()
        boards[rows, source], boards[rows, target] = 0, label
    if not (legal and (boards == np.frombuffer(layout.goal.cells, np.uint8)).all()):
        raise RuntimeError("a solution broke the rules when it was replayed")
    return movers
