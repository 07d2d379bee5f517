"""The moves of a journey's optimal solutions: by a short search, or down a distance field."""

from dataclasses import replace
from functools import partial

from leaper.errors import Stopped
from leaper.families.optimal import Optimal, by_distance, by_search
from leaper.model.board import Board, free_squares, require_searchable
from leaper.model.journey import Journey, goal_of, piece_for
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context
from leaper.spaces.journey.states import JourneyStates
from leaper.spaces.space import ZERO, Space

_SHORT_SECONDS = 0.1
"""About what importing NumPy for a distance field takes."""


def optimal_moves(journey: Journey, cost: int, context: Context) -> Optimal:
    """Search a short journey from both ends, and descend a long one's distance field."""
    board, piece, goal = journey.board, piece_for(journey.board, journey.piece), goal_of(journey)
    if not piece.is_leaper:
        return by_search(JourneyStates(journey).space_of_squares(), cost, ZERO.of, context)
    (window, (left, bottom)), reach = _window(journey, cost), piece.reach

    def neighbors(square: Square) -> list[Square]:
        x, y = square
        return [s for dx, dy in piece.steps if (s := (x + dx, y + dy)) in board]

    def heuristic(square: Square) -> float:
        return max(abs(square[0] - goal[0]), abs(square[1] - goal[1])) / reach

    space = Space(journey.start, [goal], goal.__eq__, [neighbors, neighbors])
    with context.attempt(seconds=_SHORT_SECONDS):
        return by_search(space, cost, heuristic, context)
    with context.budget.paused():
        from leaper.families.journey.arrays import count_descents
        from leaper.tables.fields import distance_field

    def inside(square: Square) -> Square:
        return square[0] - left, square[1] - bottom

    def distance(square: Square) -> int | None:
        known = inside(square) in window
        return int(field.array[window.index(inside(square))]) if known else None

    field = distance_field(window, piece, inside(goal), context)
    if field.reason:
        raise Stopped(field.reason)
    context.counters.restart()
    count = partial(
        count_descents, field.array, window.index(inside(journey.start)), piece, context
    )
    return replace(by_distance(space, cost, distance, context), count=count)


def _window(journey: Journey, cost: int) -> tuple[Board, Square]:
    """A finite board that holds every path of this cost, and its bottom left square."""
    board, reach = journey.board, cost * parse_piece(journey.piece).reach
    if free_squares(board):
        return board, (0, 0)
    spans = []
    for a, b, side in zip(
        journey.start, goal_of(journey), (board.width, board.height), strict=True
    ):
        low, high = (a + b - reach + 1) // 2, (a + b + reach) // 2 + 1
        spans.append((low, high) if side is None else (max(0, low), min(side, high)))
    (left, right), (bottom, top) = spans
    require_searchable((right - left) * (top - bottom))
    return Board(right - left, top - bottom), (left, bottom)
