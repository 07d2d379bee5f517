"""Many lines in batch form, read and looked up in a complete table as one array."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leaper.model.puzzle import Puzzle, empty_marks
from leaper.model.result import Result, Status
from leaper.notation.boards import batch_form
from leaper.notation.cells import HOLE
from leaper.notation.marks import Marks
from leaper.notation.rows import SEPARATORS
from leaper.puzzle.complete import CompleteTable
from leaper.puzzle.layout import Layout, layout_of
from leaper.solver.batch.answers import Answer

# Codes past any label's: a table of this many labels would fit in no memory.
_HOLE, _ROW_END, _UNKNOWN = 125, 126, 127


def look_up(
    puzzle: Puzzle,
    table: CompleteTable,
    lines: Sequence[str],
    max_cost: float | None,
    detailed: bool,
) -> list[Answer | None]:
    """Each line's cost or other result; `None` unless it is a valid start in batch form.

    If `detailed`, a line gets its moves, or else `None`.
    """
    layout = layout_of(puzzle)
    if not SEPARATORS.isdisjoint(layout.pieces.labels):  # Each line may or may not mean them so.
        return [None] * len(lines)
    cells, valid = _read(layout, _codes(layout, empty_marks(puzzle)), lines)
    verdicts: list[Answer | None] = [
        distance
        if max_cost is None or distance <= max_cost
        else Result(status=Status.TOO_FAR, lower_bound=distance, algorithm="table")
        for distance in range(len(table.counts))
    ]
    # A start that breaks no_attack is not in the table either, and is an error.
    unsolvable = None if layout.no_attack else Result(status=Status.UNSOLVABLE, algorithm="table")
    verdicts += [None, unsolvable]  # At -2 and -1.
    distances = np.full(len(lines), -2)
    if valid.any():
        distances[valid] = table.distances(np.ascontiguousarray(cells[valid]))
    if not detailed:
        return [verdicts[distance] for distance in distances.tolist()]
    answers: list[Answer | None] = [None] * len(lines)
    solved = np.flatnonzero((distances > 0) & (max_cost is None or distances <= max_cost))
    if layout.simple and len(solved):
        from leaper.solver.batch.solutions import solutions

        found = solutions(puzzle, table, cells[solved], distances[solved])
        for line, moves in zip(solved.tolist(), found, strict=True):
            answers[line] = moves
    return answers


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
    has_one = layout.pieces.empties == 1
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
