"""Replaying a puzzle's path against the rules, which also turns it into moves."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from leaper.model.board import shape
from leaper.model.dont_care import with_own_labels
from leaper.model.drawn_legality import Step, free_walks, move_names, steps
from leaper.model.legality import after_move, objection, via
from leaper.model.puzzle import Puzzle
from leaper.model.result import Move, NamedMove, Solution
from leaper.model.rules import at_goal
from leaper.notation.cells import EMPTY, Position, shaped

_BROKEN = "a solution broke the rules when it was replayed"


def replay(puzzle: Puzzle, path: Sequence[Position]) -> Solution[Position]:
    """The solution along `path`, which must be a legal way from the puzzle's start to a goal.

    The path may leave out the positions that free moves lead to; the solution has them all.
    It may also give one label to pieces that no goal names; the solution gives each its own.
    """
    alike = {own: label for own, label in zip(puzzle.start, path[0], strict=True) if own != label}
    if puzzle.moves:
        return _replay_drawn(puzzle, path, alike)
    if alike or puzzle.blocks:  # A search names alike blocks in reading order, as they pass.
        path = with_own_labels(puzzle, path)
    return Solution(len(path) - 1, path, puzzle_moves(puzzle, path))


def _replay_drawn(
    puzzle: Puzzle, path: Sequence[Position], alike: Mapping[str, str]
) -> Solution[Position]:
    width = shape(puzzle.board).width
    counted = move_names(puzzle, free=False)
    free = move_names(puzzle, free=True)

    def as_searched(position: Position) -> Position:
        return tuple([alike.get(cell, cell) for cell in position]) if alike else position

    def step_to(target: Position, source: Position, names: list[str | None]) -> Step | None:
        every = (step for name in names for step in steps(puzzle, source, name))
        return next((step for step in every if as_searched(step.position) == target), None)

    def counted_way(source: Position, target: Position) -> list[Step]:
        for position, walk in free_walks(puzzle, source):
            if last := step_to(target, position, counted):
                return [*walk, last]
        raise RuntimeError(_BROKEN)

    _confirm(path[0] == as_searched(puzzle.start))
    cost = 0
    positions = [puzzle.start]
    moves: list[Move | NamedMove] = []
    for target in path[1:]:
        if free_step := step_to(target, positions[-1], free):
            way = [free_step]
        else:
            way = counted_way(positions[-1], target)
            cost += 1
        moves += [step.move for step in way]
        positions += [shaped(step.position, width) for step in way]
    _confirm(at_goal(puzzle, positions[-1]))
    return Solution(cost, positions, moves)


def puzzle_moves(puzzle: Puzzle, path: Sequence[Position]) -> list[Move]:
    """The moves along a path on which each step is one piece's move or play."""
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
        raise RuntimeError(_BROKEN)
