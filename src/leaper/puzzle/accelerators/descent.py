"""Shortest solutions of many positions at once, read off a complete table."""

from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.puzzle.compiled.ranked import RankingArrays, rank_of, ranking_arrays
from leaper.puzzle.layout import Layout


@kernel
def _descend(
    arrays: RankingArrays, table: Array, boards: Array, costs: Array, moves: Array
) -> None:
    """Solve each board by moves that lower its entry by one, and note their two squares."""
    for b in range(len(boards)):
        cells = boards[b]
        for step in range(costs[b]):
            phases = max(1, len(arrays.turns))
            mover = arrays.turns[step % phases] if len(arrays.turns) else 0
            first, found = (step + 1) % phases * arrays.size, False
            for target in range(len(cells)):
                link = arrays.first[target]
                while link < arrays.first[target + 1] and not cells[target]:
                    source = arrays.links[u(link)]
                    label, link = cells[u(source)], link + 1
                    if label and (label == mover or not mover):
                        cells[u(source)], cells[target] = 0, label
                        found = table[u(first + rank_of(arrays, cells))] == costs[b] - step
                        moves[b, step, 0], moves[b, step, 1] = source, target
                        if not found:
                            cells[u(source)], cells[target] = label, 0
                if found:
                    break


def descents(
    layout: Layout, ranking: Any, choose: Array, table: Array, boards: Array, costs: Array
) -> Array:
    """The source and target of each move, by `[board, move]`. The layout must be `leaping`."""
    moves = np.zeros((len(boards), int(costs.max()), 2), np.uint8)
    _descend(ranking_arrays(layout, ranking, choose), table, boards.astype(np.int64), costs, moves)
    return moves
