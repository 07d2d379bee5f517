"""The moves of a journey's optimal solutions: by a short search, or down a distance field."""

from dataclasses import replace
from functools import partial
from math import inf

from leaper.distance import policy
from leaper.distance.policy import Table
from leaper.errors import Stopped
from leaper.family.optimal import Optimal, by_distance, by_search
from leaper.journey import accelerators
from leaper.journey.distances import DistanceField, distance_field
from leaper.journey.fields import distances_in, field_is_compiled, field_search
from leaper.journey.grid import Grid
from leaper.journey.states import JourneyStates
from leaper.model.board import Board, free_squares, require_searchable, square_costs
from leaper.model.journey import Journey, goal_of, has_costs, piece_for
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import ZERO, Space

_FIELD_SECONDS = 0.1
"""The least that a distance field takes, which is the time to import NumPy."""


def optimal_moves(journey: Journey, cost: float, context: Context) -> Optimal:
    """The graph of the optimal solutions, with squares as its states."""
    if has_costs(journey):
        return _with_costs(journey, cost, context)
    if piece_for(journey.board, journey.piece).is_leaper:
        return _of_a_leaper(journey, int(cost), context)
    return by_search(JourneyStates(journey).space_of_squares(), int(cost), ZERO.of, context)


def _of_a_leaper(journey: Journey, cost: int, context: Context) -> Optimal:
    """Search a short journey from both ends, and go down a long one's distance field."""
    board, goal = journey.board, goal_of(journey)
    piece = piece_for(board, journey.piece)
    window, (left, bottom) = _window(journey, cost)

    def neighbors(square: Square) -> list[Square]:
        x, y = square
        return [s for dx, dy in piece.steps if (s := (x + dx, y + dy)) in board]

    def heuristic(square: Square) -> float:
        return max(abs(square[0] - goal[0]), abs(square[1] - goal[1])) / piece.reach

    def build(context: Context) -> Steps[DistanceField]:
        field = distance_field(window, piece, (goal[0] - left, goal[1] - bottom), context)
        if field.reason:
            raise Stopped(field.reason)
        context.counters.restart()
        yield None
        return replace(field, corner=(left, bottom))

    space = Space(journey.start, [goal], goal.__eq__, [neighbors, neighbors])
    table = Table("field", None, _FIELD_SECONDS, 0, build)
    search = partial(by_search, space, cost, heuristic, context)
    if optimal := policy.search_first(table, context, search):
        return optimal
    field = context.finish(policy.build(table, context))
    distances = field.table()

    def distance(square: Square) -> float | None:
        return distances.distance(square) if field.covers(square) else None

    optimal = by_distance(space, cost, distance, context)
    count = accelerators.path_counter(field, journey.start, piece, context)
    return replace(optimal, count=count or optimal.count)


def _with_costs(journey: Journey, cost: float, context: Context) -> Optimal:
    """Go down the distance field, which is filled as far as the start in the grid's own units."""
    board, corner = _window(journey, int(cost))
    grid = Grid(board, piece_for(journey.board, journey.piece), corner)
    start, goal = grid.number(journey.start), grid.number(goal_of(journey))
    search = field_search(grid, goal_of(journey), context, field_is_compiled(grid), BACKWARD)
    context.finish(report for report in search.run(start, inf) if report is None)
    context.counters.restart()
    table = distances_in(search)
    space = Space(start, [goal], goal.__eq__, [grid.edges(FORWARD)], weighted=True)
    optimal = by_distance(space, table.distance(start) or 0, table.distance, context)

    def onward(square: Square) -> list[Square]:
        return list(map(grid.square, optimal.onward(grid.number(square))))

    return Optimal([journey.start], onward, optimal.count)


def _window(journey: Journey, moves: int) -> tuple[Board, Square]:
    """A finite board that holds every path of so many moves, and its bottom left square."""
    board, piece = journey.board, parse_piece(journey.piece)
    reach = moves * piece.reach
    if free_squares(board) or square_costs(board) or piece.rides:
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
