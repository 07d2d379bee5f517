"""Journeys that need no search: knights on open rectangles, and leapers on the infinite board."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from leaper.families.journey.heuristics.open_board import Distance, open_board_distance
from leaper.model.board import Board, shape
from leaper.model.journey import Journey, goal_of, piece_for
from leaper.model.knight import rectangle_distance
from leaper.model.pieces import Piece, Step
from leaper.model.route import Route, Segment
from leaper.notation.squares import Square
from leaper.runtime.budget import Budget
from leaper.tables.fields import has_formula


def exact_distance(board: Board, piece: Piece, goal: Square, budget: Budget) -> Distance | None:
    """The cost from any square to `goal`, as a function, where no search is needed."""
    if board.width is None:
        return open_board_distance(piece, goal, budget)
    if has_formula(board, piece):
        towards = partial(rectangle_distance, *shape(board), *goal)
        return lambda square: int(towards(*square))
    return None


def by_formula(journey: Journey, budget: Budget) -> tuple[int, Callable[[], Route]] | None:
    """The cost of a journey on the lattice, and how to get its path, if it needs no search."""
    piece, start, goal = piece_for(journey.board, journey.piece), journey.start, goal_of(journey)
    if journey.board.width is None and not piece.is_knight:
        with budget.paused():
            from leaper.families.journey.leapers import LeaperPath
        path = LeaperPath(piece, (goal[0] - start[0], goal[1] - start[1]), budget)
        return path.cost, lambda: Route(start, path.runs())
    distance = exact_distance(journey.board, piece, goal, budget)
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
) -> Segment:
    def fits(times: int) -> bool:
        run = Segment(pattern, times)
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
    return Segment(pattern, low)
