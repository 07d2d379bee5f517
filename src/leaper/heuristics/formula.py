"""Journeys that need no search: knights on open rectangles, and leapers on the infinite board."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

from leaper.heuristics.proofs import on_lattice
from leaper.model.board import Board, shape
from leaper.model.journey import Journey, goal_of
from leaper.model.knight import open_distance, rectangle_distance
from leaper.model.meter import Meter
from leaper.model.pieces import Piece, Step, parse_piece
from leaper.model.route import Route, Run
from leaper.model.squares import Square
from leaper.tables.fields import has_formula

Distance = Callable[[Square], int | None]
_TILE = 256


def exact_distance(board: Board, piece: Piece, goal: Square, meter: Meter) -> Distance | None:
    """The cost from any square to `goal`, as a function, where no search is needed."""
    if board.width is None:
        return open_board_distance(piece, goal, meter)
    if has_formula(board, piece):
        towards = partial(rectangle_distance, *shape(board), *goal)
        return lambda square: int(towards(*square))
    return None


def open_board_distance(piece: Piece, goal: Square, meter: Meter) -> Distance:
    """The cost from any square to `goal` on the infinite board. Nearby squares share their work."""
    if piece.is_knight:
        return lambda square: int(open_distance(square[0] - goal[0], square[1] - goal[1]))
    with meter.paused():
        from leaper.heuristics.leapers import NEAR, Plan, open_field
    side = max(_TILE, 8 * piece.reach)

    @lru_cache(maxsize=64)
    def tile(x: int, y: int) -> Any:
        return open_field(piece, (x, y), (x + side - 1, y + side - 1), meter)

    def distance(square: Square) -> int | None:
        x, y = sorted((abs(square[0] - goal[0]), abs(square[1] - goal[1])))
        if not on_lattice(piece, x, y):
            return None
        if y + side > NEAR:
            return Plan(piece, (x, y), meter).cost
        return int(tile(x - x % side, y - y % side)[x % side, y % side])

    return distance


def by_formula(journey: Journey, meter: Meter) -> tuple[int, Callable[[], Route]] | None:
    """The cost of a journey on the lattice, and how to get its path, if it needs no search."""
    piece, start, goal = parse_piece(journey.piece), journey.start, goal_of(journey)
    if journey.board.width is None and not piece.is_knight:
        with meter.paused():
            from leaper.heuristics.leapers import Plan
        plan = Plan(piece, (goal[0] - start[0], goal[1] - start[1]), meter)
        return plan.cost, lambda: Route(start, plan.runs())
    distance = exact_distance(journey.board, piece, goal, meter)
    if not distance:
        return None
    return distance(start) or 0, lambda: _descend(journey, piece.steps, distance)


def _descend(journey: Journey, steps: Sequence[Step], distance: Distance) -> Route:
    """A path that repeats whichever step, or pair of steps, stays on a shortest path longest."""
    patterns = [*product(steps), *product(steps, steps)]
    square, runs = journey.start, []
    while left := distance(square):
        options = (_longest(pattern, square, left, journey.board, distance) for pattern in patterns)
        runs.append(max(options, key=lambda run: run.moves))
        square = runs[-1].after(square, runs[-1].moves)
    return Route(journey.start, runs)


def _longest(
    pattern: Sequence[Step], start: Square, left: int, board: Board, distance: Distance
) -> Run:
    def fits(times: int) -> bool:
        run = Run(pattern, times)
        end = run.after(start, run.moves)
        return (
            end in board
            and distance(end) == left - run.moves
            and all(s in board for s in run.corners(start))
        )

    # Every beginning of a shortest path is a shortest path, so bisection applies.
    low, high = (1, left // len(pattern)) if fits(1) else (0, 0)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(middle) else (low, middle - 1)
    return Run(pattern, low)
