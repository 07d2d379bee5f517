"""Replaying a puzzle's path against the rules, which also turns it into moves."""

from collections.abc import Sequence
from itertools import pairwise

from leaper.model.board import shape
from leaper.model.legality import after_move, objection, via
from leaper.model.puzzle import Puzzle
from leaper.model.result import Move
from leaper.model.rules import at_goal
from leaper.notation.cells import EMPTY, Position


def puzzle_moves(puzzle: Puzzle, path: Sequence[Position]) -> list[Move]:
    """The moves along `path`, which must be a legal way from the puzzle's start to a goal."""
    _confirm(path[0] == puzzle.start and at_goal(puzzle, path[-1]))
    sides = shape(puzzle.board)
    moves: list[Move] = []
    for turn, (before, after) in enumerate(pairwise(path)):
        source, target = _ends(puzzle, before, after)
        label = before[source]
        becomes = after[target] if after[target] != label else None
        a, b = sides.square_at(source), sides.square_at(target)
        _confirm(not puzzle.turns or label == puzzle.turns[turn % len(puzzle.turns)])
        move: Move = {"piece": label, "from": a, "to": b}
        if puzzle.metric == "plays":
            _confirm((between := via(puzzle, before, a, b, becomes)) is not None)
            move["via"] = between or []
        else:
            _confirm(not objection(puzzle, before, a, b, becomes))
        _confirm(after_move(puzzle, before, a, b, becomes) == after)
        if becomes:
            move["becomes"] = becomes
        moves.append(move)
    return moves


def _ends(puzzle: Puzzle, before: Position, after: Position) -> tuple[int, int]:
    """The index of the moving piece's first square, before and after."""
    changed = [i for i, cell in enumerate(before) if cell != after[i]]
    left = [i for i in changed if before[i] != EMPTY]
    arrived = [i for i in changed if after[i] != EMPTY]
    _confirm(bool(left and arrived))
    if puzzle.blocks:
        return before.index(before[left[0]]), after.index(after[arrived[0]])
    return left[0], arrived[0]


def _confirm(legal: bool) -> None:
    if not legal:
        raise RuntimeError("a solution broke the rules when it was replayed")
