"""Journeys that need no search: knights and `octile` on open boards, and leapers with no edges."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from leaper.journey.heuristics.open_board import Distance, open_board_distance
from leaper.model.board import Board, free_squares, shape, square_costs
from leaper.model.journey import Journey, goal_of, piece_for
from leaper.model.journey_rules import path_cost
from leaper.model.knight import rectangle_distance
from leaper.model.pieces import Piece, Step
from leaper.model.route import Route, Segment
from leaper.notation.squares import Square
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget


def has_formula(board: Board, piece: Piece) -> bool:
    """Whether the knight's closed form for rectangles holds."""
    if board.width is None or board.height is None or free_squares(board) or square_costs(board):
        return False
    return piece.is_knight and min(board.width, board.height) >= 4


def is_closed_form(board: Board, piece: Piece) -> bool:
    """Whether every journey of this piece on this board is known without a search."""
    if piece.diagonals:
        return piece.is_octile and not free_squares(board) and not square_costs(board)
    return board.width is None or has_formula(board, piece)


def by_formula(journey: Journey, budget: Budget) -> Found | None:
    """An optimal solution of a journey whose goal can be reached, if it needs no search."""
    board = journey.board
    piece = piece_for(board, journey.piece)
    start, goal = journey.start, goal_of(journey)
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    if not is_closed_form(board, piece):
        return None
    if piece.diagonals:
        route = _diagonal_then_straight(start, dx, dy)
        return Found(path_cost(journey, route), lambda: route, moves=max(abs(dx), abs(dy)))
    if not piece.is_knight:
        with budget.paused():
            from leaper.journey.leapers import LeaperPath
        path = LeaperPath(piece, (dx, dy), budget)
        return Found(path.cost, lambda: Route(start, path.runs()))
    distance = _knight_distance(board, piece, goal, budget)
    return Found(distance(start) or 0, lambda: _descend(journey, piece.steps, distance))


def _diagonal_then_straight(start: Square, dx: int, dy: int) -> Route:
    x, y = (1 if d > 0 else -1 for d in (dx, dy))
    short, long = sorted((abs(dx), abs(dy)))
    straight = (x, 0) if abs(dx) > abs(dy) else (0, y)
    return Route(start, [Segment([(x, y)], short), Segment([straight], long - short)])


def _knight_distance(board: Board, piece: Piece, goal: Square, budget: Budget) -> Distance:
    if board.width is None:
        return open_board_distance(piece, goal, budget)
    towards = partial(rectangle_distance, *shape(board), *goal)
    return lambda square: int(towards(*square))


def _descend(journey: Journey, steps: Sequence[Step], distance: Distance) -> Route:
    """A path that repeats whichever step, or pair of steps, stays on a shortest path longest."""
    patterns = [*product(steps), *product(steps, steps)]
    square = journey.start
    runs = []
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
