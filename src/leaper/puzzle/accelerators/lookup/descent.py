"""The moves for many lines: read off the table by one kernel call, and replayed as arrays."""

from collections.abc import Sequence

import numpy as np

from leaper.distance.ranked import StoredDistances
from leaper.family.lines import LineAnswer, Moves
from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.model.legality import objection
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import EMPTY, HOLE
from leaper.notation.squares import Square
from leaper.puzzle.accelerators.lookup.costs import look_up
from leaper.puzzle.compiled.ranking import RankingArrays, rank_of, ranking_arrays
from leaper.puzzle.layout import Layout, layout_of
from leaper.puzzle.ranking import Ranking


def answers(
    puzzle: Puzzle, table: StoredDistances, lines: Sequence[str], max_cost: float | None
) -> list[LineAnswer | None]:
    """The moves of each line that has a solution within `max_cost`, and `None` for the others."""
    layout = layout_of(puzzle)
    boards, costs = look_up(puzzle, table, lines)
    found: list[LineAnswer | None] = [None] * len(lines)
    solved = np.flatnonzero((costs > 0) & (max_cost is None or costs <= max_cost))
    if not len(solved):
        return found
    boards = boards[solved].astype(np.int64)
    costs = costs[solved]
    moves = np.zeros((len(boards), int(costs.max()), 2), np.uint8)
    first = np.cumsum([0, *map(len, layout.graph.links)])
    links = np.array([b for links in layout.graph.links for b in links], np.int64)
    rules = ranking_arrays(Ranking(layout)), np.array(layout.turns, np.int64), first, links
    _descend(*rules, np.asarray(table.entries), boards.copy(), costs, moves)
    rows = _shown(layout, _replay(puzzle, boards, costs, moves), moves.astype(np.int64))
    for line, row, cost in zip(solved.tolist(), rows, costs.tolist(), strict=True):
        found[line] = Moves(row[:cost])
    return found


@kernel
def _descend(
    arrays: RankingArrays,
    turns: Array,
    first: Array,
    links: Array,
    entries: Array,
    boards: Array,
    costs: Array,
    moves: Array,
) -> None:
    """Solve each board by moves that lower its entry by one, and note their two squares.

    The squares that a leap joins to square `s` are `links[first[s]:first[s + 1]]`.
    """
    phases = max(1, len(turns))
    for b in range(len(boards)):
        cells = boards[b]
        for step in range(costs[b]):
            mover = turns[step % phases] if len(turns) else 0
            next_turn = (step + 1) % phases * arrays.size
            found = False
            for target in range(len(cells)):
                link = first[target]
                while link < first[target + 1] and not cells[target]:
                    source = links[u(link)]
                    label = cells[u(source)]
                    link += 1
                    if label and (label == mover or not mover):
                        cells[u(source)], cells[target] = 0, label
                        found = entries[u(next_turn + rank_of(arrays, cells))] == costs[b] - step
                        moves[b, step, 0], moves[b, step, 1] = source, target
                        if not found:
                            cells[u(source)], cells[target] = label, 0
                if found:
                    break


def _replay(puzzle: Puzzle, boards: Array, costs: Array, moves: Array) -> Array:
    """The label that makes each move. Raises unless every row is a legal way to the goal."""
    layout = layout_of(puzzle)
    squares = layout.squares
    leaps = np.zeros((len(squares), len(squares)), bool)
    for a, targets in enumerate(layout.graph.links):
        for b in targets:
            leaps[a, b] = _is_leap(puzzle, layout.pieces.labels[-1], squares[a], squares[b])
    movers = np.zeros(moves.shape[:2], np.int64)
    legal = True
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


def _is_leap(puzzle: Puzzle, label: str, source: Square, target: Square) -> bool:
    """Whether the rules allow the move both on an empty board and on a full one."""
    ends = {source: label, target: EMPTY}
    for others in EMPTY, label:
        cells = puzzle.cells(puzzle.start)
        position = [ends.get(square, HOLE if cell == HOLE else others) for square, cell in cells]
        if objection(puzzle, position, source, target):
            return False
    return True


def _shown(layout: Layout, movers: Array, moves: Array) -> list[list[tuple[str, Square, Square]]]:
    """Each move as users see it. Equal moves are one object, so a line is a list of references."""
    kinds, which = np.unique(movers << 16 | moves[..., 0] << 8 | moves[..., 1], return_inverse=True)
    shown = np.empty(len(kinds), object)
    for i, kind in enumerate(kinds.tolist()):
        source, target = layout.squares[kind >> 8 & 255], layout.squares[kind & 255]
        shown[i] = layout.pieces.labels[kind >> 16], source, target
    return list(shown[which.reshape(movers.shape)].tolist())
