"""The costs of many lines, which are read, ranked and looked up with NumPy."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leaper.distance.ranked import StoredDistances
from leaper.family.lines import LineAnswer
from leaper.model.puzzle import Puzzle, empty_marks
from leaper.model.result import Result, Status
from leaper.notation.boards import batch_form
from leaper.notation.cells import HOLE
from leaper.notation.marks import Marks
from leaper.puzzle.layout import Layout, layout_of
from leaper.puzzle.ranking import Ranking, binomials

# Codes past any label's: a table of this many labels would fit in no memory.
_HOLE, _ROW_END, _UNKNOWN = 125, 126, 127
_UNREAD = -2


def answers(
    puzzle: Puzzle, table: StoredDistances, lines: Sequence[str], max_cost: float | None
) -> list[LineAnswer | None]:
    """Each line's cost or other result; `None` unless it is a valid start in batch form."""
    verdicts: list[LineAnswer | None] = [
        cost
        if max_cost is None or cost <= max_cost
        else Result(status=Status.TOO_FAR, lower_bound=cost, algorithm="table")
        for cost in range(len(table.counts))
    ]
    unsolvable = Result(status=Status.UNSOLVABLE, algorithm="table")
    # A start that the rules forbid is not in the table either, and is an error.
    verdicts += [None, None if layout_of(puzzle).forbids_positions else unsolvable]  # At -2 and -1.
    _, costs = look_up(puzzle, table, lines)
    return [verdicts[cost] for cost in costs.tolist()]


def look_up(
    puzzle: Puzzle, table: StoredDistances, lines: Sequence[str]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Each line's cells, and its cost: -1 if it has no solution, and -2 if it was not read."""
    table.stored.verify()
    layout = layout_of(puzzle)
    cells, valid = _read(layout, _codes(layout, empty_marks(puzzle)), lines)
    costs = np.full(len(lines), _UNREAD)
    if valid.any():
        entries = np.asarray(table.entries)[_ranks(layout, np.ascontiguousarray(cells[valid]))]
        costs[valid] = entries.astype(np.int64) - table.offset
    return cells, costs


def _ranks(layout: Layout, rows: NDArray[np.uint8]) -> NDArray[np.int64]:
    """`Ranking.rank` for each row of cells."""
    ranking = Ranking(layout)
    ranks = np.zeros(len(rows), np.int64)
    if ranking.gap_weight:
        ranks += rows.argmin(axis=1) * ranking.gap_weight
        rows = np.where(rows, rows, rows[:, -1:])[:, :-1]
    for label in ranking.order:
        copies = layout.counts[label]
        mine = rows == label
        places = mine.nonzero()[1].reshape(-1, copies)
        digits = binomials(copies)[np.arange(1, copies + 1) << 8 | places].sum(axis=1)
        ranks += digits * ranking.weights[label]
        rows = rows[~mine].reshape(len(rows), rows.shape[1] - copies)
    return ranks


def _read(
    layout: Layout, codes: dict[str, int], lines: Sequence[str]
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Each line's cells, and whether it has the goal's rows, holes and pieces."""
    goal = batch_form(layout.decode(layout.goal.cells), layout.shape.width)
    coded = _spell(codes, goal, lines)
    grid = np.frombuffer(coded, np.uint8).reshape(len(lines) + 1, -1)
    model, grid = grid[0], grid[1:]
    fixed = model >= _HOLE
    cells = grid[:, ~fixed]
    same_shape = (grid[:, fixed] == model[fixed]).all(axis=1)
    same_pieces = (np.sort(cells, axis=1) == np.sort(model[~fixed])).all(axis=1)
    return cells, same_shape & same_pieces


def _codes(layout: Layout, marks: Marks) -> dict[str, int]:
    """The code of each cell. A mark whose meaning depends on the rest of its line has none."""
    has_one = layout.gaps == 1
    empty = {*(marks.usual if marks.yield_to_dot and not has_one else marks.every)}
    if has_one:
        empty.add("0")
    return dict.fromkeys(empty, 0) | layout.pieces.codes | {HOLE: _HOLE, "/": _ROW_END}


def _spell(codes: dict[str, int], goal: str, lines: Sequence[str]) -> bytes:
    """The goal and then each line as a row of codes, all unknown if its length differs."""
    if " " in goal:
        rows = [
            bytes([codes.get(word, _UNKNOWN) for word in line.replace("/", " / ").split(" ")])
            for line in (goal, *lines)
        ]
        misfit = bytes([_UNKNOWN]) * len(rows[0])
        return b"".join([row if len(row) == len(misfit) else misfit for row in rows])
    spaces = " " * len(goal)
    text = "".join([line if len(line) == len(goal) else spaces for line in (goal, *lines)])
    letters = {ord(label): code for label, code in codes.items() if len(label) == 1}
    return text.translate(defaultdict(lambda: _UNKNOWN, letters)).encode()
